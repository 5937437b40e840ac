package dev.ferry.consumer.api.internal.schema;

import dev.ferry.consumer.api.internal.schema.Sightings.Sign;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values of a table's text columns mean. A decimal mark in one column also tells of the others. */
public final class Meaning {
    private final String label;
    private final boolean commasAreMarks;
    private final boolean pointsMayGroup;
    private final Optional<Character> givenMark;
    private boolean hasPoints;
    private boolean hasCommas;

    /**
     * The delimiters are those of the table's files. Only between semicolons is 1,5 surely a number, and even there a
     * column that the plan reads as text can only raise a doubt.
     */
    public Meaning(
            String label,
            List<Evidence> columns,
            List<Evidence> readAsText,
            Set<String> delimiters,
            @Nullable Character givenMark) {
        this.label = label;
        this.givenMark = Optional.ofNullable(givenMark);
        commasAreMarks = delimiters.equals(Set.of(";"));
        pointsMayGroup = !Set.of(",").containsAll(delimiters);
        for (Evidence column : columns) {
            Sightings values = column.values();
            hasPoints |= isNumber(values) && values.has(Sign.DECIMAL_POINT);
            hasCommas |= isNumber(values) && values.has(Sign.DECIMAL_COMMA);
        }
        if (commasAreMarks
                && !hasCommas
                && readAsText.stream()
                        .map(Evidence::values)
                        .anyMatch(values -> isNumber(values) && values.has(Sign.DECIMAL_COMMA))) {
            hasPoints = true;
            hasCommas = true;
        }
    }

    /** The narrowest type that loses nothing, or none where there was no value. */
    Optional<Type> type(Sightings values) {
        if (values.isEmpty()) {
            return Optional.empty();
        }
        int precision = values.has(Sign.NANOS) ? 9 : 6;
        if (isNumber(values)) {
            return Optional.of(number(values));
        }
        if (isOnly(values, Sign.DATE, Sign.TIMESTAMP) && !(values.has(Sign.NANOS) && values.has(Sign.FAR))) {
            Kind kind = values.has(Sign.OFFSET) ? Kind.TIMESTAMP_TZ : Kind.TIMESTAMP;
            return Optional.of(values.has(Sign.TIMESTAMP) ? Type.of(kind, precision) : Type.DATE);
        }
        if (isOnly(values, Sign.TIME, Sign.TIME) && !isCode(values)) {
            return Optional.of(Type.time(precision));
        }
        return Optional.of(isOnly(values, Sign.BOOLEAN, Sign.BOOLEAN) ? Type.BOOLEAN : Type.STRING);
    }

    /** Whether the values are more than text, as a header's names are not. */
    public static boolean isTyped(Sightings values) {
        return isNumber(values) || (!values.isEmpty() && isOnly(values, Sign.DATE, Sign.TIMESTAMP));
    }

    private static boolean isOnly(Sightings values, Sign kind, Sign other) {
        return Stream.of(Sign.TEXT, Sign.BOOLEAN, Sign.NUMBER, Sign.NOT_FINITE, Sign.DATE, Sign.TIMESTAMP, Sign.TIME)
                .noneMatch(sign -> sign != kind && sign != other && values.has(sign));
    }

    private static boolean isCode(Sightings values) {
        return values.has(Sign.LEADING_ZERO)
                || values.has(Sign.LONG_CODE)
                || (values.has(Sign.CODE) && !values.has(Sign.QUANTITY));
    }

    private static boolean isNumber(Sightings values) {
        return values.has(Sign.NUMBER)
                && isOnly(values, Sign.NUMBER, Sign.NOT_FINITE)
                && !isCode(values)
                && !(values.has(Sign.DECIMAL_POINT) && needsComma(values));
    }

    private static boolean needsComma(Sightings values) {
        return values.has(Sign.DECIMAL_COMMA) || values.has(Sign.GROUPING_POINTS);
    }

