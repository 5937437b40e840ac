package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * Decimal arithmetic that rounds once, into the plan's type. Spark rounds to a scale that it derives from the
 * operands' types, so where that is neither exact nor the plan's, the operands get types that lead to the plan's.
 */
final class Decimals {
    private static final int MAX = Type.MAX_DECIMAL_PRECISION;

    /** The scale that Spark keeps when a result would have more than 38 digits. */
    private static final int KEPT_SCALE = 6;

    /** A value and its decimal type. */
    record Operand(Sql sql, int precision, int scale) {
        Operand(Sql sql, Type type) {
            this(sql, type.precision(), type.scale());
        }

        int wholeDigits() {
            return precision - scale;
        }
    }

    private final Type result;
    private final boolean nullOnOverflow;

    Decimals(Type result, boolean nullOnOverflow) {
        this.result = result;
        this.nullOnOverflow = nullOnOverflow;
    }

    /** Rounds half up into the result's type. */
    Sql fit(Operand value) {
        return as(value, result.precision(), result.scale()).sql();
    }

    Sql add(Operand a, String operator, Operand b) {
        int scale = Math.max(a.scale(), b.scale());
        Operand sum = apply(a, operator, b, Math.max(a.wholeDigits(), b.wholeDigits()) + 1, scale);
        if (sum.scale() == scale || sum.scale() == result.scale()) {
            return fit(sum);
        }
        return fit(digitsAt(
                apply(digitsAt(as(a, MAX, scale), 0), operator, digitsAt(as(b, MAX, scale), 0), MAX, 0), scale));
    }

    Sql multiply(Operand a, Operand b) {
        int scale = a.scale() + b.scale();
        Operand product = apply(a, "*", b, a.wholeDigits() + b.wholeDigits() + 1, scale);
        if (product.scale() == scale || product.scale() == result.scale()) {
            return fit(product);
        }
        int dropped = Math.max(0, scale - result.scale());
        if (dropped > MAX) {
            throw FerryException.unsupported("Spark cannot round this product to " + result.label());
        }
        Operand digits = apply(digitsAt(a, KEPT_SCALE), "*", digitsAt(b, dropped), MAX, KEPT_SCALE);
        return fit(digitsAt(digits, scale - dropped));
    }

    Sql divide(Operand a, Operand b) {
        int dividendDigits = MAX - result.scale() + a.scale() - b.scale();
        if (result.scale() >= KEPT_SCALE && dividendDigits >= a.precision() && dividendDigits <= MAX) {
            return fit(apply(
                    as(a, dividendDigits, a.scale()),
                    "/",
                    as(b, MAX, b.scale()),
                    MAX - result.scale(),
                    result.scale()));
        }
        // The result's digits are those of a * 10^shift / b, where both are taken as whole numbers.
        int shift = result.scale() - a.scale() + b.scale();
        Operand divisor = shift < 0 ? as(b, MAX, b.scale() - shift) : b;
        Operand dividend = shift > MAX ? as(a, MAX, a.scale() + shift - MAX) : a;
        shift = Math.max(0, Math.min(shift, MAX));
        Operand digits = apply(
                digitsAt(dividend, Math.max(0, KEPT_SCALE - shift)),
                "/",
                digitsAt(divisor, Math.max(0, shift - KEPT_SCALE)),
                MAX,
                KEPT_SCALE);
        return fit(digitsAt(digits, result.scale()));
    }

    Sql modulus(Operand a, Operand b) {
        int scale = Math.max(a.scale(), b.scale());
        return fit(new Operand(
                sql("$0 % $1", a.sql(), b.sql()), Math.min(a.wholeDigits(), b.wholeDigits()) + scale, scale));
    }

    /** Spark's operator, and the type that Spark gives a result which needs so many digits. */
    private Operand apply(Operand a, String operator, Operand b, int wholeDigits, int scale) {
        String lenient =
                Map.of("+", "try_add", "-", "try_subtract", "*", "try_multiply").getOrDefault(operator, "try_divide");
        Sql value =
                nullOnOverflow ? Sql.call(lenient, a.sql(), b.sql()) : Sql.infix(operator, List.of(a.sql(), b.sql()));
        return wholeDigits + scale <= MAX
                ? new Operand(value, wholeDigits + scale, scale)
                : new Operand(value, MAX, Math.max(MAX - wholeDigits, Math.min(scale, KEPT_SCALE)));
    }

    private Operand as(Operand value, int precision, int scale) {
        if (value.precision() == precision && value.scale() == scale) {
            return value;
        }
        Sql type = Sql.atom(SqlTypes.of(Type.decimal(precision, scale)));
        return new Operand(
                sql(nullOnOverflow ? "TRY_CAST($0 AS $1)" : "CAST($0 AS $1)", value.sql(), type), precision, scale);
    }

    /** The same digits with the point at another place, in a type of 38 digits. */
    static Operand digitsAt(Operand value, int scale) {
        int places = value.scale() - scale;
        Sql moved = value.sql();
        if (places != 0) {
            // A product of more than 38 digits would be rounded, but text is always exact.
            moved = value.precision() + Math.abs(places) + 2 <= MAX
                    ? sql(
                            "$0 * $1",
                            moved,
                            Sql.atom(BigDecimal.ONE.movePointRight(places).toPlainString() + "BD"))
                    : sql("concat(CAST($0 AS STRING), $1)", moved, textOf("E" + places));
        }
        return new Operand(Snippets.cast(moved, Type.decimal(MAX, scale)), MAX, scale);
    }
}
