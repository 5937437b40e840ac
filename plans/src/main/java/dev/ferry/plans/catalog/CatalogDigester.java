package dev.ferry.plans.catalog;

import dev.ferry.plans.model.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;

/** A step of the build: turns the extensions' YAML into the lines that {@link Digest} reads. */
public final class CatalogDigester {
    /** In order of preference, for a call that names no extension. */
    private static final List<String> STANDARD = List.of(
            "comparison",
            "boolean",
            "arithmetic",
            "arithmetic_decimal",
            "aggregate_generic",
            "aggregate_approx",
            "string",
            "datetime",
            "logarithmic",
            "rounding",
            "rounding_decimal",
            "list",
            "set",
            "aggregate_decimal_output");

    /** Ferry's own files. A signature here takes the place of the library's one with the same compound name. */
    private static final List<String> OWN =
            List.of("dev/ferry/plans/catalog/since-0.87.yaml", "dev/ferry/plans/catalog/functions_ferry.yaml");

    /** The types that spec 0.88 removed. Plans that use them are read as the precision types. */
    private static final Pattern REMOVED_TYPE = Pattern.compile("=(timestamp|timestamp_tz|time)\\b");

    private final Map<String, String> lines = new LinkedHashMap<>();

    private CatalogDigester() {}

    public static void main(String[] arguments) throws IOException {
        CatalogDigester digester = new CatalogDigester();
        for (String extension : STANDARD) {
            digester.addFile("substrait/extensions/functions_" + extension + ".yaml");
        }
        for (String file : OWN) {
            digester.addFile(file);
        }
        Files.writeString(Path.of(arguments[0], Digest.RESOURCE), String.join("\n", digester.lines.values()));
    }

    private void addFile(String resource) throws IOException {
        try (InputStream in = CatalogDigester.class.getResourceAsStream("/" + resource)) {
            for (Object document : new Yaml().loadAll(Objects.requireNonNull(in, resource))) {
                addExtension((Map<?, ?>) document);
            }
        }
    }

    private void addExtension(Map<?, ?> extension) {
        for (Signature.Role role : Signature.Role.values()) {
            for (Map<?, ?> function : maps(extension, role.name().toLowerCase(Locale.ROOT) + "_functions")) {
                for (Map<?, ?> implementation : maps(function, "impls")) {
                    add(text(function, "name", ""), text(extension, "urn", ""), role, implementation);
                }
            }
        }
    }

    private void add(String name, String urn, Signature.Role role, Map<?, ?> implementation) {
        String parameters = maps(implementation, "args").stream()
                .map(CatalogDigester::parameter)
                .collect(Collectors.joining(" "));
        if (REMOVED_TYPE.matcher(parameters).find()) {
            return;
        }
        List<String> options = new ArrayList<>();
        if (implementation.get("options") instanceof Map<?, ?> declared) {
            declared.forEach((option, details) -> options.add(option + "=" + choices((Map<?, ?>) details, "values")));
        }
        String repeats = implementation.get("variadic") instanceof Map<?, ?> variadic
                ? text(variadic, "min", "0")
                : String.valueOf(Signature.FIXED);
        String returns = text(implementation, "return", "")
                .strip()
                .replace('\n', ';')
                .replaceFirst("^(timestamp|timestamp_tz|time)$", "precision_$1<6>");
        String line = String.join(
                "\t",
                name,
                urn,
                role.name(),
                parameters,
                repeats,
                String.join(" ", options),
                text(implementation, "nullability", "MIRROR"),
                returns);
        lines.put(urn + DigestLine.parse(line).compoundName(), line);
    }

    private static String parameter(Map<?, ?> argument) {
        String value =
                argument.containsKey("options") ? "/" + choices(argument, "options") : text(argument, "value", "");
        return (text(argument, "name", "x") + "=" + value).replace(" ", "");
    }

    /** YAML reads the choices TRUE and NULL as a boolean and as nothing, so they are spelled out again. */
    private static String choices(Map<?, ?> map, String key) {
        return list(map, key).stream()
                .map(value -> String.valueOf(value).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining("/"));
    }

    private static String text(Map<?, ?> map, String key, String otherwise) {
        return Objects.toString(map.get(key), otherwise);
    }

    private static List<?> list(Map<?, ?> map, String key) {
        return map.get(key) instanceof List<?> list ? list : List.of();
    }

    private static List<Map<?, ?>> maps(Map<?, ?> map, String key) {
        return list(map, key).stream().<Map<?, ?>>map(item -> (Map<?, ?>) item).toList();
    }
}
