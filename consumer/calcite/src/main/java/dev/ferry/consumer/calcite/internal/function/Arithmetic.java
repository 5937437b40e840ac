package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.types.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Arithmetic on integers and floats. */
final class Arithmetic {
    private static final Option DOMAIN = Option.of("on_domain_error", "NAN", "NULL", "ERROR");
    private static final Option BY_ZERO = Option.of("on_division_by_zero", "IEEE", "LIMIT", "NULL", "ERROR");
    private static final Option MODULUS_DOMAIN = Option.of("on_domain_error", "ERROR", "NULL");
    private static final Option DIVISION = Option.of("division_type", "TRUNCATE", "FLOOR");
    /** From here on a factorial is beyond every type, and its low 64 bits are zero. */
    private static final int MAX_FACTORIAL = 66;

    private Arithmetic() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "arithmetic");
        table.add(
                "add",
                site -> binary(site, BulkNumbers.Operation.ADD, Math::addExact, Double::sum, BigDecimal::add),
                Option.OVERFLOW,
                FloatRounding.OPTION);
        table.add(
                "subtract",
                site -> binary(
                        site,
                        BulkNumbers.Operation.SUBTRACT,
                        Math::subtractExact,
                        (x, y) -> x - y,
                        BigDecimal::subtract),
                Option.OVERFLOW,
                FloatRounding.OPTION);
        table.add(
                "multiply",
                site -> binary(
                        site,
                        BulkNumbers.Operation.MULTIPLY,
                        Math::multiplyExact,
                        (x, y) -> x * y,
                        BigDecimal::multiply),
                Option.OVERFLOW,
                FloatRounding.OPTION);
        table.add(
                "divide",
                site -> site.kind().isFloat() ? divideFloats(site) : divideIntegers(site),
                Option.OVERFLOW,
                FloatRounding.OPTION,
                DOMAIN,
                BY_ZERO);
        table.add("modulus", Arithmetic::modulus, Option.OVERFLOW, MODULUS_DOMAIN, DIVISION);
        table.add("negate", site -> unary(site, BigInteger::negate, x -> -x), Option.OVERFLOW);
        table.add("abs", site -> unary(site, BigInteger::abs, Math::abs), Option.OVERFLOW);
        table.add("sign", site -> unary(site, x -> BigInteger.valueOf(x.signum()), Math::signum));
        table.add(
                "power",
                site -> site.strict(a -> site.kind().isFloat()
                        ? Numbers.real(power(a.real(0), a.real(1)), site.kind())
                        : power(site, a.integer(0), a.integer(1))),
                Option.OVERFLOW);
        table.add("factorial", Arithmetic::factorial, Option.OVERFLOW);
        table.add("bitwise_not", site -> unary(site, BigInteger::not, x -> x));
        table.add("bitwise_and", site -> bits(site, (x, y) -> x & y));
        table.add("bitwise_or", site -> bits(site, (x, y) -> x | y));
        table.add("bitwise_xor", site -> bits(site, (x, y) -> x ^ y));
        table.add("shift_left", site -> shift(site, (x, by) -> by < Long.SIZE ? x << by : 0));
        table.add("shift_right", site -> shift(site, (x, by) -> x >> Math.min(by, Long.SIZE - 1)));
        table.add(
                "shift_right_unsigned",
                site -> shift(
                        site, (x, by) -> by < Long.SIZE ? (site.kind() == Kind.I32 ? x & 0xFFFF_FFFFL : x) >>> by : 0));
    }

    private static Computation binary(
            Site site,
            BulkNumbers.Operation operation,
            LongBinaryOperator checked,
            DoubleBinaryOperator real,
            BinaryOperator<BigDecimal> exact) {
        if (site.kind().isFloat()) {
            FloatRounding rounding = new FloatRounding(site);
            Computation.Scalar code = Site.binary((x, y) ->
                            rounding.apply(((Number) x).doubleValue(), ((Number) y).doubleValue(), real, exact))
                    .neverFailing();
            return rounding.isNearest() ? code.withBulk(BulkNumbers.arithmetic(operation, site.type())) : code;
        }
        Fit fit = new Fit(site);
        return Site.binary((x, y) -> {
                    try {
                        return fit.of(checked.applyAsLong(((Number) x).longValue(), ((Number) y).longValue()));
                    } catch (ArithmeticException beyondLong) {
                        return fit.of(exact.apply(Numbers.exact((Number) x), Numbers.exact((Number) y)));
                    }
                })
                .withBulk(BulkNumbers.arithmetic(operation, site.type()));
    }

    private static Computation unary(Site site, UnaryOperator<BigInteger> whole, UnaryOperator<Double> real) {
        Fit fit = new Fit(site);
        return site.strict(a -> site.kind().isFloat()
                ? Numbers.real(real.apply(a.real(0)), site.kind())
                : fit.of(whole.apply(BigInteger.valueOf(a.integer(0)))));
    }

    private static Computation divideIntegers(Site site) {
        Fit fit = new Fit(site);
        String byZero = site.options().getOrDefault(BY_ZERO.name(), "ERROR");

        return site.strict(a -> {
            long divisor = a.integer(1);
            if (divisor == 0) {
                return site.undefined(byZero, "division by zero");
            }
            return divisor == -1 ? fit.of(BigInteger.valueOf(a.integer(0)).negate()) : fit.of(a.integer(0) / divisor);
        });
    }

    private static Computation divideFloats(Site site) {
        FloatRounding rounding = new FloatRounding(site);
        return site.strict(a -> {
            double x = a.real(0);
            double y = a.real(1);
            if (Double.isNaN(x) || Double.isNaN(y) || (Double.isInfinite(x) && Double.isInfinite(y))) {
                return site.undefined(site.get(DOMAIN), x + " / " + y + " is not defined");
            }
            if (y != 0 || site.is(BY_ZERO, "IEEE")) {
                return rounding.apply(x, y, (p, q) -> p / q, (p, q) -> p.divide(q, FloatRounding.ENOUGH_DIGITS));
            }
            return site.is(BY_ZERO, "LIMIT")
                    ? Numbers.real(Math.copySign(1, x) / y, site.kind())
                    : site.undefined(site.get(BY_ZERO), "division by zero");
        });
    }

    private static Computation modulus(Site site) {
        boolean floor = site.is(DIVISION, "FLOOR");
        return site.strict(a -> a.integer(1) == 0
                ? site.undefined(site.get(MODULUS_DOMAIN), "division by zero")
                : Numbers.integer(
                        floor ? Math.floorMod(a.integer(0), a.integer(1)) : a.integer(0) % a.integer(1), site.kind()));
    }

    /** As in IEEE 754, from which Java departs for a base of 1 or -1. */
    static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    private static Number power(Site site, long base, long exponent) {
        if (base == 0 && exponent < 0) {
            throw site.failure("division by zero");
        }
        boolean odd = exponent % 2 != 0;
        if (base == 0 || base == 1 || base == -1) {
            return exponent == 0 ? 1 : odd ? base : base * base;
        }
        if (exponent < 0) {
            return 0L;
        }
        BigInteger value = BigInteger.valueOf(base);
        if (exponent <= Long.SIZE) {
            return new Fit(site).of(value.pow((int) exponent));
        }
        // Too large to compute, so this stands in with the same sign and the same low bits.
        BigInteger beyond = BigInteger.ONE.shiftLeft(Long.SIZE);
        BigInteger size =
                value.abs().modPow(BigInteger.valueOf(exponent), beyond).add(beyond);
        return new Fit(site).of(base < 0 && odd ? size.negate() : size);
    }

    static Computation factorial(Site site) {
        Fit fit = new Fit(site);
        return site.strict(a -> {
            if (a.real(0) < 0) {
                throw site.failure(a.get(0) + " is negative");
            }
            return fit.of(IntStream.rangeClosed(1, (int) Math.min(a.real(0), MAX_FACTORIAL))
                    .mapToObj(BigInteger::valueOf)
                    .reduce(BigInteger.ONE, BigInteger::multiply));
        });
    }

    private static Computation bits(Site site, LongBinaryOperator operator) {
        return site.strict(a -> Numbers.integer(operator.applyAsLong(a.integer(0), a.integer(1)), site.kind()))
                .neverFailing();
    }

    private static Computation shift(Site site, LongBinaryOperator operator) {
        return site.strict(a -> {
            if (a.integer(1) < 0) {
                throw site.failure("the shift " + a.integer(1) + " is negative");
            }
            return Numbers.integer(operator.applyAsLong(a.integer(0), a.integer(1)), site.kind());
        });
    }
}
