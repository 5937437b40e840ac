package dev.ferry.plans.internal.consumer;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.rewrite.Rewrite;
import dev.ferry.plans.types.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads the spec's dialect files. What only Ferry knows stands in their {@code metadata}, under {@code ferry}. */
public final class DialectFile {
    private static final List<String> FUNCTION_LISTS =
            List.of("supported_scalar_functions", "supported_aggregate_functions", "supported_window_functions");
    private static final List<String> OTHER_KEYS = List.of(
            "name",
            "metadata",
            "dependencies",
            "supported_types",
            "supported_relations",
            "supported_expressions",
            "supported_execution_behavior");

    // TIME, TIMESTAMP and TIMESTAMP_TZ are in the files of older specs.
    private static final String TYPES =
            Stream.of(Kind.values()).map(DialectNames::of).collect(Collectors.joining(" "))
                    + " USER_DEFINED TIME TIMESTAMP TIMESTAMP_TZ";
    private static final String RELATIONS =
            "READ FILTER FETCH AGGREGATE SORT JOIN LATERAL_JOIN PROJECT SET CROSS REFERENCE WRITE DDL UPDATE HASH_JOIN MERGE_JOIN NESTED_LOOP_JOIN CONSISTENT_PARTITION_WINDOW EXCHANGE EXPAND TOP_N EXTENSION_SINGLE EXTENSION_MULTI EXTENSION_LEAF";
    /** All that Ferry reads. */
    public static final String EXPRESSIONS =
            "LITERAL SELECTION SCALAR_FUNCTION WINDOW_FUNCTION IF_THEN SWITCH SINGULAR_OR_LIST MULTI_OR_LIST CAST SUBQUERY NESTED DYNAMIC_PARAMETER LAMBDA LAMBDA_INVOCATION EXECUTION_CONTEXT_VARIABLE";

    private DialectFile() {}

    public static ConsumerProfile read(Path file) {
        try (InputStream text = Files.newInputStream(file)) {
            return parse(text, String.valueOf(file.getFileName()));
        } catch (IOException e) {
            throw new FerryException(
                    ErrorKind.MISSING_INPUT,
                    "cannot read the dialect file " + file + ": "
                            + (e instanceof NoSuchFileException ? "there is no such file" : e.getMessage()),
                    e);
        } catch (YAMLException | PatternSyntaxException | NumberFormatException | FerryException e) {
            throw new FerryException(ErrorKind.USAGE, file + " is not a dialect file: " + e.getMessage(), e);
        }
    }

    /** The text of a file with these mappings, lists and values. */
    public static String print(Map<String, Object> file) {
        DumperOptions options = new DumperOptions();
        options.setDereferenceAliases(true);
        options.setWidth(120);
        return new Yaml(options).dump(file);
    }

    static ConsumerProfile builtIn(String name) {
        try (InputStream text = Objects.requireNonNull(DialectFile.class.getResourceAsStream(name + ".yaml"), name)) {
            return parse(text, name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ConsumerProfile parse(InputStream text, String fileName) {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setMaxAliasesForCollections(1000);
        YamlNode file = new YamlNode(new Yaml(new SafeConstructor(options)).load(text), "");
        file.entries().forEach((key, value) -> {
            if (!FUNCTION_LISTS.contains(key) && !OTHER_KEYS.contains(key)) {
                throw value.bad("is not a key of the spec's dialect schema");
            }
        });
        if (file.entries().keySet().stream().noneMatch(key -> key.startsWith("supported_"))) {
            throw file.bad("lists nothing that is supported");
        }
        YamlNode own = file.get("metadata").get("ferry");
        String version = own.get("version").optionalText();
        return new ConsumerProfile(
                Objects.requireNonNullElse(file.get("name").optionalText(), fileName)
                        + (version == null ? "" : " " + version),
                own.get("spec").isAbsent() ? null : own.get("spec").number(0),
                own.get("max_nesting").number(Integer.MAX_VALUE),
                section(file.get("supported_types"), "type", TYPES),
                section(file.get("supported_relations"), "relation", RELATIONS),
                section(file.get("supported_expressions"), "expression", EXPRESSIONS + " NAMED_LAMBDA_REFERENCE"),
                FUNCTION_LISTS.stream()
                        .flatMap(list -> file.get(list).items().stream())
                        .map(entry -> implementation(entry, file.get("dependencies")))
                        .collect(Collectors.groupingBy(Implementation::function)),
                own.get("faults").items().stream()
                        .map(fault -> new ConsumerProfile.Fault(
                                fault.get("says").text(),
                                fault.get("rewrite").constant(Rewrite.class),
                                fault.get("refuse").constant(Construct.class)))
                        .toList(),
                own.get("casts").isAbsent() ? null : own.get("casts").mapped(YamlNode::texts),
                own.get("uris").mapped(YamlNode::text),
                Objects.equals(own.get("trusts_nullability").value(), true));
    }

    private static ConsumerProfile.Section section(YamlNode list, String key, String known) {
        Map<String, YamlNode> entries = new HashMap<>();
        for (YamlNode entry : list.items()) {
            YamlNode name = entry.value() instanceof Map ? entry.get(key) : entry;
            String upper = name.text().toUpperCase(Locale.ROOT);
            if (!List.of(known.split(" ", -1)).contains(upper)) {
                throw name.bad("is '" + name.text() + "', which is no " + key + " of the spec's dialect schema");
            }
            entries.put(upper, entry);
        }
        return new ConsumerProfile.Section(list.isAbsent() ? null : entries);
    }

    private static Implementation implementation(YamlNode entry, YamlNode dependencies) {
        YamlNode own = entry.get("metadata").get("ferry");
        // Files from before the spec had URNs give the address of the extension.
        String urn = dependencies
                .get(entry.get("source").text())
                .text()
                .replaceFirst("^(?:.*/)?functions_(\\w+)\\.ya?ml$", FunctionId.STANDARD_PREFIX + "$1");
        if (entry.get("supported_impls").items().isEmpty()) {
            throw entry.get("supported_impls").bad("must list at least one signature");
        }
        Map<Integer, Pattern> literals = new HashMap<>();
        own.get("literals")
                .entries()
                .forEach((position, pattern) -> literals.put(
                        Integer.parseUnsignedInt(position), Pattern.compile(pattern.text(), Pattern.DOTALL)));
        return new Implementation(
                new FunctionId(urn, entry.get("name").text()),
                entry.get("supported_impls").texts().stream()
                        .map(types -> types.replaceAll("any\\d", "any"))
                        .collect(Collectors.toSet()),
                entry.get("variadic").get("min").number(0),
                entry.get("variadic").get("max").number(Integer.MAX_VALUE),
                entry.get("required_options").mapped(value -> value.text().toUpperCase(Locale.ROOT)),
                own.get("options").mapped(YamlNode::texts),
                own.get("enums").texts(),
                literals,
                own.get("as").optionalText(),
                own.get("first").optionalText());
    }
}
