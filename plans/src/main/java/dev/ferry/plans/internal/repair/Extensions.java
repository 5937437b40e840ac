package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions, types and type variations that a plan declares, by anchor. */
public final class Extensions {
    /** The addresses under which producers have named the standard extension files. */
    private static final Pattern STANDARD_URI = Pattern.compile(
            "(?:https?://(?:(?:github\\.com|raw\\.githubusercontent\\.com)/substrait-io/substrait|substrait\\.io)/(?:.*/)?|\\.?/?(?:substrait/)?(?:extensions/)?)(?:(functions_\\w+)\\.ya?ml)?");

    private static final String ACERO_BY_NAME = "urn:arrow:substrait_simple_extension_function";
    private static final String DATAFUSION_BY_NAME = "extension:dev.ferry:datafusion";
    private static final String SPARK = "extension:substrait:spark";

    /**
     * A declared function or type.
     *
     * @param urn its extension, or empty if it is to be found by its name
     * @param written its name as the plan has it, perhaps with argument types
     */
    public record Declared(String urn, String written) {
        public String name() {
            int colon = written.indexOf(':');
            return (colon < 0 ? written : written.substring(0, colon)).toLowerCase(Locale.ROOT);
        }
    }

    private final Map<Integer, String> urns = new HashMap<>();
    private final Map<Integer, String> uris = new HashMap<>();
    private final Map<Integer, Declared> functions = new HashMap<>();
    private final Map<Integer, Declared> types = new HashMap<>();
    private final Map<Integer, String> variations = new HashMap<>();
    private final Repairs repairs;

    public Extensions(Repairs repairs) {
        this.repairs = repairs;
    }

    public void read(MessageReader plan) {
        for (MessageReader urn : plan.list("extension_urns")) {
            declare(urns, urn.integer("extension_urn_anchor"), urn.string("urn"), urn);
        }
        for (MessageReader uri : plan.list("extension_uris")) {
            declare(uris, uri.integer("extension_uri_anchor"), uri.string("uri"), uri);
        }
        for (MessageReader declaration : plan.list("extensions")) {
            String kind = declaration.choice("mapping_type");
            if (kind.isEmpty()) {
                throw declaration.badChoice("mapping_type", "extension declaration");
            }
            MessageReader body = declaration.child(kind);
            String urn = urnOf(body);
            String name = body.string("name");
            switch (kind) {
                case "extension_function" ->
                    declare(functions, body.integer("function_anchor"), new Declared(urn, name), body);
                case "extension_type" -> declare(types, body.integer("type_anchor"), new Declared(urn, name), body);
                default -> declare(variations, body.integer("type_variation_anchor"), name, body);
            }
        }
        refuseGluten();
    }

    public Declared function(int anchor) {
        Declared function = functions.get(anchor);
        if (function == null) {
            throw FerryException.invalid("function anchor " + Integer.toUnsignedString(anchor)
                    + " is not declared in the plan's extensions");
        }
        return function;
    }

    public String typeName(int anchor) {
        Declared type = types.get(anchor);
        return type == null ? "with anchor " + anchor : type.written();
    }

    /** The user-defined type, if it is one that Ferry knows. */
    public @Nullable ForeignType type(int anchor) {
        Declared type = types.get(anchor);
        return type == null ? null : ForeignType.declared(type, repairs.origin());
    }

    @Nullable
    String variation(int anchor) {
        return variations.get(anchor);
    }

    private String urnOf(MessageReader declaration) {
        String urn = urns.get(declaration.integer("extension_urn_reference"));
        String uri = uris.get(declaration.integer("extension_uri_reference"));
        // An unset reference reads as 0, which may also be an anchor. A reference that is set says more.
        if (urn != null
                && (uri == null
                        || declaration.has("extension_urn_reference")
                        || !declaration.has("extension_uri_reference"))) {
            return urn.startsWith("extension:") && !urn.equals(SPARK) && !urn.equals(DATAFUSION_BY_NAME)
                    ? urn
                    : fromUri(urn);
        }
        if (uri == null) {
            return "";
        }
        repairs.fire(Repair.EXTENSION_URI, declaration);
        return fromUri(uri);
    }

    private static String fromUri(String uri) {
        Matcher standard = STANDARD_URI.matcher(uri);
        if (standard.matches()) {
            return standard.group(1) == null ? "" : "extension:io.substrait:" + standard.group(1);
        }
        // Spark's extension only adds signatures to standard names.
        return uri.equals(ACERO_BY_NAME)
                        || uri.equals(DATAFUSION_BY_NAME)
                        || uri.equals(SPARK)
                        || uri.equals("/spark.yml")
                ? ""
                : uri;
    }

    private static <T> void declare(Map<Integer, T> declared, int anchor, T value, MessageReader node) {
        T earlier = declared.putIfAbsent(anchor, value);
        if (earlier != null && !earlier.equals(value)) {
            throw FerryException.invalid("anchor " + Integer.toUnsignedString(anchor)
                            + " is declared twice, with different meanings")
                    .at(node.place().toString());
        }
    }

    /** Gluten does not sign its plans. They have no extension files, and mark each call's nullability in its name. */
    private void refuseGluten() {
        Origin origin = repairs.origin();
        boolean unsigned =
                origin.producer().isEmpty() && origin.version().isEmpty() && urns.isEmpty() && uris.isEmpty();
        if (origin.isGluten()
                || (unsigned
                        && functions.values().stream()
                                .anyMatch(function -> function.written().contains(":opt_")
                                        || function.written().matches("(sum|count|min|max|avg):req_.*")))) {
            throw FerryException.unsupported(
                    "this is a plan of Gluten, whose fork of Substrait gives the same fields other meanings");
        }
    }
}
