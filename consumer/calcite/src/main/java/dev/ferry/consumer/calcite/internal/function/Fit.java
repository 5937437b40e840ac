package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Puts an exact result in a call's integer or decimal type, as its overflow option says. */
final class Fit {
    private final Site site;
    private final Kind kind;
    private final long max;

    Fit(Site site) {
        this.site = site;
        this.kind = site.kind();
        this.max = Numbers.max(kind);
    }

    Number of(long value) {
        return kind != Kind.DECIMAL && value <= max && value >= -max - 1
                ? Numbers.integer(value, kind)
                : of(BigInteger.valueOf(value));
    }

    Number of(BigInteger value) {
        if (kind == Kind.DECIMAL) {
            return decimal(new BigDecimal(value));
        }
        Number wrapped = Numbers.integer(value.longValue(), kind);
        if (BigInteger.valueOf(wrapped.longValue()).equals(value)) {
            return wrapped;
        }
        return switch (site.get(Option.OVERFLOW)) {
            case "SILENT" -> wrapped;
            case "SATURATE" -> Numbers.integer(value.signum() > 0 ? max : -max - 1, kind);
            default -> throw site.overflow();
        };
    }

    /** Rounds half away from zero. */
    Number of(BigDecimal value) {
        return kind == Kind.DECIMAL
                ? decimal(value)
                : of(value.setScale(0, RoundingMode.HALF_UP).toBigInteger());
    }

    private BigDecimal decimal(BigDecimal value) {
        Type type = site.type();
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() <= type.precision()) {
            return rounded;
        }
        if (site.is(Option.OVERFLOW, "ERROR")) {
            throw site.overflow();
        }
        // A decimal has no low bits to keep, so a silent overflow saturates too.
        BigDecimal most = new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
        return rounded.signum() < 0 ? most.negate() : most;
    }
}
