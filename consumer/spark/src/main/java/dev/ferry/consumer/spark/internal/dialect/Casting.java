package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.each;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.strict;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Writes casts. Spark's own are used only where they accept, round and print just as Ferry does. */
final class Casting {
    private final boolean nullOnFailure;

    Casting(boolean nullOnFailure) {
        this.nullOnFailure = nullOnFailure;
    }

    Sql cast(Sql value, Type from, Type to) {
        SqlTypes.of(to);
        if (from.matches(to)) {
            return value;
        }
        Kind source = from.kind();
        Kind target = to.kind();
        if (target.isText()) {
            Sql text = source.isText() ? value : toText(value, from, to);
            boolean fits =
                    target == Kind.STRING || (source.isText() && source.hasLength() && from.length() <= to.length());
            return fits ? text : limited(text, to);
        }
        if (target.isBinary() && (source.isBinary() || source.isText())) {
            Sql bytes = Snippets.cast(value, to);
            return target == Kind.BINARY ? bytes : checked(bytes, "octet_length($0) <> " + to.length(), to);
        }
        if (source.isText()) {
            return let(
                    value,
                    text -> orFailure(
                            text, TextParsing.parse(text, to).orElseThrow(() -> refusal(from, to)), text, to));
        }
        if ((source.isNumeric() || source == Kind.BOOLEAN) && (target.isNumeric() || target == Kind.BOOLEAN)) {
            return number(value, from, to);
        }
        if (source.isNested()
                && source == target
                && from.children().size() == to.children().size()) {
            return nested(value, from, to);
        }
        return source.isInterval() && target.isInterval() ? interval(value, from, to) : moment(value, from, to);
    }

    private static FerryException refusal(Type from, Type to) {
        return FerryException.unsupported("there is no cast from " + from.label() + " to " + to.label());
    }

    private Sql plain(Sql value, Type type) {
        return sql(nullOnFailure ? "TRY_CAST($0 AS $1)" : "CAST($0 AS $1)", value, Sql.atom(SqlTypes.of(type)));
    }

    private Sql orFailure(Sql value, Sql resultOrNull, Sql shown, Type to) {
        return nullOnFailure
                ? resultOrNull
                : sql(
                        "coalesce($0, $1)",
                        resultOrNull,
                        strict(List.of(value), fail("cannot cast to " + to.label() + " the value ", shown)));
    }

    /** The text, which must have no more characters than the type holds. */
    Sql limited(Sql text, Type type) {
        if (!type.kind().hasLength()
                || (text.value() instanceof String known && known.codePointCount(0, known.length()) <= type.length())) {
            return text;
        }
        return checked(text, "char_length($0) > " + type.length(), type);
    }

    private Sql checked(Sql value, String misfit, Type type) {
        return sql("CASE WHEN " + misfit + " THEN $1 ELSE $0 END", value, failure(type));
    }

    private Sql failure(Type type) {
        return nullOnFailure ? Snippets.NULL : fail("a value does not fit the type " + type.label());
    }

    private Sql number(Sql value, Type from, Type to) {
        if (to.is(Kind.BOOLEAN)) {
            return Sql.compare(value, "<>", Sql.number(0));
        }
        if (from.kind().isFloat() && to.is(Kind.DECIMAL)) {
            // Spark would make NaN and infinity null, and give an fp32 the digits of an fp64.
            return plain(from.is(Kind.FP32) || !nullOnFailure ? Snippets.cast(value, "STRING") : value, to);
        }
        if (from.kind().isFloat() && to.kind().isInteger()) {
            // Spark takes 2^63 for the greatest BIGINT.
            Sql rounded = sql("round(CAST($0 AS DOUBLE))", value);
            return plain(to.is(Kind.I64) ? checked(rounded, "$0 >= 9223372036854775808D", to) : rounded, to);
        }
        if (from.scale() > 0 && to.kind().isInteger()) {
            return plain(Snippets.cast(value, Type.decimal(SqlTypes.wholeDigits(from) + 1, 0)), to);
        }
        if (from.is(Kind.BOOLEAN) || from.kind().isFloat() || to.kind().isFloat()) {
            return plain(value, to);
        }
        boolean wider = to.kind().isInteger()
                ? from.kind().isInteger() && SqlTypes.bits(to) >= SqlTypes.bits(from)
                : to.scale() >= from.scale() && SqlTypes.wholeDigits(to) >= SqlTypes.wholeDigits(from);
        return wider ? Snippets.cast(value, to).widenedFrom(value, from) : plain(value, to);
    }

    private Sql toText(Sql value, Type from, Type to) {
        return switch (from.kind()) {
            case BOOLEAN, I8, I16, I32, I64, DECIMAL, DATE, UUID -> Snippets.cast(value, "STRING");
            case FP32, FP64 -> floatText(value);
            case TIME -> clockText(value, from, "HH:mm:ss");
            case TIMESTAMP -> clockText(value, from, "yyyy-MM-dd HH:mm:ss");
            case TIMESTAMP_TZ -> sql("concat($0, '+00')", clockText(value, from, "yyyy-MM-dd HH:mm:ss"));
            case BINARY, FIXED_BINARY -> checked(Snippets.cast(value, "STRING"), "NOT is_valid_utf8($0)", to);
            default -> throw refusal(from, to);
        };
    }

