package dev.ferry.plans.internal.sql;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CAST and TRY_CAST, where DuckDB's differ from a plan's. */
public final class Conversion {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, SqlTypes.MICROSECONDS, true)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-M-d[[ ]['T']")
            .append(TIME)
            .appendPattern("[XXX][X]]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final String OTHER_NUMBERS = "(?i)^\\s*[-+]?(0x[\\da-f_]+|0b[01_]+)\\s*$";
    /** A date as ISO 8601 has it, alone, is left out: if a plan cannot read that, the day does not exist. */
    private static final String OTHER_MOMENTS =
            ("(?i)^\\s*(-?inf(inity)?\\s*$|epoch\\s*$|-?\\d+-M-\\d\\d?(\\s*[^\\d\\s]|\\s+\\d)"
                            + "|(-?\\d+(/M/|\\\\M\\\\| M )|(-\\d+|\\d{1,3}|\\d{5,})-M-)\\d\\d?(\\D|$))")
                    .replace("M", "(0?[1-9]|1[0-2])");

    private static final String OTHER_TIMES = "^\\s*-?\\d+(:|[-/\\\\ ]\\d+[-/\\\\ ]\\d)";

    private Conversion() {}

    public static Expr explicit(Expr value, Type target, boolean orNull) {
        Type type = target.withNullable(value.type().nullable());
        Kind from = value.type().kind();
        Kind to = type.kind();
        if (value instanceof Expr.Parameter parameter && from == Kind.UNBOUND) {
            return new Expr.Parameter(parameter.anchor(), type);
        }
        if (JsonValues.isJson(value.type()) && !to.isText()) {
            return JsonValues.convert(value, type, orNull);
        }
        if (JsonValues.isJson(type)) {
            return JsonValues.cast(value, orNull);
        }
        if (to.isInterval() && value instanceof Expr.Literal literal && literal.value() instanceof String text) {
            return to == Kind.INTERVAL_COMPOUND ? Intervals.parse(text) : Casts.to(Intervals.parse(text), type);
        }
        if (from.isInterval() && to == Kind.INTERVAL_COMPOUND) {
            return Intervals.isLoose(value) ? Intervals.loose(Casts.to(value, type)) : Casts.to(value, type);
        }
        if (from.isText() && to == Kind.INTERVAL_COMPOUND && !orNull) {
            return DateFunctions.formula("_read_interval", Casts.to(value, Type.STRING));
        }
        if (from == Kind.TIMESTAMP
                && value.type().precision() > SqlTypes.MICROSECONDS
                && type.matches(SqlTypes.TIMESTAMP)) {
            return DateFunctions.formula("_wall", value);
        }
        if (from.isInterval() && to.isText()) {
            return DateFunctions.formula("_interval_text", value);
        }
        if ((from.isNested() || from.isBinary()) && to.isText()) {
            return SqlFormulas.call("_shown", List.of(value));
        }
        Object constant = value instanceof Expr.Literal literal ? constant(literal, type) : null;
        if (constant != null && Values.fits(constant, type)) {
            return new Expr.Literal(constant, type);
        }
        if (!(Casts.to(value, type) instanceof Expr.Cast cast) || value.type().matches(type)) {
            return Casts.to(value, type);
        }
        check(value.type(), type);
        if (from.isFloat() && to.isInteger()) {
            Expr even = Catalog.call("round", value, Expr.Literal.of(0)).withOption("rounding", List.of("TIE_TO_EVEN"));
            return new Expr.Cast(even, type, orNull);
        }
        if (from.isFloat() && to == Kind.DECIMAL) {
            Expr real = Casts.to(value, Type.FP64);
            return new Expr.Cast(MathFunctions.roundFloat(real, type.scale(), "TIE_AWAY_FROM_ZERO"), type, orNull);
        }
        boolean local = from.isText() && (to == Kind.TIMESTAMP || to == Kind.DATE);
        Expr spelled = local ? SqlFormulas.call("_with_dashes", List.of(value)) : value;
        Expr converted = new Expr.Cast(local ? withoutOffset(spelled) : value, cast.type(), orNull);
        if (from == Kind.DECIMAL
                && to.isText()
                && value.type().precision() == value.type().scale()) {
            // DuckDB writes no zero for a type without a digit before the point.
            return replace(converted, "0.", ".");
        }
        if (from.isFloat() && to.isText()) {
            return replace(replace(converted, "NaN", "nan"), "Infinity", "inf");
        }
        return orNull && from.isText() ? orFailure(converted, spelled, type) : converted;
    }

    /** DuckDB drops an offset that the type has no place for, where a plan applies it. */
    private static Expr withoutOffset(Expr text) {
        Expr plain = Coercion.unbounded(text);
        Expr cut = Catalog.call(
                "regexp_replace", plain, Expr.Literal.of("(:[0-9.]+) *(Z|[-+][0-9:]+) *$"), Expr.Literal.of("\\1"));
        return Logic.choice(Catalog.call("contains", plain, Expr.Literal.of(":")), cut, plain);
    }

    private static Expr replace(Expr text, String old, String with) {
        return Catalog.call("replace", text, Expr.Literal.of(old), Expr.Literal.of(with));
    }

    /** DuckDB reads more spellings than a plan does. Such a value must stop the query, and not pass for a null. */
    private static Expr orFailure(Expr attempt, Expr text, Type type) {
        String spellings = type.kind().isNumeric()
                ? OTHER_NUMBERS
                : type.is(Kind.TIME) ? OTHER_TIMES : DateFunctions.isMoment(type) ? OTHER_MOMENTS : null;
        if (spellings == null) {
            return attempt;
        }
        Expr readable = Patterns.regex(text, spellings);
        Expr otherwise = type.kind().isNumeric()
                ? new Expr.Cast(SqlFormulas.call("_without_underscores", List.of(text)), type, true)
                : Literals.NULL;
        return Logic.choice(
                List.of(Catalog.call("is_not_null", attempt), readable),
                List.of(attempt, new Expr.Cast(text, type, false), otherwise));
    }

    private static void check(Type source, Type target) {
        Kind from = source.kind();
        Kind to = target.kind();
        boolean known = (isNumber(from) && isNumber(to))
                || (from.isText() && !to.isNested() && !to.isInterval() && !to.isBinary())
                || (to.isText() && !from.isNested() && !from.isInterval() && !from.isBinary())
                || (DateFunctions.isMoment(source) && DateFunctions.isMoment(target))
                || (from == Kind.TIMESTAMP && to == Kind.TIME)
                || (from.isBinary() && to.isBinary())
                || from == to;
        if (!known) {
            throw FerryException.lacking("a cast from " + source.label() + " to " + target.label());
        }
    }

    private static boolean isNumber(Kind kind) {
        return kind.isNumeric() || kind == Kind.BOOLEAN;
    }

    /** Null where the engine is left to convert the literal, or to fail on it when the query runs. */
    private static @Nullable Object constant(Expr.Literal literal, Type type) {
        Optional<BigDecimal> number = Literals.exact(literal);
        if (number.isPresent() && type.kind().isFloat()) {
            return type.is(Kind.FP32)
                    ? (Object) number.get().floatValue()
                    : (Object) number.get().doubleValue();
        }
        if (!(literal.value() instanceof String text)) {
            return null;
        }
        if (type.kind().isNumeric() && text.matches("-?\\d{1,18}(\\.\\d{1,18})?")) {
            // Not by way of a decimal, which has no negative zero.
            if (type.kind().isFloat()) {
                return type.is(Kind.FP32) ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
            }
            return explicit(Literals.number(new BigDecimal(text)), type, true) instanceof Expr.Literal exact
                    ? exact.value()
                    : null;
        }
        try {
            return type.is(Kind.TIME)
                    ? LocalTime.parse(text, TIME)
                    : DateFunctions.isMoment(type) ? moment(MOMENT.parse(text), type.kind()) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static Object moment(TemporalAccessor parsed, Kind kind) {
        LocalDateTime local = LocalDate.from(parsed)
                .atTime(parsed.isSupported(ChronoField.HOUR_OF_DAY) ? LocalTime.from(parsed) : LocalTime.MIDNIGHT);
        boolean zoned = parsed.isSupported(ChronoField.OFFSET_SECONDS);
        if (kind == Kind.TIMESTAMP_TZ) {
            return local.toInstant(zoned ? ZoneOffset.from(parsed) : ZoneOffset.UTC);
        }
        return kind == Kind.DATE ? local.toLocalDate() : local;
    }
}
