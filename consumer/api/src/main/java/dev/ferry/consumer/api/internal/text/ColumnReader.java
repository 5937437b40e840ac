package dev.ferry.consumer.api.internal.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import dev.ferry.consumer.api.internal.schema.DateSpelling;
import dev.ferry.consumer.api.internal.schema.IsoText;
import dev.ferry.consumer.api.internal.schema.NumberSpelling;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.schema.Spelling;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.consumer.api.spi.Vector;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the fields of one column into values of its type, exactly or not at all. It serves one thread. */
final class ColumnReader implements FieldSink {
    private static final int LONG_DIGITS = 18;
    private static final int FLOAT_DIGITS = 15;
    private static final long[] TENS = java.util.stream.LongStream.iterate(1, ten -> ten * 10)
            .limit(LONG_DIGITS + 1)
            .toArray();

    private final Field column;
    private final Type type;
    private final Vector vector;
    private final TextTable table;
    private final Spelling spelling;
    private final JsonValues json;

    /** Which of the quick ways of reading fits the type. */
    private enum Shape {
        STRING,
        LIMITED_TEXT,
        DOUBLE,
        OTHER_NUMBER,
        DATE,
        TIMESTAMP,
        NONE;

        static Shape of(Type type) {
            if (Vector.Storage.of(type) == Vector.Storage.OBJECT) {
                return NONE;
            }
            return switch (type.kind()) {
                case STRING -> STRING;
                case VARCHAR, FIXED_CHAR -> LIMITED_TEXT;
                case FP64 -> DOUBLE;
                case DATE -> DATE;
                case TIMESTAMP, TIMESTAMP_TZ -> TIMESTAMP;
                default -> type.kind().isNumeric() ? OTHER_NUMBER : NONE;
            };
        }
    }

    /** The most that an exact number's digits may come to. */
    private final long most;

    private final Shape shape;
    private char mark;

    /** Whether only the table's other values can tell what 1.200 is. */
    private boolean markInDoubt;

    private @Nullable Boolean dayFirst;
    private boolean askedForMark;

    ColumnReader(Field column, Vector vector, TextTable table, TextFile file) {
        this.column = column;
        this.type = column.type().withNullable(true);
        this.vector = vector;
        this.table = table;
        spelling = table.spelling(file);
        json = new JsonValues(type);
        shape = Shape.of(type);
        mark = Objects.requireNonNullElse(spelling.decimalMark(), '.');
        TextLayout.Delimited layout = file.delimited();
        markInDoubt = spelling.decimalMark() == null
                && layout != null
                && !layout.delimiter().equals(",");
        most = switch (type.kind()) {
            case I8 -> Byte.MAX_VALUE;
            case I16 -> Short.MAX_VALUE;
            case I32 -> Integer.MAX_VALUE;
            case DECIMAL -> TENS[Math.min(type.precision(), LONG_DIGITS)] - 1;
            default -> Long.MAX_VALUE;
        };
    }

    @Override
    public void none(int row) {
        vector.setNull(row);
    }

    @Override
    public void value(int row, char[] text, int from, int to, boolean quoted) {
        try {
            if (!readUsual(row, text, from, to)) {
                String value = spelling.text(text, from, to);
                vector.set(row, type.kind().isNested() ? json.parse(value) : Conversions.parse(plain(value), type));
            }
        } catch (IllegalArgumentException e) {
            throw new Misfit(column, spelling.text(text, from, to), true);
        }
    }

    /** Reads the value at the parser's current token. */
    void value(int row, JsonParser parser) throws IOException {
        if (parser.currentToken().isScalarValue()
                && !parser.hasToken(JsonToken.VALUE_NULL)
                && !type.kind().isNested()) {
            char[] text = parser.getTextCharacters();
            value(row, text, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength(), false);
            return;
        }
        try {
            vector.set(row, json.read(parser));
        } catch (IllegalArgumentException e) {
            throw new Misfit(column, String.valueOf(e.getMessage()), true);
        }
    }

