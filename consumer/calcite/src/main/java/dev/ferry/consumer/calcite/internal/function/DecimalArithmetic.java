package dev.ferry.consumer.calcite.internal.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on decimals. The exact result is rounded once, into the call's type. */
final class DecimalArithmetic {
    private static final Option COMPLEX = Option.of("complex_number_result", "NAN", "ERROR");

    private DecimalArithmetic() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "arithmetic_decimal");
        table.add("add", site -> exact(site, BigDecimal::add, BulkNumbers.Operation.ADD), Option.OVERFLOW);
        table.add(
                "subtract", site -> exact(site, BigDecimal::subtract, BulkNumbers.Operation.SUBTRACT), Option.OVERFLOW);
        table.add(
                "multiply", site -> exact(site, BigDecimal::multiply, BulkNumbers.Operation.MULTIPLY), Option.OVERFLOW);
        table.add(
                "divide",
                site -> binary(
                        site, (x, y) -> x.divide(divisor(site, y), site.type().scale(), RoundingMode.HALF_UP)),
                Option.OVERFLOW);
        table.add("modulus", site -> binary(site, (x, y) -> x.remainder(divisor(site, y))), Option.OVERFLOW);
        table.add("negate", site -> unary(site, BigDecimal::negate));
        table.add("abs", site -> unary(site, BigDecimal::abs));
        table.add("bitwise_and", site -> bits(site, BigInteger::and));
        table.add("bitwise_or", site -> bits(site, BigInteger::or));
        table.add("bitwise_xor", site -> bits(site, BigInteger::xor));
        table.add("factorial", Arithmetic::factorial);
        table.add(
                "sqrt",
                site -> site.strict(a -> a.decimal(0).signum() < 0
                        ? site.undefined("ERROR", a.decimal(0) + " is negative")
                        : (Object) a.decimal(0).sqrt(MathContext.DECIMAL128).doubleValue()));
        table.add("power", site -> site.strict(a -> power(site, a.decimal(0), a.decimal(1))), Option.OVERFLOW, COMPLEX);

        FunctionRow.Table rounding = FunctionRow.Table.standard(rows, "rounding_decimal");
        rounding.add("ceil", site -> unary(site, x -> x.setScale(0, RoundingMode.CEILING)));
        rounding.add("floor", site -> unary(site, x -> x.setScale(0, RoundingMode.FLOOR)));
    }

    private static Computation unary(Site site, UnaryOperator<BigDecimal> operator) {
        Fit fit = new Fit(site);
        return site.strict(a -> fit.of(operator.apply(a.decimal(0))));
    }

    private static Computation exact(Site site, BinaryOperator<BigDecimal> operator, BulkNumbers.Operation operation) {
        return binary(site, operator).withBulk(BulkNumbers.arithmetic(operation, site.type()));
    }

    private static Computation.Scalar binary(Site site, BinaryOperator<BigDecimal> operator) {
        Fit fit = new Fit(site);
        return Site.binary((x, y) -> fit.of(operator.apply((BigDecimal) x, (BigDecimal) y)));
    }

    private static Computation bits(Site site, BinaryOperator<BigInteger> operator) {
        return binary(site, (x, y) -> new BigDecimal(operator.apply(x.toBigInteger(), y.toBigInteger())));
    }

    private static BigDecimal divisor(Site site, BigDecimal value) {
        if (value.signum() == 0) {
            throw site.failure("division by zero");
        }
        return value;
    }

    private static @Nullable Object power(Site site, BigDecimal base, BigDecimal exponent) {
        if (base.signum() < 0 && exponent.stripTrailingZeros().scale() > 0) {
            return site.undefined(site.get(COMPLEX), base + " to the power " + exponent + " is a complex number");
        }
        // A large odd exponent would be even as a double.
        double size = Arithmetic.power(base.abs().doubleValue(), exponent.doubleValue());
        double result = base.signum() < 0 && exponent.toBigInteger().testBit(0) ? -size : size;
        String overflow = Double.isInfinite(result) ? site.options().getOrDefault(Option.OVERFLOW.name(), "") : "";
        return switch (overflow) {
            case "ERROR" -> throw site.overflow();
            case "SATURATE" -> Math.copySign(Double.MAX_VALUE, result);
            default -> result;
        };
    }
}
