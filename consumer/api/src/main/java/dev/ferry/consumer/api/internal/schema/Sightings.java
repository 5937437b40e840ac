package dev.ferry.consumer.api.internal.schema;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.CharBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of value that text has shown at one place. Each value only adds to them, so their order never matters. */
public final class Sightings {
    /** What a value can show. */
    enum Sign {
        TEXT,
        BOOLEAN,
        NUMBER,
        FRACTION,
        NOT_FINITE,
        PAST_I64,
        /** A float would lose digits of it. */
        PAST_FP64,
        LEADING_ZERO,
        /** Such as a telephone number, whatever else its column has. */
        LONG_CODE,
        /** Such as +49 or 12E3, which count as codes unless the column also has a {@link #QUANTITY}. */
        CODE,
        QUANTITY,
        NOT_A_YEAR,
        DECIMAL_POINT,
        DECIMAL_COMMA,
        /** 1.200 */
        POINT_OR_GROUP,
        /** 1,200 */
        COMMA_OR_GROUP,
        /** 1.200.000 */
        GROUPING_POINTS,
        DATE,
        TIMESTAMP,
        OFFSET,
        NANOS,
        /** Outside the years in which 64 bits count nanoseconds. */
        FAR,
        TIME,
        DAY_FIRST,
        MONTH_FIRST,
        EITHER_FIRST,
        SHORT_YEAR,
        QUOTED;

        @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
        final int bit = 1 << ordinal();
    }

