package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.types.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;

/** IEEE 754's rounding modes. Java has only the nearest, so the others correct it by the exact result. */
final class FloatRounding {
    static final Option OPTION =
            Option.of("rounding", "TIE_TO_EVEN", "TIE_AWAY_FROM_ZERO", "TRUNCATE", "CEILING", "FLOOR");
    /** More than any float has, so that a quotient or a root that is a float comes out exact. */
    static final MathContext ENOUGH_DIGITS = new MathContext(800);

    private final Kind kind;
    private final String mode;
    private final boolean nearest;

    FloatRounding(Site site) {
        kind = site.kind() == Kind.LIST ? site.type().child(0).kind() : site.kind();
        mode = site.get(OPTION);
        nearest = mode.equals("TIE_TO_EVEN");
    }

    boolean isNearest() {
        return nearest;
    }

    Number apply(double x, double y, DoubleBinaryOperator real, BinaryOperator<BigDecimal> exact) {
        Number result = Numbers.real(real.applyAsDouble(x, y), kind);
        if (nearest || !Double.isFinite(x) || !Double.isFinite(y) || y == 0) {
            return result;
        }
        return corrected(result.doubleValue(), exact.apply(new BigDecimal(x), new BigDecimal(y)));
    }

    Number round(double approximate, Supplier<BigDecimal> exact) {
        Number result = Numbers.real(approximate, kind);
        return nearest || !Double.isFinite(approximate) ? result : corrected(result.doubleValue(), exact.get());
    }

    private Number corrected(double near, BigDecimal exact) {
        int side = Double.isInfinite(near) ? -exact.signum() : exact.compareTo(new BigDecimal(near));
        if (side == 0) {
            return Numbers.real(near, kind);
        }
        double toward = side * Double.POSITIVE_INFINITY;
        double other = kind == Kind.FP32 ? Math.nextAfter((float) near, toward) : Math.nextAfter(near, toward);
        boolean takesOther =
                switch (mode) {
                    case "CEILING" -> side > 0;
                    case "FLOOR" -> side < 0;
                    case "TRUNCATE" -> side != exact.signum();
                    default ->
                        side == exact.signum()
                                && Double.isFinite(other)
                                && new BigDecimal(near)
                                                .add(new BigDecimal(other))
                                                .compareTo(exact.add(exact))
                                        == 0;
                };
        return Numbers.real(takesOther ? other : near, kind);
    }
}