    private Type number(Sightings values) {
        boolean comma = mark(values).orElse(values.has(Sign.POINT_OR_GROUP) ? '.' : ',') == ',';
        if (!values.has(Sign.FRACTION)
                && !values.has(Sign.NOT_FINITE)
                && !values.has(comma ? Sign.COMMA_OR_GROUP : Sign.POINT_OR_GROUP)) {
            return !values.has(Sign.PAST_I64)
                    ? Type.I64
                    : values.wholeDigits() <= Type.MAX_DECIMAL_PRECISION
                            ? Type.decimal(Type.MAX_DECIMAL_PRECISION, 0)
                            : Type.STRING;
        }
        return values.has(Sign.PAST_FP64) ? decimal(values).orElse(Type.STRING) : Type.FP64;
    }

    static Optional<Type> decimal(Sightings values) {
        int digits = Math.max(1, values.wholeDigits() + values.scale());
        return digits > Type.MAX_DECIMAL_PRECISION || values.has(Sign.NOT_FINITE)
                ? Optional.empty()
                : Optional.of(Type.decimal(digits, values.scale()));
    }

    private Optional<Character> mark(Sightings values) {
        if (givenMark.isPresent()) {
            return givenMark;
        }
        boolean mayGroup = values.has(Sign.COMMA_OR_GROUP) || (values.has(Sign.POINT_OR_GROUP) && pointsMayGroup);
        if (values.has(Sign.DECIMAL_POINT) || !(mayGroup || needsComma(values))) {
            return Optional.of('.');
        }
        if (needsComma(values) || hasCommas) {
            return Optional.of(',').filter(comma -> commasAreMarks && (needsComma(values) || !hasPoints));
        }
        return Optional.of('.').filter(point -> hasPoints || !values.has(Sign.COMMA_OR_GROUP));
    }

    /** The column's decimal mark. Throws where its values could have either. */
    public char decimalMark(String column, Sightings values) {
        return mark(values).orElseThrow(() -> {
            String example = Stream.of(Sign.DECIMAL_COMMA, Sign.COMMA_OR_GROUP, Sign.POINT_OR_GROUP)
                    .map(values::example)
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .map(text -> "'" + text + "'")
                    .orElse("numbers such as 1.200");
            return unclear(
                    column,
                    example + ", and it is unclear whether its decimal mark is a point or a comma;"
                            + " give --decimal-mark . or --decimal-mark ,");
        });
    }

    /** Whether the column's dates start with the day. Throws unless just one reading fits them all. */
    public boolean isDayFirst(String column, Sightings values) {
        boolean day = values.has(Sign.DAY_FIRST);
        boolean month = values.has(Sign.MONTH_FIRST);
        String advice = "; say how dates are written, as in --date-format ";
        if (values.has(Sign.SHORT_YEAR)) {
            throw unclear(
                    column, "'" + values.example(Sign.SHORT_YEAR) + "', whose year is unclear" + advice + "d/M/yy");
        }
        if (day && month) {
            throw unclear(
                    column,
                    "both '" + values.example(Sign.DAY_FIRST) + "' and '" + values.example(Sign.MONTH_FIRST)
                            + "', which no one --date-format fits; write its dates in one way");
        }
        if (!day && !month && values.has(Sign.EITHER_FIRST)) {
            throw unclear(
                    column,
                    "'" + values.example(Sign.EITHER_FIRST) + "', which may start with the day or the month" + advice
                            + "d/M/yyyy or M/d/yyyy");
        }
        return day;
    }

    /** Throws if a column of this type could not be read for want of one of those two answers. */
    public void check(String column, Sightings values, Type type) {
        if (type.kind().isNumeric()) {
            decimalMark(column, values);
        } else if (!type.kind().isText()) {
            isDayFirst(column, values);
        }
    }

    private FerryException unclear(String column, String what) {
        return FerryException.queryFailed("column " + column + " of " + label + " has " + what);
    }
}