    private static final int FLOAT_DIGITS = 15;
    private static final int LONGEST_VALUE = 400;
    private static final long NEAR_DAYS = Long.MAX_VALUE / Duration.ofDays(1).toNanos() - 1;
    private static final long DAY_MICROS = Duration.ofDays(1).toNanos() / 1000;
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan|inf|infinity)");
    private static final Pattern LEADING_ZERO = Pattern.compile("[+-]?0\\d.*");
    private static final Pattern LONG_CODE = Pattern.compile("\\+(\\d{7,}|\\d{1,3}\\.\\d{8,12})");
    private static final Pattern CODE = Pattern.compile("\\+.*|.*\\h.*|-?\\d+(\\.|E\\d+)|\\d{2,}e\\d+");

    private int signs;
    private int wholeDigits;
    private int scale;

    /** The least value that showed each sign which a message may have to explain. */
    private final Map<Sign, String> examples = new EnumMap<>(Sign.class);

    public static Sightings of(String text, Spelling spelling) {
        Sightings one = new Sightings();
        one.add(text.toCharArray(), 0, text.length(), spelling);
        return one;
    }

    boolean has(Sign sign) {
        return (signs & sign.bit) != 0;
    }

    private void saw(Sign sign) {
        signs |= sign.bit;
    }

    private void sawIf(boolean holds, Sign sign) {
        signs |= holds ? sign.bit : 0;
    }

    private void saw(Sign sign, String example) {
        saw(sign);
        examples.merge(sign, example, BinaryOperator.minBy(Comparator.<String>naturalOrder()));
    }

    String example(Sign sign) {
        return examples.getOrDefault(sign, "");
    }

    int wholeDigits() {
        return wholeDigits;
    }

    int scale() {
        return scale;
    }

    public boolean isEmpty() {
        return (signs & ~Sign.QUOTED.bit) == 0;
    }

    /** A value that is neither a number nor a date in any spelling, if there was one. */
    public Optional<String> text() {
        return Optional.ofNullable(examples.get(Sign.TEXT));
    }

    public boolean wasQuoted() {
        return has(Sign.QUOTED);
    }

    public boolean hasOnlyYears() {
        return has(Sign.NUMBER) && !has(Sign.NOT_A_YEAR) && !has(Sign.TEXT);
    }

    public void addQuotes() {
        saw(Sign.QUOTED);
    }

    public void add(Sightings other) {
        signs |= other.signs;
        addDigits(other.wholeDigits, other.scale);
        other.examples.forEach(this::saw);
    }

    private void addDigits(int whole, int fraction) {
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, fraction);
    }

    public void add(char[] text, int from, int to, Spelling spelling) {
        if (has(Sign.TEXT) || from == to) {
            return;
        }
        Character mark = spelling.decimalMark();
        if (!((mark == null || mark == '.') && addUsualNumber(text, from, to)) && !addUsualMoment(text, from, to)) {
            String value = spelling.text(text, from, to).strip();
            if (!value.isEmpty()
                    && (value.length() > LONGEST_VALUE
                            || !(addWord(value) || addNumber(value, spelling) || addMoment(value, spelling)))) {
                saw(Sign.TEXT, value);
            }
        }
    }

    /** A number or a boolean of JSON, which is never a code. */
    public void addLiteral(char[] text, int from, int to) {
        add(text, from, to, Spelling.PLAIN);
        saw(Sign.QUANTITY);
        signs |= has(Sign.POINT_OR_GROUP) ? Sign.FRACTION.bit | Sign.DECIMAL_POINT.bit : 0;
    }

    /** A string of JSON, which has other ways to write numbers and booleans. */
    public void addString(char[] text, int from, int to, Spelling spelling) {
        if (!has(Sign.TEXT) && !addUsualMoment(text, from, to)) {
            String value = new String(text, from, to - from).strip();
            if (NOT_FINITE.matcher(value).matches()) {
                saw(Sign.NOT_FINITE);
            } else if (!value.isEmpty() && (value.length() > LONGEST_VALUE || !addMoment(value, spelling))) {
                saw(Sign.TEXT, value);
            }
        }
    }

    /** What {@link #addNumber} finds for most numbers, without making objects. */
    private boolean addUsualNumber(char[] text, int from, int to) {
        int start = text[from] == '-' ? from + 1 : from;
        int point = afterDigits(text, start, to);
        int whole = point - start;
        int fraction = Math.max(0, to - point - 1);
        if (whole == 0
                || (point < to && (fraction == 0 || text[point] != '.' || afterDigits(text, point + 1, to) < to))
                || (whole + fraction > FLOAT_DIGITS && !printsAFloat(text, from, to))) {
            return false;
        }
        saw(Sign.NUMBER);
        addDigits(whole, fraction);
        sawIf(start > from || fraction > 0, Sign.QUANTITY);
        sawIf(whole > 1 && text[start] == '0', Sign.LEADING_ZERO);
        sawIf(to - from != 4 || whole != 4 || text[from] > '2', Sign.NOT_A_YEAR);
        if (fraction == 3 && whole <= 3 && text[start] != '0') {
            saw(Sign.POINT_OR_GROUP);
        } else if (fraction > 0) {
            signs |= Sign.FRACTION.bit | Sign.DECIMAL_POINT.bit;
        }
        return true;
    }

    private static int afterDigits(char[] text, int from, int to) {
        int at = from;
        while (at < to && IsoText.isDigit(text[at])) {
            at++;
        }
        return at;
    }

    private static boolean printsAFloat(char[] text, int from, int to) {
        return NumberOutput.toString(NumberInput.parseDouble(text, from, to - from, true), true)
                .contentEquals(CharBuffer.wrap(text, from, to - from));
    }

    private boolean addUsualMoment(char[] text, int from, int to) {
        long day = IsoText.day(text, from, to);
        if (day != IsoText.OTHER) {
            saw(Sign.DATE);
        } else {
            long micros = IsoText.micros(text, from, to);
            if (micros == IsoText.OTHER) {
                return false;
            }
            day = micros / DAY_MICROS;
            saw(Sign.TIMESTAMP);
            sawIf(IsoText.hasOffset(text, to), Sign.OFFSET);
        }
        sawIf(Math.abs(day) > NEAR_DAYS, Sign.FAR);
        return true;
    }

    private boolean addWord(String value) {
        boolean isBoolean = value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
        boolean isFloat = !isBoolean && NOT_FINITE.matcher(value).matches();
        sawIf(isBoolean, Sign.BOOLEAN);
        sawIf(isFloat, Sign.NOT_FINITE);
        return isBoolean || isFloat;
    }

    private boolean addNumber(String value, Spelling spelling) {
        Character mark = spelling.decimalMark();
        String underPoint = NumberSpelling.plain(value, Objects.requireNonNullElse(mark, '.'));
        String underComma = mark == null ? NumberSpelling.plain(value, ',') : null;
        String plain = underPoint != null ? underPoint : underComma;
        if (plain == null
                || (spelling.equals(Spelling.PLAIN) && !plain.equals(value))
                || !(parse(plain, Type.FP64) instanceof Double nearest)) {
            return false;
        }
        boolean point = value.contains(".");
        boolean comma = value.contains(",");
        if (mark != null || (!point && !comma)) {
            sawIf(!plain.matches("[+-]?\\d+"), Sign.FRACTION);
        } else if (underPoint != null && (underComma != null || !point)) {
            saw(point ? Sign.POINT_OR_GROUP : Sign.COMMA_OR_GROUP, value);
            addDigits(0, 3);
        } else if (underPoint != null || comma) {
            saw(underPoint != null ? Sign.DECIMAL_POINT : Sign.DECIMAL_COMMA, value);
            saw(Sign.FRACTION);
        } else {
            signs |= Sign.GROUPING_POINTS.bit | Sign.CODE.bit;
        }
        BigDecimal number = new BigDecimal(plain);
        signs |= Sign.NUMBER.bit | Sign.NOT_A_YEAR.bit;
        addDigits(number.precision() - number.scale(), number.scale());
        sawIf(plain.startsWith("-") || plain.matches(".*\\.\\d.*"), Sign.QUANTITY);
        sawIf(LONG_CODE.matcher(value).matches(), Sign.LONG_CODE);
        sawIf(CODE.matcher(value).matches(), Sign.CODE);
        sawIf(LEADING_ZERO.matcher(plain).matches(), Sign.LEADING_ZERO);
        sawIf(number.toBigInteger().bitLength() >= Long.SIZE, Sign.PAST_I64);
        sawIf(number.precision() > FLOAT_DIGITS && !isPrintOf(nearest, number), Sign.PAST_FP64);
        return true;
    }

    /** Whether the number is the float in its shortest digits, or rounded to as many as it has. */
    private static boolean isPrintOf(double nearest, BigDecimal number) {
        return new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(number) == 0
                || (number.scale() > 0
                        && new BigDecimal(nearest)
                                        .round(new MathContext(number.precision(), RoundingMode.HALF_EVEN))
                                        .compareTo(number)
                                == 0);
    }

    private boolean addMoment(String value, Spelling spelling) {
        if (value.indexOf(':') > 0 && value.indexOf(':') <= 2 && parse(value, Type.time(9)) instanceof LocalTime time) {
            saw(Sign.TIME);
            saw(value.matches("\\d:\\d\\d") ? Sign.CODE : Sign.QUANTITY);
            sawIf(time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0, Sign.NANOS);
            return true;
        }
        UnaryOperator<String> given = spelling.dates();
        if (given != null) {
            return addPlainMoment(given.apply(value));
        }
        String dayFirst = DateSpelling.plain(value, true);
        String monthFirst = DateSpelling.plain(value, false);
        String plain = dayFirst != null ? dayFirst : monthFirst;
        if (plain == null && DateSpelling.hasShortYear(value)) {
            saw(Sign.SHORT_YEAR, value);
            saw(value.contains(":") ? Sign.TIMESTAMP : Sign.DATE);
            return true;
        }
        if (!Objects.equals(dayFirst, monthFirst)) {
            saw(dayFirst == null ? Sign.MONTH_FIRST : monthFirst == null ? Sign.DAY_FIRST : Sign.EITHER_FIRST, value);
        }
        return addPlainMoment(plain == null ? value : plain);
    }

    private boolean addPlainMoment(String plain) {
        if (!(parse(plain, Type.timestampTz(9)) instanceof Instant moment)) {
            return false;
        }
        saw(plain.contains(":") ? Sign.TIMESTAMP : Sign.DATE);
        sawIf(plain.matches(".*:.*[Z+-].*"), Sign.OFFSET);
        sawIf(moment.get(ChronoField.NANO_OF_SECOND) % 1000 != 0, Sign.NANOS);
        sawIf(Math.abs(Duration.between(Instant.EPOCH, moment).toDays()) > NEAR_DAYS, Sign.FAR);
        // No engine's timestamps reach as far as six digits of a year.
        return plain.indexOf('-', 1) <= "+99999".length();
    }

    private static @Nullable Object parse(String text, Type type) {
        try {
            return Conversions.parse(text, type);
        } catch (IllegalArgumentException other) {
            return null;
        }
    }
}
