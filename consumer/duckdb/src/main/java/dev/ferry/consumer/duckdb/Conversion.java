package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.EarlyValues;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL that gives a source's value another type, and fails on a value that would lose something. */
final class Conversion {
    private static final int FLOAT_DIGITS = 7;
    private static final int DOUBLE_DIGITS = 15;

    private final String label;
    private final Supplier<FerryException> impossible;
    private final String failurePrefix;
    private boolean mayLackFields;
    private @Nullable String earlyValueMessage;

    private Conversion(String label, String failurePrefix, Supplier<FerryException> impossible) {
        this.label = label;
        this.failurePrefix = failurePrefix;
        this.impossible = impossible;
    }

    /** For a column that the plan reads. */
    static Conversion reading(String source, Field column, String sourceType) {
        return new Conversion(
                "column " + column.name() + " of " + source,
                Columns.badValuePrefix(source, column, sourceType),
                () -> Columns.badType(source, column, sourceType));
    }

    /** For a column that the plan writes. */
    static Conversion writing(String table, Field column, String storedType) {
        String label = "column " + column.name() + " of " + table;
        String mismatch = Columns.writing(table, column, storedType);
        return new Conversion(
                label, mismatch + " and cannot hold the value ", () -> FerryException.queryFailed(mismatch));
    }

    /** With true, a struct's field that the source lacks is null. */
    Conversion lackingFields(boolean allowed) {
        mayLackFields = allowed;
        return this;
    }

    void refuseEarlyValues(String message) {
        earlyValueMessage = message;
    }

    FerryException impossible() {
        return impossible.get();
    }

    /** Raises the error for a value. For null it gives null. */
    String fail(String value) {
        return "error(" + Sql.text(failurePrefix + "'") + " || left(CAST(" + value + " AS VARCHAR), 100) || '''')";
    }

    /** The reference itself where the types agree, so that DuckDB can still push filters into the scan. */
    String apply(String value, SourceType source, Type to) {
        Type from = source.type();
        if (from == null || !Conversions.possible(from, to)) {
            throw impossible();
        }
        if (from.is(Kind.UNBOUND)) {
            return Sql.cast("NULL", to);
        }
        if (to.kind().isNested()) {
            return nested(value, source, from, to);
        }
        if (source.isInt96()) {
            return int96(unlessEarly(value, Nesting.field(value, 0), Kind.TIMESTAMP), to);
        }
        String canonical = unlessEarly(sameSql(source.sql(), from) ? value : Sql.cast(value, from), value, from.kind());
        if (from.kind().isText()) {
            return from.kind().hasLength() && to.kind().hasLength() && from.length() <= to.length()
                    ? canonical
                    : FromText.value(canonical, to, this);
        }
        if (to.kind().isText()) {
            return FromText.value(AsText.value(canonical, from, fail(value)), to, this);
        }
        if (to.kind().isNumeric()) {
            return number(canonical, from, to);
        }
        if (to.is(Kind.FIXED_BINARY)) {
            return checked("octet_length(" + canonical + ") = " + to.length(), canonical, value);
        }
        if (to.kind().isInterval()) {
            return Intervals.convert(canonical, from, to, fail(value));
        }
        return to.is(Kind.DATE) || to.kind().hasSubseconds() ? moment(canonical, from, to) : canonical;
    }

    private String unlessEarly(String result, String moment, Kind kind) {
        if (earlyValueMessage == null || (kind != Kind.DATE && kind != Kind.TIMESTAMP && kind != Kind.TIMESTAMP_TZ)) {
            return result;
        }
        LocalDateTime first = kind == Kind.DATE ? EarlyValues.FIRST_DAY.atStartOfDay() : EarlyValues.FIRST_MOMENT;
        return "CASE WHEN epoch(" + moment + ") < " + first.toEpochSecond(ZoneOffset.UTC) + " THEN error("
                + Sql.text(earlyValueMessage) + ") ELSE " + result + " END";
    }

    /** In microseconds unless more are asked for, since 64 bits of nanoseconds end in the year 2262. */
    private String int96(String parts, Type to) {
        String day = Nesting.field(parts, 0);
        String nanos = "epoch_ns(" + Nesting.field(parts, 1) + ")";
        String shown = day + " || 'T' || " + Nesting.field(parts, 1);
        if (to.kind().isText()) {
            return FromText.value("(" + shown + ")", to, this);
        }
        String days = "CAST(" + day + " - DATE '1970-01-01' AS BIGINT)";
        String timestamp = Moments.inNanos(to)
                ? checked(
                        "abs(" + days + ") < "
                                + Long.MAX_VALUE / Duration.ofDays(1).toNanos(),
                        "make_timestamp_ns(" + days + " * 86400000000000 + " + nanos + ")",
                        shown)
                : checked(
                        nanos + " % 1000 = 0",
                        "make_timestamp(" + days + " * 86400000000 + " + nanos + " // 1000)",
                        shown);
        return moment("(" + timestamp + ")", Type.timestamp(Moments.inNanos(to) ? 9 : Moments.MICROS), to);
    }

