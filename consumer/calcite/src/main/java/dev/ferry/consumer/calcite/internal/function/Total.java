package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A sum or a mean. Integers and decimals add exactly, so only the result can overflow. */
final class Total implements Accumulator {
    enum Result {
        SUM,
        SUM_OR_ZERO,
        MEAN
    }

    record Finish(Site site, Fit fit, Result result) {
        /** From so many values, whose sum is one of the two. */
        @Nullable
        Object of(long count, BigDecimal exact, double real) {
            if (count == 0 && result != Result.SUM_OR_ZERO) {
                return null;
            }
            long divisor = result == Result.MEAN ? count : 1;
            Type type = site.type();
            if (type.kind().isFloat()) {
                return Numbers.real(real / (double) divisor, type.kind());
            }
            if (exact.precision() > Type.MAX_DECIMAL_PRECISION && site.is(Option.OVERFLOW, "ERROR")) {
                // A mean too, so that it fails on every engine or on none.
                throw site.failure("overflow: the sum has more than " + Type.MAX_DECIMAL_PRECISION + " digits");
            }
            RoundingMode rounding = type.is(Kind.DECIMAL) ? RoundingMode.HALF_UP : RoundingMode.DOWN;
            return fit.of(divisor == 1 ? exact : exact.divide(BigDecimal.valueOf(divisor), type.scale(), rounding));
        }
    }

    private final Finish finish;
    private BigDecimal exact = BigDecimal.ZERO;
    private double real;
    private long count;

    private Total(Finish finish) {
        this.finish = finish;
    }

    static Computation of(Site site, Result result) {
        Finish finish = new Finish(site, new Fit(site), result);
        return new Computation.Aggregate(() -> new Total(finish), false)
                .withTally(() -> site.kind().isFloat() ? new RealTotals(finish) : new ExactTotals(finish));
    }

    @Override
    public void add(@Nullable Object[] arguments) {
        if (arguments[0] instanceof Number value) {
            count++;
            if (value instanceof Double || value instanceof Float) {
                real += value.doubleValue();
            } else {
                exact = exact.add(Numbers.exact(value));
            }
        }
    }

    @Override
    public @Nullable Object result() {
        return finish.of(count, exact, real);
    }
}
