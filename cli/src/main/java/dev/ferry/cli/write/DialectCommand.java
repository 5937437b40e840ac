package dev.ferry.cli.write;

import dev.ferry.cli.console.Console;
import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.consumer.api.spi.Support;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.consumer.DialectFile;
import dev.ferry.plans.internal.consumer.DialectNames;
import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.write.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ferry dialect}. */
@Command(
        description = "Prints what an engine runs, as a dialect file of the spec.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class DialectCommand implements Callable<Integer> {
    /** The entries of a dialect file that each of the model's relations stands for. */
    private static final Map<String, List<String>> RELATIONS = Map.of(
            "filter", List.of("FILTER"),
            "project", List.of("PROJECT", "CONSISTENT_PARTITION_WINDOW", "EXPAND", "EXCHANGE"),
            "join", List.of("CROSS", "JOIN", "LATERAL_JOIN", "HASH_JOIN", "MERGE_JOIN", "NESTED_LOOP_JOIN"),
            "aggregate", List.of("AGGREGATE"),
            "sort", List.of("SORT"),
            "fetch", List.of("FETCH", "TOP_N"),
            "setOp", List.of("SET"),
            "shared", List.of("REFERENCE"),
            "change", List.of("WRITE", "UPDATE", "DDL"));

    private final Console console;

    @Option(names = "--engine", paramLabel = "NAME", description = "duckdb, calcite or spark. Default: duckdb.")
    String engine = "duckdb";

    public DialectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Engine named = Engines.named(engine);
        Map<Support.Category, Map<String, Support.Feature>> rows = named.support().features().stream()
                .collect(Collectors.groupingBy(
                        Support.Feature::category,
                        Collectors.toMap(Support.Feature::name, row -> row, (first, second) -> first, TreeMap::new)));
        Map<String, String> dependencies = new TreeMap<>();
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("name", "ferry-" + named.name());
        file.put(
                "metadata",
                Map.of(
                        "ferry",
                        Map.of("spec", Integer.valueOf(Target.NEWEST.toString().substring("0.".length())))));
        file.put("dependencies", dependencies);
        file.put("supported_types", types(rows.getOrDefault(Support.Category.TYPE, Map.of())));
        file.put(
                "supported_relations",
                relations(rows.getOrDefault(Support.Category.RELATION, Map.of()).keySet()));
        file.put("supported_expressions", List.of(DialectFile.EXPRESSIONS.split(" ", -1)));
        for (Signature.Role role : Signature.Role.values()) {
            file.put(
                    "supported_" + role.name().toLowerCase(Locale.ROOT) + "_functions",
                    functions(role, rows.getOrDefault(Support.Category.FUNCTION, Map.of()), dependencies));
        }
        console.print(DialectFile.print(file));
        return 0;
    }

    private static List<Object> types(Map<String, Support.Feature> rows) {
        List<Object> types = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            Support.Feature row = rows.get(kind.specName());
            if (row != null) {
                Map<String, Object> entry = new LinkedHashMap<>(Map.of("type", DialectNames.of(kind)));
                if (kind.hasSubseconds()) {
                    Matcher digits = Pattern.compile("more than (\\d+) digits").matcher(row.limits());
                    entry.put("max_precision", digits.find() ? Integer.parseInt(digits.group(1)) : 12);
                }
                types.add(
                        entry.size() == 1 && row.limits().isEmpty()
                                ? DialectNames.of(kind)
                                : described(entry, row, Map.of()));
            }
        }
        return types;
    }

    private static List<Object> relations(Set<String> rows) {
        List<Object> relations = new ArrayList<>();
        List<String> reads = new ArrayList<>(
                rows.contains("read") ? List.of("NAMED_TABLE", "LOCAL_FILES", "ICEBERG_TABLE") : List.of());
        reads.addAll(rows.contains("virtualTable") ? List.of("VIRTUAL_TABLE") : List.of());
        relations.add(relation("READ", "read_types", reads));
        rows.forEach(row -> relations.addAll(RELATIONS.getOrDefault(row, List.of())));
        List<String> single =
                new ArrayList<>(rows.contains("transform") ? List.of(FerryMessages.TRANSFORM) : List.of());
        single.addAll(
                rows.contains("change") ? List.of(FerryMessages.FILE_SINK, FerryMessages.PARTITIONED_SINK) : List.of());
        single.addAll(rows.contains("unnest") ? List.of(FerryMessages.UNNEST) : List.of());
        if (!single.isEmpty()) {
            relations.add(relation("EXTENSION_SINGLE", "message_types", single));
        }
        List<String> leaves = new ArrayList<>(rows.contains("range") ? List.of(FerryMessages.RANGE) : List.of());
        if (rows.contains("recursive")) {
            leaves.add(FerryMessages.PREVIOUS);
            relations.add(relation("EXTENSION_MULTI", "message_types", List.of(FerryMessages.RECURSIVE)));
        }
        if (!leaves.isEmpty()) {
            relations.add(relation("EXTENSION_LEAF", "message_types", leaves));
        }
        return relations;
    }

    private static Map<String, Object> relation(String name, String list, List<String> values) {
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("relation", name));
        entry.put(list, values);
        return entry;
    }

    private static List<Object> functions(
            Signature.Role role, Map<String, Support.Feature> rows, Map<String, String> dependencies) {
        Map<FunctionId, List<Signature>> known = Catalog.all().stream()
                .filter(signature -> signature.role() == role
                        && rows.containsKey(signature.id().toString()))
                .collect(Collectors.groupingBy(
                        Signature::id,
                        () -> new TreeMap<>(Comparator.comparing(FunctionId::toString)),
                        Collectors.toList()));
        List<Object> functions = new ArrayList<>();
        known.forEach((id, signatures) -> {
            dependencies.put(id.extension(), id.urn());
            Support.Feature row = Objects.requireNonNull(rows.get(id.toString()));
            Map<String, Object> entry = new LinkedHashMap<>(Map.of("source", id.extension()));
            entry.put("name", id.name());
            entry.put(
                    "supported_impls",
                    signatures.stream().map(Signature::argumentNames).distinct().toList());
            functions.add(described(entry, row, row.options()));
        });
        return functions;
    }

    /** The spec's format has no place for an engine's limits, or for a choice among the values of an option. */
    private static Map<String, Object> described(
            Map<String, Object> entry, Support.Feature row, Map<String, List<String>> options) {
        Map<String, Object> own = new TreeMap<>();
        if (!options.isEmpty()) {
            own.put("options", new TreeMap<>(options));
        }
        if (!row.limits().isEmpty()) {
            own.put("limits", row.limits());
        }
        if (!own.isEmpty()) {
            entry.put("metadata", Map.of("ferry", own));
        }
        return entry;
    }
}
