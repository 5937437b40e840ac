package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.fold;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import java.math.BigInteger;
import java.util.List;

/** Integer arithmetic, and what becomes of a result that is too big. */
final class Integers {
    /** Past this, a factorial has 64 factors of two, and its low bits are all zero. */
    private static final int MAX_FACTORIAL = 66;

    private static final Sql ONE = wide(Sql.number(1));

    private Integers() {}

    /** In a type that holds the product of any two. */
    static Sql wide(Sql value) {
        return Snippets.cast(value, "DECIMAL(38,0)");
    }

    /** The exact result as the call's type: an error, the nearest value or the low bits where it does not fit. */
    static Sql fit(Sql exact, CallSite call) {
        BigInteger half = BigInteger.ONE.shiftLeft(SqlTypes.bits(call.result()) - 1);
        return Snippets.cast(
                switch (call.option("overflow")) {
                    case "SATURATE" -> clamp(exact, half.negate(), half.subtract(BigInteger.ONE));
                    case "SILENT" -> lowBits(exact, half);
                    default -> exact;
                },
                call.result());
    }

    private static Sql clamp(Sql value, BigInteger least, BigInteger most) {
        return sql(
                "CASE WHEN $0 > $2 THEN $2 WHEN $0 < $1 THEN $1 ELSE $0 END",
                value,
                Sql.atom(least + "BD"),
                Sql.atom(most + "BD"));
    }

    private static Sql lowBits(Sql exact, BigInteger half) {
        return sql("pmod($0 + $1, $2) - $1", exact, Sql.atom(half + "BD"), Sql.atom(half.shiftLeft(1) + "BD"));
    }

    private static Sql divisor(CallSite call, String onZero) {
        return onZero.equals("NULL") ? sql("CASE WHEN $0 <> 0 THEN $0 END", call.argument(1)) : call.argument(1);
    }

    static Sql divide(CallSite call) {
        Sql divisor = divisor(call, call.option("on_division_by_zero", List.of("ERROR", "NULL")));
        return call.chooses("overflow", "ERROR")
                ? Snippets.cast(sql("CAST($0 AS BIGINT) DIV $1", call.argument(0), divisor), call.result())
                : fit(
                        sql(
                                "CASE WHEN $1 = -1 THEN -CAST($0 AS DECIMAL(38,0)) ELSE CAST($0 AS BIGINT) DIV $1 END",
                                call.argument(0),
                                divisor),
                        call);
    }

    static Sql modulus(CallSite call) {
        Sql divisor = divisor(call, call.option("on_domain_error"));
        if (call.chooses("division_type", "TRUNCATE")) {
            return sql("$0 % $1", call.argument(0), divisor);
        }
        return let(
                divisor,
                y -> sql(
                        "CASE WHEN $0 <> 0 AND ($0 < 0) <> ($1 < 0) THEN $0 + $1 ELSE $0 END",
                        sql("$0 % $1", call.argument(0), y),
                        y));
    }

    /** Squares once for each bit of the exponent. A negative one truncates the fraction, as a division does. */
    static Sql power(CallSite call) {
        Sql x = call.argument(0);
        Sql y = call.argument(1);
        Sql large = fold(
                sql("split(bin($0), '')", y),
                ONE,
                (result, bit) -> times(times(result, result, call), sql("IF($0 = '1', $1, 1)", bit, x), call));
        return fit(
                sql("CASE WHEN $0 = -1 THEN 1 - 2 * ($1 & 1) WHEN $1 < 0 THEN 1 DIV $0 ELSE $2 END", x, y, large),
                call);
    }

    /** A step of a long product, which keeps what {@link #fit} needs: the low bits, or the sign and being too big. */
    private static Sql times(Sql product, Sql factor, CallSite call) {
        BigInteger half = BigInteger.ONE.shiftLeft(Long.SIZE - 1);
        BigInteger tooBig = half.add(BigInteger.ONE);
        Sql exact = sql("$0 * $1", product, wide(factor));
        return wide(call.chooses("overflow", "SILENT") ? lowBits(exact, half) : clamp(exact, tooBig.negate(), tooBig));
    }

    static Sql product(Sql factors, CallSite call) {
        return fit(fold(factors, ONE, (product, factor) -> times(product, factor, call)), call);
    }

    static Sql factorial(CallSite call) {
        Sql n = Snippets.atLeast(call.argument(0), 0, "the factorial of a negative number is not defined");
        return product(sql("sequence(1, greatest(1, least($0, $1)))", n, Sql.number(MAX_FACTORIAL)), call);
    }

    /** Java would take the count modulo the width. */
    static Sql shift(CallSite call) {
        String beyond = call.name().equals("shift_right") ? "shiftright($0, $2 - 1)" : "0";
        return sql(
                "CASE WHEN $1 >= $2 THEN " + beyond + " ELSE " + call.name().replace("_", "") + "($0, $1) END",
                call.argument(0),
                Snippets.atLeast(call.argument(1), 0, "a shift by a negative number of bits is not defined"),
                Sql.number(SqlTypes.bits(call.result())));
    }
}
