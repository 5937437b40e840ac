package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.types.Type;
import org.jspecify.annotations.Nullable;

/** Reads the fields that the spec has replaced. Where a plan has both spellings, the new one counts. */
public final class OldSpellings {
    private static final int FIRST_WITH_OPTIONAL_COUNT = 63;
    private static final int FIRST_WITH_BOUNDS_TYPE = 32;
    private static final int FIRST_WITHOUT_MICROSECONDS = 98;

    /** As microseconds, the start of the year 10000. */
    private static final long PAST_LAST_MICROSECOND = 253_402_300_800_000_000L;

    private final Repairs repairs;

    public OldSpellings(Repairs repairs) {
        this.repairs = repairs;
    }

    /** Whether the old field stands alone. If it does not, it is set aside. */
    public boolean uses(MessageReader node, String old, String current, Repair rule) {
        if (node.has(current) || !node.has(old)) {
            node.ignore(old);
            return false;
        }
        repairs.fire(rule, node);
        return true;
    }

    /** The offset of a fetch that has no expression for it. */
    public Expr fetchOffset(MessageReader fetch) {
        return uses(fetch, "offset", "offset_expr", Repair.OLD_FETCH)
                ? Expr.Literal.of(notNegative(fetch, "offset"))
                : Rel.Fetch.NO_OFFSET;
    }

    /** The count of a fetch that has no expression for it. */
    public Expr fetchCount(MessageReader fetch) {
        if (uses(fetch, "count", "count_expr", Repair.OLD_FETCH)) {
            return fetch.longValue("count") == -1 ? Rel.Fetch.ALL_ROWS : Expr.Literal.of(notNegative(fetch, "count"));
        }
        // Protobuf leaves a zero out, so before the count could be absent its absence was a zero.
        if (repairs.origin().before(FIRST_WITH_OPTIONAL_COUNT)
                && !fetch.has("offset_expr")
                && !fetch.has("count_expr")) {
            if (repairs.origin().isIbis() && fetch.has("offset")) {
                // Ibis writes no limit as it writes a limit of 0, and only the first makes sense after an offset.
                repairs.untold().refuse("a limit of 0 after an offset");
                return Rel.Fetch.ALL_ROWS;
            }
            repairs.fire(Repair.OLD_FETCH, fetch);
            return Expr.Literal.of(0L);
        }
        return Rel.Fetch.ALL_ROWS;
    }

    private static long notNegative(MessageReader fetch, String field) {
        long value = fetch.longValue(field);
        if (value < 0) {
            throw FerryException.invalid("a fetch's " + field + " cannot be " + value);
        }
        return value;
    }

    public String joinType(MessageReader join) {
        if (join.hadOldName()) {
            repairs.fire(Repair.OLD_JOIN_TYPE, join);
        }
        return join.enumName("type", "JOIN_TYPE_");
    }

    /** An enum argument's value. It is empty for an optional enum that was left unspecified. */
    public String enumArgument(MessageReader argument) {
        String value = argument.string("enum");
        // As a message it was field 1 with the value, or the empty field 2; either reads as a tag, a length and text.
        if (value.length() >= 2
                && (value.charAt(0) == '\n' || value.charAt(0) == 0x12)
                && value.charAt(1) == value.length() - 2) {
            repairs.fire(Repair.OLD_ARGUMENTS, argument);
            return value.substring(2);
        }
        return value;
    }

    /** The value of an expression that is an enum, or null if it is any other expression. */
    public @Nullable String enumExpression(MessageReader expression) {
        MessageReader choice = expression.optional("enum");
        if (choice == null) {
            return null;
        }
        repairs.fire(Repair.OLD_ARGUMENTS, expression);
        choice.ignore("unspecified");
        return choice.string("specified");
    }

    /** The type of a {@code timestamp}, {@code timestamp_tz} or {@code time}. */
    public Type timeType(String name, MessageReader node) {
        repairs.fire(Repair.OLD_TIME_TYPE, node);
        return name.equals("time") ? Type.time(6) : name.equals("timestamp") ? Type.timestamp(6) : Type.timestampTz(6);
    }

    /**
     * The precision of a timestamp literal that is a bare number. It was in nanoseconds where its type had more than six
     * digits, and the literal did not say.
     */
    public int bareTimestampPrecision(long value, @Nullable Type expected, MessageReader literal) {
        repairs.fire(Repair.OLD_TIME_TYPE, literal);
        boolean nanos = expected != null
                ? expected.precision() > 6
                : value >= PAST_LAST_MICROSECOND || value <= -PAST_LAST_MICROSECOND;
        return nanos ? 9 : 6;
    }

    /** The precision of an {@code interval_day} type or literal. It was always 6 until it could be given. */
    public int intervalPrecision(MessageReader interval) {
        boolean literal = interval.defines("subseconds");
        if (interval.has("precision")
                || (literal
                        && !interval.has("microseconds")
                        && !repairs.origin().before(FIRST_WITHOUT_MICROSECONDS))) {
            return interval.integer("precision");
        }
        repairs.fire(Repair.OLD_INTERVAL, interval);
        return 6;
    }

    /** The fraction of an interval literal, in units of its precision. */
    public long intervalSubseconds(MessageReader interval) {
        long micros = interval.integer("microseconds");
        if (!interval.has("precision")
                && interval.has("subseconds")
                && repairs.origin().before(FIRST_WITHOUT_MICROSECONDS)) {
            throw FerryException.invalid("an interval has subseconds and no precision");
        }
        return interval.has("precision") || interval.has("subseconds") ? interval.longValue("subseconds") : micros;
    }

    /** The unit of a frame that does not give one, where the unit matters. */
    public WindowFrame.Unit windowUnit(MessageReader function) {
        if (!repairs.origin().before(FIRST_WITH_BOUNDS_TYPE)) {
            throw FerryException.unsupported(
                    "the window frame has no bounds_type, so it is unknown whether it means ROWS or RANGE");
        }
        repairs.fire(Repair.OLD_WINDOW_BOUNDS, function);
        return WindowFrame.Unit.ROWS;
    }
}
