package dev.ferry.plans.catalog;

import dev.ferry.plans.internal.BuildOutput;
import dev.ferry.plans.model.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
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
        BuildOutput.write(Path.of(arguments[0], Digest.RESOURCE), String.join("\n", digester.lines.values()));
    }

    private void addFile(String resource) throws IOException {
        try (InputStream in = CatalogDigester.class.getResourceAsStream("/" + resource)) {
            for (Object document : new Yaml().loadAll(Objects.requireNonNull(in, resource))) {
                for (List<String> fields : ExtensionYaml.signatures((Map<?, ?>) document)) {
                    if (!REMOVED_TYPE
                            .matcher(fields.get(ExtensionYaml.PARAMETERS))
                            .find()) {
                        String line = String.join("\t", fields);
                        Signature signature = DigestLine.parse(line);
                        lines.put(signature.id().urn() + signature.compoundName(), line);
                    }
                }
            }
        }
    }
}
