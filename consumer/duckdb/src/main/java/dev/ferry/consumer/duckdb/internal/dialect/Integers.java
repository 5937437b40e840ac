package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Integer arithmetic, and what becomes of a result that is too big. */
final class Integers {
    static final List<String> OVERFLOW = List.of("ERROR", "SATURATE", "SILENT");

    /** Past this, a factorial has 64 factors of two, and its low bits are all zero. */
    private static final int MAX_FACTORIAL = 66;

    private static final String UNSIGNED_MASK = "18446744073709551615";

    /** Too big for every integer type, and small enough to be multiplied by any of them. */
    private static final String TOO_BIG = "9223372036854775809";

    private Integers() {}

    static Sql wide(Sql value) {
        return Snippets.cast(value, "HUGEINT");
    }

    /** The exact result as the call's type: an error, the nearest value or the low bits where it does not fit. */
    static Sql fit(Sql exact, CallSite call) {
        BigInteger half = BigInteger.ONE.shiftLeft(SqlTypes.bits(call.result()) - 1);
        return switch (call.option("overflow")) {
            case "SATURATE" ->
                Snippets.cast(
                        clamp(
                                exact,
                                half.negate().toString(),
                                half.subtract(BigInteger.ONE).toString()),
                        call.result());
            case "SILENT" -> lowBits(exact, call.result());
            default -> Snippets.cast(exact, call.result());
        };
    }

    private static Sql clamp(Sql value, String least, String most) {
        return sql(
                "CASE WHEN $0 > " + most + " THEN " + most + " WHEN $0 < " + least + " THEN " + least + " ELSE $0 END",
                value);
    }

    static Sql lowBits(Sql exact, Type type) {
        BigInteger half = BigInteger.ONE.shiftLeft(SqlTypes.bits(type) - 1);
        BigInteger mask = half.shiftLeft(1).subtract(BigInteger.ONE);
        return Snippets.cast(sql("((CAST($0 AS HUGEINT) + " + half + ") & " + mask + ") - " + half, exact), type);
    }

    /** An operator that DuckDB checks for overflow by itself. */
    static Sql operator(CallSite call, String template) {
        if (call.chooses("overflow", "ERROR")) {
            return sql(template, call);
        }
        return fit(sql(template, call.arguments().stream().map(Integers::wide).toArray(Sql[]::new)), call);
    }

    static Sql divide(CallSite call) {
        Sql divisor = divisor(call, call.option("on_division_by_zero", List.of("ERROR", "NULL")));
        return operator(call.withArguments(List.of(call.argument(0), divisor)), "$0 // $1");
    }

    private static Sql divisor(CallSite call, String onZero) {
        return onZero.equals("NULL") ? sql("CASE WHEN $0 <> 0 THEN $0 END", call.argument(1)) : call.argument(1);
    }

    static Sql modulus(CallSite call) {
        Sql divisor = divisor(call, call.option("on_domain_error"));
        if (!Snippets.isAtLeast(divisor, 0)) {
            // DuckDB takes the least value modulo -1 for an overflow.
            divisor = sql("CASE WHEN $0 = -1 THEN abs($0) ELSE $0 END", divisor);
        }
        if (call.chooses("division_type", "TRUNCATE")) {
            return sql("$0 % $1", call.argument(0), divisor);
        }
        return let(
                call.argument(0),
                divisor,
                (x, y) -> sql(
                        "CASE WHEN $0 <> 0 AND ($0 < 0) <> ($1 < 0) THEN $0 + $1 ELSE $0 END",
                        sql("$0 % $1", x, y),
                        y));
    }

    /** A negative exponent truncates the fraction, as a division does. */
    static Sql power(CallSite call) {
        return let(call.argument(0), call.argument(1), (x, y) -> {
            Sql bits = sql(
                    "list_transform(range(62, -1, -1), lambda $1: CAST(($0 >> $1) & 1 AS HUGEINT))", y, Sql.variable());
            Sql large = Snippets.reduce(
                    bits,
                    wide(Sql.number(1)),
                    (result, bit) -> sql(
                            "CASE WHEN $0 = 1 THEN $1 ELSE $2 END",
                            bit,
                            times(times(result, result, call), x, call),
                            times(result, result, call)));
            Sql exact = sql(
                    "CASE WHEN $0 = -1 THEN 1 - 2 * ($1 & 1) WHEN $1 < 0 THEN (1 // $0)"
                            + " WHEN abs(pow($0, $1)) < 1e15 THEN CAST(pow($0, $1) AS HUGEINT) ELSE $2 END",
                    x,
                    y,
                    large);
            return Snippets.strict(List.of(x, y), fit(exact, call));
        });
    }

    /** A step of a long product, which keeps what {@link #fit} needs: the low bits, or the sign and being too big. */
    private static Sql times(Sql product, Sql factor, CallSite call) {
        Sql exact = sql("$0 * $1", product, factor);
        return call.chooses("overflow", "SILENT")
                ? wide(lowBits(exact, Type.I64))
                : clamp(exact, "-" + TOO_BIG, TOO_BIG);
    }

    static Sql product(CallSite call) {
        Sql factors = sql("coalesce($0, [])", call.aggregate("list", wide(call.argument(0))));
        return fit(
                Snippets.reduce(
                        factors,
                        wide(Sql.number(1)),
                        (product, factor) -> times(product, sql("coalesce($0, 1)", factor), call)),
                call);
    }

    static Sql factorial(CallSite call) {
        Sql exact = sql("factorial(CAST(least($0, 21) AS INTEGER))", call);
        if (call.chooses("overflow", "SILENT")) {
            List<Sql> wrapped = new ArrayList<>();
            long product = 1;
            for (int n = 0; n <= MAX_FACTORIAL; n++) {
                product *= Math.max(n, 1);
                wrapped.add(Sql.number(product));
            }
            exact = sql("[$1][least($0, " + MAX_FACTORIAL + ") + 1]", call.argument(0), Sql.list(wrapped));
        }
        return sql(
                "CASE WHEN $0 < 0 THEN $1 WHEN $0 >= 0 THEN $2 END",
                call.argument(0),
                fail("the factorial of a negative number is not defined"),
                fit(exact, call));
    }

    /** Bits that are shifted out are lost, all of them from the type's width on. */
    static Sql shift(CallSite call) {
        int width = SqlTypes.bits(call.result());
        Sql count = sql(
                "CASE WHEN $0 < 0 THEN $1 WHEN $0 >= $2 THEN $3 ELSE $0 END",
                call.argument(1),
                fail("a shift by a negative number of bits is not defined"),
                Sql.number(width),
                Sql.number(call.name().equals("shift_right") ? width - 1 : width));
        Long known = Snippets.whole(call.argument(1));
        if (known != null && known >= 0 && known < width) {
            count = call.argument(1);
        }
        String mask = width == Long.SIZE ? UNSIGNED_MASK : "4294967295";
        return switch (call.name()) {
            case "shift_right" -> sql("$0 >> $1", call.argument(0), count);
            case "shift_left" ->
                lowBits(
                        sql("$0 * ((CAST(1 AS HUGEINT) << $1) & " + mask + ")", wide(call.argument(0)), count),
                        call.result());
            default -> lowBits(sql("($0 & " + mask + ") >> $1", wide(call.argument(0)), count), call.result());
        };
    }
}
