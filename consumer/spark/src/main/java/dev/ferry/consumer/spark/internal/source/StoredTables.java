package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.spark.internal.dialect.SparkDialect;
import dev.ferry.consumer.spark.internal.dialect.SqlTypes;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The tables and views in the current catalog of the caller's session. */
public final class StoredTables {
    private StoredTables() {}

    public static List<List<String>> names(SparkSession spark) {
        Set<List<String>> names = new LinkedHashSet<>();
        for (Row table : spark.sql("SHOW TABLES").collectAsList()) {
            if (!table.getString(1).startsWith(InputScans.VIEW_PREFIX)) {
                names.add(List.of(table.getString(1)));
            }
        }
        for (Row namespace : spark.sql("SHOW NAMESPACES").collectAsList()) {
            String quoted = namespace.getString(0);
            for (Row table : spark.sql("SHOW TABLES IN " + (quoted.startsWith("`") ? quoted : name(List.of(quoted))))
                    .collectAsList()) {
                if (!table.getBoolean(2)) {
                    names.add(List.of(table.getString(0), table.getString(1)));
                }
            }
        }
        return List.copyOf(names);
    }

    static String name(List<String> parts) {
        return parts.stream().map(SparkDialect.INSTANCE::identifier).collect(Collectors.joining("."));
    }

    /** The cast takes off a collation, and an interval's own units. */
    public static List<SourceColumn> columns(SparkSession spark, List<String> table) {
        return Arrays.stream(spark.table(name(table)).schema().fields())
                .map(field -> {
                    Type type = SparkTypes.toFerry(field.dataType()).orElse(null);
                    return new SourceColumn(
                            field.name(),
                            type,
                            field.dataType().sql(),
                            reference -> type == null || type.is(Kind.UNBOUND)
                                    ? reference
                                    : "CAST(" + reference + " AS " + SqlTypes.of(type) + ")");
                })
                .toList();
    }
}
