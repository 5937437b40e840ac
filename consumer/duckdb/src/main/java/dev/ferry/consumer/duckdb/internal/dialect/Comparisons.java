package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;

/**
 * Writes comparisons. Where DuckDB 2.0.0 for arm64 computes one between two 128-bit columns as a value, it gets it
 * wrong. It is right in a filter, against a constant and inside a list, so such values are compared as lists. The
 * dialect's own formulas compare a difference with zero.
 */
final class Comparisons {
    private Comparisons() {}

    /** With {@code condition}, the result only decides whether a row is kept. */
    static Sql compare(Sql left, String operator, Sql right, Type type, boolean condition) {
        if (condition
                || !isWide(type)
                || left.constant() != null
                || right.constant() != null
                || operator.startsWith("IS")) {
            return Sql.compare(plain(left), operator, plain(right));
        }
        return let(left, right, (a, b) -> Snippets.strict(List.of(a, b), sql("[$0] " + operator + " [$1]", a, b)));
    }

    static Sql in(Sql value, List<Sql> options, Type type) {
        if (!isWide(type) || options.stream().allMatch(option -> option.constant() != null)) {
            return Sql.compare(
                    value,
                    "IN",
                    Sql.call("", options.stream().map(Comparisons::plain).toList()));
        }
        return sql(
                "CASE WHEN $0 IS NULL THEN NULL WHEN list_contains($1, $0) THEN TRUE WHEN list_count($1) = len($1) THEN FALSE END",
                value,
                sql("[$0]", Sql.list(options)));
    }

    /** A null bound makes the result null, where SQL's may still be false. */
    static Sql between(CallSite site) {
        if (site.isCondition()
                || (site.argument(1).value() != null && site.argument(2).value() != null)) {
            return sql("$0 BETWEEN $1 AND $2", site.argument(0), plain(site.argument(1)), plain(site.argument(2)));
        }
        return let(
                site,
                call -> Snippets.strict(
                        call.arguments(),
                        Sql.and(List.of(
                                compare(call.argument(0), ">=", call.argument(1), call.type(0), false),
                                compare(call.argument(0), "<=", call.argument(2), call.type(0), false)))));
    }

    private static boolean isWide(Type type) {
        return type.is(Kind.UUID)
                || (type.is(Kind.DECIMAL) && type.precision() > Decimals.LONG_DIGITS)
                || (type.is(Kind.INTERVAL_DAY) && SqlTypes.hasNanos(type));
    }

    /** An integer literal reads better without its cast, and DuckDB gives it the type of the other side. */
    private static Sql plain(Sql value) {
        Sql.Narrow narrow = value.narrow();
        return narrow != null
                        && value.value() instanceof Number
                        && narrow.type().kind().isInteger()
                ? narrow.sql()
                : value;
    }
}
