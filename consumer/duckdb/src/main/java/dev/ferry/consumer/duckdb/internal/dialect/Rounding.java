package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.catalog.RoundingModes;

/** The spec's ways to round, on a quotient and its remainder. */
final class Rounding {

    private Rounding() {}

    /**
     * Whether an inexact value goes away from zero.
     *
     * @param beyond is above zero where it is past the midpoint of its two candidates, and zero on a tie
     */
    static Sql goesOut(String mode, Sql negative, Sql odd, Sql beyond) {
        String template =
                switch (mode) {
                    case "TRUNCATE" -> "FALSE";
                    case "AWAY_FROM_ZERO" -> "TRUE";
                    case "CEILING" -> "NOT $0";
                    case "FLOOR" -> "$0";
                    case "TIE_TOWARDS_ZERO" -> "$2 > 0";
                    case "TIE_TO_EVEN" -> "$2 > 0 OR ($2 = 0 AND $1)";
                    case "TIE_TO_ODD" -> "$2 > 0 OR ($2 = 0 AND NOT $1)";
                    case "TIE_DOWN" -> "$2 > 0 OR ($2 = 0 AND $0)";
                    case "TIE_UP" -> "$2 > 0 OR ($2 = 0 AND NOT $0)";
                    default -> "$2 >= 0";
                };
        return sql(template, negative, odd, beyond);
    }

    /** The rounded quotient of two HUGEINTs. */
    static Sql divide(Sql dividend, Sql divisor, String mode) {
        if (mode.equals(RoundingModes.DEFAULT)) {
            return sql("($0 + sign($0) * (abs($1) // 2)) // $1", dividend, divisor);
        }
        return let(
                dividend,
                divisor,
                (a, b) -> let(
                        sql("$0 // $1", a, b),
                        sql("abs($0 % $1)", a, b),
                        (quotient, rest) -> sql(
                                "$0 + CASE WHEN $1 <> 0 AND $2 THEN sign($3) * sign($4) ELSE 0 END",
                                quotient,
                                rest,
                                goesOut(
                                        mode,
                                        sql("($0 < 0) <> ($1 < 0)", a, b),
                                        sql("$0 % 2 <> 0", quotient),
                                        sql("$1 - (abs($0) - $1)", b, rest)),
                                a,
                                b)));
    }
}