    /** Spark writes an exponent from ten million on, and Ferry from 1e16. */
    private static Sql floatText(Sql value) {
        return let(
                Snippets.cast(value, "STRING"),
                text -> let(
                        sql("CAST(substring_index($0, 'E', -1) AS INT)", text),
                        exponent -> sql(
                                "CASE WHEN NOT contains($0, 'E') THEN $0"
                                        + " WHEN $1 BETWEEN -4 AND 15 THEN regexp_replace(CAST(CAST($0 AS DECIMAL(38,22)) AS STRING), $2, '')"
                                        + " ELSE concat(regexp_replace($0, $3, ''), IF($1 < 0, 'e-', 'e+'), IF(abs($1) < 10, '0', ''), abs($1)) END",
                                text,
                                exponent,
                                textOf("(?<=\\d)0+\\z"),
                                textOf("(\\.0)?E.*"))));
    }

    private static Sql clockText(Sql value, Type type, String pattern) {
        return let(
                value,
                bound -> sql(
                        "concat(date_format($0, $1), regexp_replace(CAST(pmod($2, 1BD) AS STRING), $3, ''))",
                        Seconds.clock(bound, type),
                        textOf(pattern),
                        Seconds.of(bound, type),
                        textOf("^0\\.0+\\z|^0|0+\\z")));
    }

    private Sql moment(Sql value, Type from, Type to) {
        if (to.is(Kind.TIME) && (from.is(Kind.TIME) || from.is(Kind.TIMESTAMP) || from.is(Kind.TIMESTAMP_TZ))) {
            return Seconds.truncate(sql("pmod($0, $1)", Seconds.of(value, from), Seconds.DAY), to);
        }
        if (!SqlTypes.isMoment(from) || !SqlTypes.isMoment(to)) {
            throw refusal(from, to);
        }
        return precision(value, from, to);
    }

    private static Sql precision(Sql value, Type from, Type to) {
        boolean cuts = to.precision() < from.precision() && !to.is(Kind.DATE);
        if (!cuts && !SqlTypes.isSeconds(from) && !SqlTypes.isSeconds(to)) {
            return Snippets.cast(value, to);
        }
        Sql seconds = Seconds.of(value, from);
        return Seconds.to(cuts ? Seconds.truncate(seconds, to) : seconds, to);
    }

    static Sql compound(Sql months, Sql seconds) {
        return sql("named_struct('months', CAST($0 AS INT), 'seconds', $1)", months, Seconds.fit(seconds));
    }

    private Sql interval(Sql value, Type from, Type to) {
        if (from.is(Kind.INTERVAL_DAY) && to.is(Kind.INTERVAL_DAY)) {
            return precision(value, from, to);
        }
        if (!from.is(Kind.INTERVAL_COMPOUND) && !to.is(Kind.INTERVAL_COMPOUND)) {
            throw refusal(from, to);
        }
        return let(value, whole -> {
            Sql months =
                    switch (from.kind()) {
                        case INTERVAL_YEAR -> Snippets.cast(whole, "INT");
                        case INTERVAL_DAY -> Sql.number(0);
                        default -> sql("$0.months", whole);
                    };
            Sql seconds =
                    switch (from.kind()) {
                        case INTERVAL_YEAR -> Sql.number(0);
                        case INTERVAL_DAY -> Seconds.of(whole, from);
                        default -> sql("$0.seconds", whole);
                    };
            String unlessZero = "CASE WHEN $0 <> 0 THEN $1 ELSE $2 END";
            return switch (to.kind()) {
                case INTERVAL_YEAR -> sql(unlessZero, seconds, failure(to), Snippets.cast(months, to));
                case INTERVAL_DAY ->
                    sql(unlessZero, months, failure(to), Seconds.to(Seconds.truncate(seconds, to), to));
                default -> strict(List.of(whole), compound(months, Seconds.truncate(seconds, to)));
            };
        });
    }

    /** A part that cannot be cast fails the whole value. */
    private Sql nested(Sql value, Type from, Type to) {
        BiFunction<Sql, Integer, Sql> part = (item, i) -> cast(item, from.child(i), to.child(i));
        if (!nullOnFailure) {
            return NestedValues.map(value, to, i -> i, part);
        }
        if (from.is(Kind.MAP)) {
            throw FerryException.unsupported("a cast of a map cannot give null on failure");
        }
        BiFunction<Sql, Integer, Sql> fails =
                (item, i) -> sql("$0 IS NOT NULL AND $1 IS NULL", item, part.apply(item, i));
        return let(
                value,
                whole -> sql(
                        "CASE WHEN NOT $0 THEN $1 END",
                        from.is(Kind.LIST)
                                ? each("exists", whole, item -> fails.apply(item, 0))
                                : Sql.or(IntStream.range(0, from.children().size())
                                        .mapToObj(i -> fails.apply(NestedValues.field(whole, i), i))
                                        .toList()),
                        NestedValues.map(whole, to, i -> i, part)));
    }
}