    /** What {@code Conversions.parse} gives for the usual spellings, without making objects. False for the others. */
    private boolean readUsual(int row, char[] text, int from, int to) {
        if (shape == Shape.STRING || (shape == Shape.LIMITED_TEXT && to - from <= type.length())) {
            return vector.setText(row, text, from, to, spelling.inBytes());
        }
        if (shape == Shape.LIMITED_TEXT || shape == Shape.NONE || from == to) {
            return false;
        }
        long number = shape == Shape.DATE
                ? IsoText.day(text, from, to)
                : shape == Shape.TIMESTAMP ? micros(text, from, to) : number(text, from, to);
        vector.setNumber(row, number);
        return number != IsoText.OTHER;
    }

    private long micros(char[] text, int from, int to) {
        long micros = IsoText.micros(text, from, to);
        return micros % TENS[6 - type.precision()] == 0 ? micros : IsoText.OTHER;
    }

    private long number(char[] text, int from, int to) {
        // Signs come in no order, so this is 1 for a minus without a branch on it.
        int minus = ((text[from] ^ '-') - 1) >>> 31;
        int start = from + minus;
        int point = -1;
        long digits = 0;
        for (int at = start; at < to; at++) {
            char c = text[at];
            if (IsoText.isDigit(c)) {
                digits = digits * 10 + (c - '0');
            } else if (c == mark && point < 0) {
                point = at;
            } else {
                return IsoText.OTHER;
            }
        }
        int scale = point < 0 ? 0 : to - point - 1;
        int count = to - start - (point < 0 ? 0 : 1);
        if (count == 0 || (scale == 3 && markInDoubt)) {
            return IsoText.OTHER;
        }
        if (shape == Shape.DOUBLE && count <= FLOAT_DIGITS) {
            // Both are exact, so the quotient is the nearest float.
            return Double.doubleToRawLongBits(digits / (double) TENS[scale]) | (long) minus << 63;
        }
        if (type.kind().isFloat()) {
            // So few digits cannot leave a float's range.
            return mark != '.' || count > 2 * FLOAT_DIGITS
                    ? IsoText.OTHER
                    : type.is(Kind.FP64)
                            ? Double.doubleToRawLongBits(NumberInput.parseDouble(text, from, to - from, true))
                            : Float.floatToRawIntBits(NumberInput.parseFloat(text, from, to - from, true));
        }
        int zeros = type.scale() - scale;
        if (zeros < 0 || count + zeros > LONG_DIGITS || digits * TENS[zeros] > most) {
            return IsoText.OTHER;
        }
        return (1 - 2 * minus) * digits * TENS[zeros];
    }

    private String plain(String text) {
        if (type.kind().isNumeric()) {
            return plainNumber(text.strip());
        }
        if (!type.is(Kind.DATE) && !type.is(Kind.TIMESTAMP) && !type.is(Kind.TIMESTAMP_TZ)) {
            return text;
        }
        UnaryOperator<String> given = spelling.dates();
        return given != null ? given.apply(text) : plainDate(DateSpelling.separated(text.strip()));
    }

    private String plainNumber(String text) {
        if (spelling.decimalMark() == null && !askedForMark) {
            String underPoint = NumberSpelling.plain(text, '.');
            String underComma = NumberSpelling.plain(text, ',');
            if ((underComma != null && !underComma.equals(underPoint) && (markInDoubt || !text.equals(underPoint)))
                    || (underPoint != null && underComma == null && !text.contains("."))) {
                mark = table.meaning().decimalMark(column.name(), others());
                markInDoubt = false;
                askedForMark = true;
            }
        }
        return Objects.requireNonNullElse(NumberSpelling.plain(text, mark), text);
    }

    private String plainDate(String text) {
        if (dayFirst == null
                && (DateSpelling.hasShortYear(text)
                        || !Objects.equals(DateSpelling.plain(text, true), DateSpelling.plain(text, false)))) {
            dayFirst = table.meaning().isDayFirst(column.name(), others());
        }
        return Objects.requireNonNullElse(DateSpelling.plain(text, Boolean.TRUE.equals(dayFirst)), text);
    }

    /** All of the column's values, which alone can say how this one is meant. */
    private Sightings others() {
        Sightings values = table.values(column.name());
        values.text().ifPresent(text -> {
            throw new Misfit(column, text, false);
        });
        return values;
    }
}
