package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the literals of times, timestamps and intervals. */
final class TimeLiterals {
    private static final int MAX_INTERVAL_MONTHS = 120_000;
    private static final long SECONDS_PER_DAY = 86_400;

    private final PlanPass pass;

    TimeLiterals(PlanPass pass) {
        this.pass = pass;
    }

    Expr.Literal bareTimestamp(MessageReader literal, @Nullable Type expected) {
        for (Kind kind : List.of(Kind.TIMESTAMP, Kind.TIMESTAMP_TZ)) {
            Long value = literal.oldNumber(kind.specName());
            if (value != null) {
                return temporal(Type.of(kind, pass.old.bareTimestampPrecision(value, expected, literal)), value);
            }
        }
        throw literal.badChoice("literal_type", "literal");
    }

    static Expr.Literal temporal(Kind kind, MessageReader body) {
        return temporal(Type.of(kind, body.integer("precision")), body.longValue("value"));
    }

    static Expr.Literal temporal(Type type, long units) {
        Duration time = duration(units, type);
        Object value =
                switch (type.kind()) {
                    case TIME -> LocalTime.ofNanoOfDay(time.toNanos());
                    case TIMESTAMP -> LocalDateTime.ofInstant(Instant.EPOCH.plus(time), ZoneOffset.UTC);
                    default -> Instant.EPOCH.plus(time);
                };
        return new Expr.Literal(value, type);
    }

    private static Duration duration(long units, Type type) {
        BigDecimal seconds = BigDecimal.valueOf(units, type.precision());
        if (seconds.stripTrailingZeros().scale() > 9) {
            throw FerryException.unsupported("a " + type.label()
                    + " literal has digits beyond nanoseconds, which no engine of Ferry's can hold");
        }
        return Duration.ofSeconds(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    static Period months(MessageReader interval) {
        long months = interval.integer("years") * 12L + interval.integer("months");
        if (Math.abs(months) > MAX_INTERVAL_MONTHS) {
            throw FerryException.invalid("an interval of " + months + " months is beyond the 10,000 years of its type");
        }
        return Period.ofMonths((int) months).normalized();
    }

    Expr.Literal days(MessageReader interval) {
        Type type = Type.intervalDay(pass.old.intervalPrecision(interval));
        Duration whole = Duration.ofSeconds(interval.integer("days") * SECONDS_PER_DAY + interval.integer("seconds"));
        return new Expr.Literal(whole.plus(duration(pass.old.intervalSubseconds(interval), type)), type);
    }

    Expr.Literal compound(MessageReader interval) {
        MessageReader months = interval.optional("interval_year_to_month");
        MessageReader days = interval.optional("interval_day_to_second");
        Expr.Literal time = days == null ? new Expr.Literal(Duration.ZERO, Type.intervalDay(0)) : days(days);
        return new Expr.Literal(
                new CompoundInterval(
                        months == null ? Period.ZERO : months(months), (Duration) Objects.requireNonNull(time.value())),
                Type.intervalCompound(time.type().precision()));
    }
}
