package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Roots, logarithms and trigonometry, computed as doubles. */
final class RealFunctions {
    private static final Option DOMAIN = Option.of("on_domain_error", "NAN", "ERROR");
    private static final Option LOG_DOMAIN = Option.of("on_domain_error", "NAN", "NULL", "ERROR");
    private static final Option LOG_ZERO = Option.of("on_log_zero", "MINUS_INFINITY", "NAN", "ERROR");
    /** These results never fall halfway between two floats, so the rules for ties agree. */
    private static final Option ROUNDING = Option.of("rounding", "TIE_TO_EVEN", "TIE_AWAY_FROM_ZERO");

    private static final double LN_2 = Math.log(2);
    /** Above this, adding 1 to a square changes nothing, and the square may overflow. */
    private static final double LARGE = 0x1p28;

    private RealFunctions() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "arithmetic");
        Map.<String, DoubleUnaryOperator>of(
                        "exp",
                        Math::exp,
                        "cos",
                        Math::cos,
                        "sin",
                        Math::sin,
                        "tan",
                        Math::tan,
                        "cosh",
                        Math::cosh,
                        "sinh",
                        Math::sinh,
                        "tanh",
                        Math::tanh,
                        "atan",
                        Math::atan,
                        "asinh",
                        RealFunctions::asinh)
                .forEach((name, code) -> table.add(name, site -> unary(site, code), ROUNDING));
        table.add("radians", site -> unary(site, Math::toRadians), ROUNDING);
        table.add("degrees", site -> unary(site, Math::toDegrees), ROUNDING);
        Map.<String, DoubleUnaryOperator>of(
                        "acos",
                        Math::acos,
                        "asin",
                        Math::asin,
                        "acosh",
                        RealFunctions::acosh,
                        "atanh",
                        RealFunctions::atanh)
                .forEach((name, code) -> table.add(name, site -> unary(site, code), ROUNDING, DOMAIN));
        table.add(
                "atan2",
                site -> site.strict(a -> a.real(0) == 0 && a.real(1) == 0 && site.is(DOMAIN, "ERROR")
                        ? outside(site, DOMAIN, a)
                        : Numbers.real(Math.atan2(a.real(0), a.real(1)), site.kind())),
                ROUNDING,
                DOMAIN);
        table.add("sqrt", RealFunctions::sqrt, FloatRounding.OPTION, DOMAIN);

        FunctionRow.Table logs = FunctionRow.Table.standard(rows, "logarithmic");
        logs.add("ln", site -> log(site, 0, a -> Math.log(a.real(0))), ROUNDING, LOG_DOMAIN, LOG_ZERO);
        logs.add("log10", site -> log(site, 0, a -> Math.log10(a.real(0))), ROUNDING, LOG_DOMAIN, LOG_ZERO);
        logs.add("log2", site -> log(site, 0, a -> log2(a.real(0))), ROUNDING, LOG_DOMAIN, LOG_ZERO);
        logs.add("log1p", site -> log(site, -1, a -> Math.log1p(a.real(0))), ROUNDING, LOG_DOMAIN, LOG_ZERO);
        logs.add(
                "logb",
                site -> log(site, 0, a -> Math.log(a.real(0)) / Math.log(a.real(1))),
                ROUNDING,
                LOG_DOMAIN,
                LOG_ZERO);

        FunctionRow.Table rounding = FunctionRow.Table.standard(rows, "rounding");
        rounding.add("ceil", site -> unary(site, Math::ceil));
        rounding.add("floor", site -> unary(site, Math::floor));
    }

    private static Computation unary(Site site, DoubleUnaryOperator code) {
        return site.strict(a -> {
            double result = code.applyAsDouble(a.real(0));
            return Double.isNaN(result) && !Double.isNaN(a.real(0))
                    ? outside(site, DOMAIN, a)
                    : Numbers.real(result, site.kind());
        });
    }

    private static @Nullable Object outside(Site site, Option option, Arguments arguments) {
        return site.undefined(
                site.get(option),
                "(" + arguments.present(0).map(String::valueOf).collect(Collectors.joining(", "))
                        + ") is outside its domain");
    }

    private static Computation sqrt(Site site) {
        FloatRounding rounding = new FloatRounding(site);
        return site.strict(a -> a.real(0) < 0
                ? outside(site, DOMAIN, a)
                : rounding.round(
                        Math.sqrt(a.real(0)),
                        () -> (a.get(0) instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(a.real(0)))
                                .sqrt(FloatRounding.ENOUGH_DIGITS)));
    }

    /** {@code zero} is the argument at which the logarithm of zero is taken. */
    private static Computation log(Site site, double zero, Function<Arguments, Double> code) {
        return site.strict(a -> {
            boolean badBase = a.size() > 1 && (a.real(1) <= 0 || a.real(1) == 1);
            if (!badBase && a.real(0) == zero && !site.is(LOG_ZERO, "MINUS_INFINITY")) {
                return site.undefined(site.get(LOG_ZERO), "zero has no logarithm");
            }
            return a.real(0) < zero || badBase
                    ? outside(site, LOG_DOMAIN, a)
                    : Numbers.real(code.apply(a), site.kind());
        });
    }

    /** Exact for powers of two. */
    private static double log2(double x) {
        double result = Math.log(x) / LN_2;
        double whole = Math.rint(result);
        return Math.scalb(1.0, (int) whole) == x ? whole : result;
    }

    private static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > LARGE
                        ? Math.log(size) + LN_2
                        : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size))),
                x);
    }

    private static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > LARGE ? Math.log(x) + LN_2 : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    private static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(Math.log1p(2 * size / (1 - size)) / 2, x);
    }
}
