package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;

/** Turns a source's column into the plan's type as {@link Conversions} does, and fails on a value that would change. */
public final class Lossless {
    private static final Casting TRY = new Casting(true);

    private final String label;
    private final Field column;
    private final Type source;

    private final boolean mayLackFields;

    private Lossless(String label, Field column, Type source, boolean mayLackFields) {
        this.mayLackFields = mayLackFields;
        this.label = label;
        this.column = column;
        this.source = source;
    }

    /** SQL for the column, from SQL for the source's. It throws if no value of the source could be converted. */
    public static String convert(String value, String label, Field column, Type source, boolean mayLackFields) {
        Sql stored = Sql.atom(value);
        Sql numbered = source.contains(type -> type.is(Kind.STRUCT)) ? Snippets.cast(stored, source) : stored;
        return new Lossless(label, column, source, mayLackFields)
                .convert(numbered, source, column.type())
                .toString();
    }

    private Sql convert(Sql value, Type from, Type to) {
        if (!Conversions.possible(from, to)) {
            throw Columns.badType(label, column, source.label());
        }
        if (from.is(Kind.UNBOUND)) {
            return Literals.of(null, to);
        }
        if (from.matches(to) && !to.contains(type -> type.is(Kind.STRUCT))) {
            return value;
        }
        if (to.kind().isNested()) {
            List<Integer> positions = to.is(Kind.STRUCT)
                    ? Conversions.fieldPositions("column " + column.name() + " of " + label, from, to, mayLackFields)
                    : List.of(0, 1);
            return NestedValues.map(
                    value,
                    to,
                    i -> Math.max(0, positions.get(i)),
                    (part, i) -> positions.get(i) == Columns.ABSENT
                            ? Literals.of(null, to.child(i))
                            : convert(part, from.child(positions.get(i)), to.child(i)));
        }
        if (to.kind().isText()) {
            Sql text = text(value, from);
            // Counting bytes is cheaper, and nearly always settles it.
            return !to.kind().hasLength()
                    ? text
                    : sql(
                            "CASE WHEN octet_length($0) > $1 AND char_length($0) > $1 THEN $2 ELSE $0 END",
                            text,
                            Sql.number(to.length()),
                            failure(text));
        }
        if (from.kind().isText()) {
            return parsed(value, to);
        }
        Sql result = TRY.cast(value, from, to);
        if (result.narrow() != null || cannotChange(from, to)) {
            return result;
        }
        Sql back = to.kind().isFloat() && from.kind().isInteger()
                ? sql("CAST(format_string('%.0f', CAST($0 AS DOUBLE)) AS DECIMAL(20,0))", result)
                : TRY.cast(result, to, from);
        return sql("CASE WHEN $0 <=> $1 THEN $2 ELSE $3 END", back, value, result, failure(text(value, from)));
    }

    private static boolean cannotChange(Type from, Type to) {
        if (to.kind().isFloat()) {
            return from.is(Kind.DECIMAL)
                    || from.is(Kind.FP32)
                    || (from.kind().isInteger() && SqlTypes.bits(from) < (to.is(Kind.FP64) ? Long.SIZE : Integer.SIZE));
        }
        return to.is(Kind.BINARY) || (SqlTypes.isMoment(to) && !to.is(Kind.DATE) && to.precision() >= from.precision());
    }

    private Sql text(Sql value, Type type) {
        if (type.kind().isBinary() || type.kind().isInterval()) {
            return Snippets.cast(type.kind().isBinary() ? Sql.call("hex", value) : value, "STRING");
        }
        Sql text = TRY.cast(value, type, Type.STRING);
        return switch (type.kind()) {
            case TIMESTAMP -> sql("replace($0, ' ', 'T')", text);
            case TIMESTAMP_TZ -> sql("concat(replace($0, ' ', 'T'), ':00')", text);
            default -> text;
        };
    }

    /** Text is read at the greatest precision, to see whether the plan's type drops any of it. */
    private Sql parsed(Sql value, Type to) {
        if (to.kind().isBinary() || to.kind().isInterval()) {
            throw FerryException.unsupported(
                    "Spark cannot read the text in column " + column.name() + " of " + label + " as " + to.label());
        }
        Sql text = SqlTypes.isMoment(to) ? sql("translate($0, '/', '-')", value) : value;
        Type finest = to;
        if (SqlTypes.isMoment(to) || to.is(Kind.TIME)) {
            finest = to.is(Kind.TIME) ? Type.time(SqlTypes.NANO_DIGITS) : Type.timestamp(SqlTypes.NANO_DIGITS);
        } else if (to.kind().isInteger() || to.is(Kind.DECIMAL)) {
            finest = Type.decimal(Type.MAX_DECIMAL_PRECISION, Type.MAX_DECIMAL_PRECISION - SqlTypes.wholeDigits(to));
        }
        return sql(
                "CASE WHEN $0 RLIKE $1 THEN coalesce($2, $3) END",
                value,
                textOf("\\S"),
                convert(TRY.cast(text, Type.STRING, finest), finest, to),
                failure(value));
    }

    private Sql failure(Sql shown) {
        return fail(Columns.badValuePrefix(label, column, source.label()), shown);
    }
}
