package dev.ferry.consumer.duckdb;

import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.function.IntFunction;

/**
 * SQL that reads text as {@code Conversions.parse} does. DuckDB's casts alone would round 1.5 to 2, drop a time of
 * day or an offset, and take 1/2/24 for a day in the year 1, so a pattern admits each value first.
 */
final class FromText {
    private static final String SPACE = "\\s*";
    private static final String DATE = "(\\d{4}|[+-]\\d{4,6})[-/]\\d\\d?[-/]\\d\\d?";
    private static final String OFFSET = "(Z|[+-]\\d\\d(:?\\d\\d)?)";
    private static final String FLOAT = "(?i)[+-]?((\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?|nan|inf|infinity)";
    /** With at most 15 digits, two such numbers are equal exactly when their doubles are. */
    private static final String SHORT_SCIENTIFIC = "[+-]?[\\d.]{1,15}0*[eE][+-]?\\d\\d?";

    private static final String UUID_TEXT = "[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}";
    private static final String INTERVAL = "P(?:(-?\\d+)Y)?(?:(-?\\d+)M)?(?:(-?\\d+)D)?"
            + "(?:T(?:(-?\\d+)H)?(?:(-?\\d+)M)?(?:(-?\\d+(?:\\.\\d{1,9})?)S)?)?";

    private FromText() {}

    static String value(String text, Type to, Conversion errors) {
        if (to.is(Kind.STRING)) {
            return text;
        }
        if (to.kind().isText()) {
            // Counting bytes is free, and settles nearly every value.
            return "CASE WHEN strlen(" + text + ") <= " + to.length() + " OR length(" + text + ") <= " + to.length()
                    + " THEN " + text + " ELSE " + errors.fail(text) + " END";
        }
        if (to.kind().isNested()) {
            throw errors.impossible();
        }
        return "coalesce(" + valueOrNull(text, to) + ", CASE WHEN " + trimmed(text) + " <> '' THEN " + errors.fail(text)
                + " END)";
    }

    private static String valueOrNull(String text, Type to) {
        String cast = Sql.tryCast(text, to);
        return switch (to.kind()) {
            case BOOLEAN -> Sql.tryCast(trimmed(text), to);
            case I8, I16, I32, I64, DECIMAL ->
                "CASE WHEN " + matches(text, "[+-]?\\d*(\\.\\d{0," + to.scale() + "}0*)?") + " OR ("
                        + matches(text, SHORT_SCIENTIFIC)
                        + " AND " + Sql.cast(Sql.cast(cast, Type.STRING), Type.FP64) + " = "
                        + Sql.tryCast(text, Type.FP64)
                        + ") THEN " + cast + " END";
            case FP32, FP64 -> when(text, FLOAT, cast);
            case BINARY -> "TRY(from_base64(" + trimmed(text) + "))";
            case FIXED_BINARY ->
                "CASE WHEN octet_length(" + valueOrNull(text, Type.BINARY) + ") = " + to.length() + " THEN "
                        + valueOrNull(text, Type.BINARY) + " END";
            case DATE -> when(text, DATE + "([T ]0?0:00(:00(\\.0+)?)?(Z|[+-]00(:?00)?)?)?", cast);
            case TIME -> when(text, time(to), cast);
            case TIMESTAMP, TIMESTAMP_TZ -> timestamp(text, to);
            case UUID -> when(text, UUID_TEXT, Sql.tryCast(trimmed(text), to));
            default -> when(text, INTERVAL, interval(text, to));
        };
    }

    private static String time(Type type) {
        return "([01]?\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{0," + type.precision() + "}0*)?)?";
    }

    private static String timestamp(String text, Type to) {
        Type local = Moments.withoutZone(to);
        Type zoned = Type.timestampTz(to.precision());
        // DuckDB wants the seconds before an offset.
        String withSeconds = "regexp_replace(" + trimmed(text) + ", '([T ]\\d\\d?:\\d\\d)([Z+-])', '\\1:00\\2')";
        String instant = Sql.tryCast(withSeconds, zoned);
        return "CASE WHEN " + matches(text, DATE + "([T ]" + time(to) + ")?") + " THEN "
                + Moments.fromUtc(Sql.tryCast(text, local), to)
                + " WHEN " + matches(text, DATE + "[T ]" + time(to) + OFFSET) + " THEN "
                + (to.is(Kind.TIMESTAMP_TZ) ? instant : Moments.toUtc(instant, zoned)) + " END";
    }

    private static String interval(String text, Type to) {
        IntFunction<String> part = group -> "coalesce(TRY_CAST(regexp_extract(" + text + ", " + Sql.text(INTERVAL)
                + ", " + group + ") AS DECIMAL(28,9)), 0)";
        String months = "CAST(" + part.apply(1) + " * 12 + " + part.apply(2) + " AS INTEGER)";
        String seconds = "CAST(" + part.apply(3) + " * 86400 + " + part.apply(4) + " * 3600 + " + part.apply(5)
                + " * 60 + " + part.apply(6) + " AS DECIMAL(28,9))";
        return Intervals.of(months, seconds, to, "NULL");
    }

    private static String when(String text, String pattern, String result) {
        return "CASE WHEN " + matches(text, pattern) + " THEN " + result + " END";
    }

    private static String matches(String text, String pattern) {
        return "regexp_full_match(" + text + ", " + Sql.text(SPACE + pattern + SPACE) + ")";
    }

    static String trimmed(String text) {
        return "trim(" + text + ", ' ' || chr(9) || chr(10) || chr(13))";
    }
}
