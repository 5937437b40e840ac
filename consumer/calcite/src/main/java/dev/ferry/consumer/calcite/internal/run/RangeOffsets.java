package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.CompoundInterval;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Moves a sort key by a frame's offset, in a type that is wide enough not to overflow. */
final class RangeOffsets {
    private RangeOffsets() {}

    static Object checked(@Nullable Object offset) {
        boolean negative = (offset instanceof Number number && !(number.doubleValue() >= 0))
                || (offset instanceof Duration time && time.isNegative())
                || (offset instanceof Period months && months.isNegative());
        if (offset == null || negative) {
            throw FerryException.queryFailed(
                    "a window frame's offset is " + offset + ", and must not be null or negative");
        }
        return offset;
    }

    /** The key in the type that {@link #moved} gives. */
    static Object widened(Object key) {
        if (key instanceof Number number && !(key instanceof Double || key instanceof Float)) {
            return Numbers.exact(number);
        }
        return key instanceof Temporal ? Casting.local(key) : key;
    }

    static Object moved(Object key, Object offset, boolean up) {
        Object wide = widened(key);
        int sign = up ? 1 : -1;
        if (wide instanceof BigDecimal number && offset instanceof Number by) {
            return up ? number.add(Numbers.exact(by)) : number.subtract(Numbers.exact(by));
        }
        if (wide instanceof Float number && offset instanceof Number by) {
            return number + sign * by.floatValue();
        }
        if (wide instanceof Double number && offset instanceof Number by) {
            return number + sign * by.doubleValue();
        }
        if (wide instanceof Duration length && offset instanceof Duration by) {
            return length.plus(by.multipliedBy(sign));
        }
        if (wide instanceof Period months && offset instanceof Period by) {
            return months.plus(by.multipliedBy(sign));
        }
        if (wide instanceof LocalDateTime time && (key instanceof LocalDate || !(offset instanceof Number))) {
            return moved(time, offset, sign);
        }
        throw FerryException.unsupported(
                "the calcite engine cannot move the sort key " + key + " by the offset " + offset);
    }

    private static LocalDateTime moved(LocalDateTime time, Object offset, int sign) {
        try {
            if (offset instanceof CompoundInterval both) {
                return moved(moved(time, both.months(), sign), both.time(), sign);
            }
            if (offset instanceof Period months) {
                return time.plusMonths(sign * months.toTotalMonths());
            }
            return offset instanceof Duration length
                    ? time.plus(length.multipliedBy(sign))
                    : time.plusDays(sign * ((Number) offset).longValue());
        } catch (DateTimeException | ArithmeticException pastEveryKey) {
            return sign > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
    }
}
