package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.catalog.RoundingModes;
import dev.ferry.plans.types.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Rounds to decimal places, in each of the spec's ten ways. */
final class Rounding {
    private static final Option MODE = new Option("rounding", RoundingModes.ALL);
    /** No number has a digit this far left of the point. */
    private static final int MIN_PLACES = -400;

    private Rounding() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table.standard(rows, "rounding").add("round", Rounding::round, MODE);
        FunctionRow.Table.standard(rows, "rounding_decimal").add("round", Rounding::round, MODE);
    }

    private static Computation round(Site site) {
        Fit fit = new Fit(site);
        return site.strict(a -> {
            if (!Double.isFinite(a.real(0))) {
                return a.get(0);
            }
            BigDecimal rounded =
                    round(Numbers.exact((Number) a.get(0)), (int) Math.max(a.integer(1), MIN_PLACES), site.get(MODE));
            if (!site.kind().isFloat()) {
                return fit.of(rounded);
            }
            double result = site.kind() == Kind.FP32 ? rounded.floatValue() : rounded.doubleValue();
            return Numbers.real(Math.copySign(result, a.real(0)), site.kind());
        });
    }

    static BigDecimal round(BigDecimal value, int places, String mode) {
        if (places >= value.scale()) {
            return value;
        }
        boolean positive = value.signum() > 0;
        return value.setScale(
                places,
                switch (mode) {
                    case "TIE_TO_EVEN" -> RoundingMode.HALF_EVEN;
                    case "TRUNCATE" -> RoundingMode.DOWN;
                    case "CEILING" -> RoundingMode.CEILING;
                    case "FLOOR" -> RoundingMode.FLOOR;
                    case "AWAY_FROM_ZERO" -> RoundingMode.UP;
                    case "TIE_DOWN" -> positive ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
                    case "TIE_UP" -> positive ? RoundingMode.HALF_UP : RoundingMode.HALF_DOWN;
                    case "TIE_TOWARDS_ZERO" -> RoundingMode.HALF_DOWN;
                    case "TIE_TO_ODD" ->
                        value.setScale(places, RoundingMode.DOWN)
                                        .unscaledValue()
                                        .testBit(0)
                                ? RoundingMode.HALF_DOWN
                                : RoundingMode.HALF_UP;
                    default -> RoundingMode.HALF_UP;
                });
    }
}
