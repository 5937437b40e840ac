package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Type;
import java.util.Optional;

/** Reads text as other types. Spark's casts alone would also take such text as {@code 1f} or {@code 2020}. */
final class TextParsing {
    private static final String NUMBER = "[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?";
    private static final String DATE = "\\d{4}-\\d\\d?-\\d\\d?";
    private static final String TIME = "([01]?\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d+)?)?";
    private static final String OFFSET = "Z|[+-]\\d\\d(:?\\d\\d)?";

    private TextParsing() {}

    /** The value, or null where the text is none. The text is repeated. */
    static Optional<Sql> parse(Sql text, Type to) {
        Sql type = Sql.atom(SqlTypes.of(to));
        return Optional.ofNullable(
                switch (to.kind()) {
                    case BOOLEAN -> sql("TRY_CAST($0 AS BOOLEAN)", only(text, "[a-zA-Z01]+"));
                    case I8, I16, I32, I64 ->
                        sql("TRY_CAST(TRY_CAST($0 AS DECIMAL(20,0)) AS $1)", only(text, NUMBER), type);
                    case DECIMAL -> sql("TRY_CAST($0 AS $1)", only(text, NUMBER), type);
                    case FP32, FP64 ->
                        sql(
                                "TRY_CAST(regexp_replace($0, '(?i).nan', 'NaN') AS $1)",
                                only(text, NUMBER + "|(?i:[+-]?(nan|inf|infinity))"),
                                type);
                    case UUID -> sql("lower($0)", only(text, "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"));
                    case DATE -> sql("TRY_CAST($0 AS DATE)", only(text, DATE + "([T ]" + TIME + ")?"));
                    case TIME -> seconds(sql("concat('1970-01-01 ', $0)", only(text, TIME)), to);
                    case TIMESTAMP, TIMESTAMP_TZ ->
                        seconds(only(text, DATE + "([T ]" + TIME + "(" + OFFSET + ")?)?"), to);
                    default -> null;
                });
    }

    /** The text without the space around it if it has the form, and else null. */
    private static Sql only(Sql text, String form) {
        return sql(
                "regexp_substr($0, $1)",
                sql("trim(BOTH $0 FROM $1)", textOf(" \t\n\u000b\f\r"), text),
                textOf("\\A(?:" + form + ")\\z"));
    }

    private static Sql seconds(Sql moment, Type to) {
        return let(
                moment,
                text -> Seconds.to(
                        sql(
                                "CAST(TRY_CAST(regexp_replace(regexp_replace($0, $1, ''), $2, $3) AS TIMESTAMP_LTZ) AS BIGINT)"
                                        + " + CAST(concat('0.', regexp_extract($0, $4, 1)) AS DECIMAL(9,9))",
                                text,
                                textOf("\\.\\d+"),
                                textOf("[T ]\\d+:\\d\\d(?!:)"),
                                textOf("$0:00"),
                                textOf("\\.(\\d{0," + to.precision() + "})")),
                        to));
    }
}
