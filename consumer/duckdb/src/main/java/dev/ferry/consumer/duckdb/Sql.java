package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.duckdb.internal.dialect.DuckDbDialect;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.consumer.sql.Scans;
import dev.ferry.consumer.sql.SqlGenerator;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Type;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pieces of DuckDB's SQL. */
final class Sql {
    private static final DuckDbDialect DIALECT = DuckDbDialect.INSTANCE;
    private static final SqlGenerator GENERATOR = new SqlGenerator(DIALECT);

    private Sql() {}

    static String query(Root root, Scans scans) {
        return GENERATOR.query(root, scans);
    }

    static String expression(Expr expr, List<String> columns, Scans scans) {
        return GENERATOR.expression(expr, columns, scans);
    }

    static String type(Type type) {
        return DIALECT.type(type);
    }

    static String text(String value) {
        return DIALECT.text(value);
    }

    static String literal(@Nullable Object value, Type type) {
        Expr literal = new Expr.Literal(value, type.withNullable(true));
        return cast(expression(literal, List.of(), relation -> Scan.of("", List.of())), type);
    }

    static String name(String name) {
        return DIALECT.identifier(name);
    }

    static String name(List<String> parts) {
        return parts.stream().map(Sql::name).collect(Collectors.joining("."));
    }

    static String cast(String value, Type type) {
        return "CAST(" + value + " AS " + type(type) + ")";
    }

    static String tryCast(String value, Type type) {
        return "TRY_CAST(" + value + " AS " + type(type) + ")";
    }

    static String join(int size, IntFunction<String> item) {
        return IntStream.range(0, size).mapToObj(item).collect(Collectors.joining(", "));
    }

    /** c0, c1 and so on. */
    static List<String> positionNames(int size) {
        return IntStream.range(0, size).mapToObj(i -> "c" + i).toList();
    }

    /** A query as an item of a FROM clause, with its columns under their {@link #positionNames}. */
    static String byPosition(String query, String alias, int size) {
        return "(" + query + ") AS " + alias + "(" + String.join(", ", positionNames(Math.max(1, size))) + ")";
    }

    /** Whether DuckDB keeps these as they are, as the names of one table's columns or one struct's fields. */
    static boolean keepsNames(List<String> names) {
        Set<String> seen = new HashSet<>();
        return names.stream()
                .allMatch(name -> !name.isEmpty() && name.indexOf('\0') < 0 && seen.add(name.toLowerCase(Locale.ROOT)));
    }

    /** A list of files, none of them taken for a glob. */
    static String files(List<Path> files) {
        String paths = join(files.size(), i -> {
            String path = files.get(i).toString();
            String literal = path.replaceAll("[\\[*?]", "[$0]");
            if (!literal.equals(path) && path.contains("\\") && path.startsWith("/")) {
                throw FerryException.unsupported(
                        "DuckDB cannot read " + path + ", which has both a backslash and a wildcard; rename it");
            }
            return text(literal);
        });
        return files.size() == 1 ? paths : "[" + paths + "]";
    }
}