    private static boolean sameSql(String sql, Type type) {
        return sql.replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ")
                .replace(" ", "")
                .replace("\"", "")
                .equals(Sql.type(type).replace(" ", "").replace("\"", ""));
    }

    private String checked(String holds, String result, String original) {
        return "CASE WHEN " + holds + " THEN " + result + " ELSE " + fail(original) + " END";
    }

    private String nested(String value, SourceType source, Type from, Type to) {
        List<Integer> positions = to.is(Kind.STRUCT)
                ? Conversions.fieldPositions(label, from, to, mayLackFields)
                : IntStream.range(0, to.children().size()).boxed().toList();
        IntFunction<UnaryOperator<String>> child = i -> part -> positions.get(i) == Columns.ABSENT
                ? Sql.cast("NULL", to.child(i))
                : apply(part, source.children().get(positions.get(i)), to.child(i));
        if (sameSql(source.sql(), to)
                && IntStream.range(0, positions.size())
                        .allMatch(i -> positions.get(i) == i
                                && child.apply(i).apply("part").equals("part"))) {
            return value;
        }
        return Sql.cast(
                switch (to.kind()) {
                    case LIST -> Nesting.list(value, child.apply(0));
                    case MAP -> Nesting.map(value, child.apply(0), child.apply(1));
                    default ->
                        Nesting.struct(
                                value,
                                positions.size(),
                                i -> child.apply(i).apply(Nesting.field(value, positions.get(i))));
                },
                to);
    }

    private String number(String value, Type from, Type to) {
        if (from.matches(to)) {
            return value;
        }
        int floatDigits = to.is(Kind.FP32) ? FLOAT_DIGITS : DOUBLE_DIGITS;
        if (from.is(Kind.DECIMAL) && to.kind().isFloat()) {
            // DuckDB's own cast rounds a wide decimal twice.
            return Sql.cast(from.precision() <= floatDigits ? value : Sql.cast(value, Type.STRING), to);
        }
        if (from.kind().isFloat() && to.is(Kind.DECIMAL)) {
            return FromText.value(Sql.cast(value, Type.STRING), to, this);
        }
        boolean widens;
        if (from.kind().isFloat() || to.kind().isFloat()) {
            widens = from.kind().isFloat() ? to.is(Kind.FP64) : wholeDigits(from) <= floatDigits;
        } else {
            int room = to.kind().isInteger() && !from.kind().isInteger() ? wholeDigits(to) - 1 : wholeDigits(to);
            widens = wholeDigits(from) <= room && from.scale() <= to.scale();
        }
        return widens ? Sql.cast(value, to) : roundTrip(value, from, to, value);
    }

    private static int wholeDigits(Type type) {
        return switch (type.kind()) {
            case I8 -> 3;
            case I16 -> 5;
            case I32 -> 10;
            case I64 -> 19;
            default -> type.precision() - type.scale();
        };
    }

    private String roundTrip(String value, Type from, Type to, String original) {
        // Not "=", which DuckDB 2.0.0 for arm64 gets wrong between 128-bit columns once it shares it as a value.
        return checked(
                Sql.tryCast(Sql.tryCast(value, to), from) + " IS NOT DISTINCT FROM " + value,
                Sql.tryCast(value, to),
                original);
    }

    private String moment(String value, Type from, Type to) {
        String result = value;
        if (!Sql.type(from).equals(Sql.type(to))) {
            Type localFrom = Moments.withoutZone(from);
            Type localTo = Moments.withoutZone(to);
            result = Moments.toUtc(value, from);
            if (!Sql.type(localFrom).equals(Sql.type(localTo))) {
                result = roundTrip(result, localFrom, localTo, value);
            }
            result = Moments.fromUtc(result, to);
        }
        if (to.is(Kind.DATE) || from.precision() <= to.precision() || to.precision() == Moments.MICROS) {
            return result;
        }
        return checked(Moments.hasAtMostDigits(value, from, to.precision()), result, value);
    }
}
