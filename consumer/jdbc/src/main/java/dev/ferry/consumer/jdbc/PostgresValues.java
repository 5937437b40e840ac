package dev.ferry.consumer.jdbc;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the text of values, as PostgreSQL writes it in UTC and in ISO styles. What cannot be held exactly throws. */
final class PostgresValues {
    /** Microseconds since 1970 fill a long in the year after this, which is before PostgreSQL's last. */
    private static final int LAST_YEAR = 294_246;

    private PostgresValues() {}

    static @Nullable Object read(String text, PostgresType stored, Type wanted) {
        if (wanted.is(Kind.LIST)) {
            return new ArrayText(text, stored).list(wanted);
        }
        Type type = stored.type();
        if (type.is(Kind.DECIMAL)) {
            // The plan's type may hold more than the column's decimal does, such as NaN.
            return wanted.is(Kind.DECIMAL) ? decimal(text, wanted) : Conversions.parse(text, wanted);
        }
        Object value =
                switch (type.kind()) {
                    case BOOLEAN -> (Object) text.startsWith("t");
                    case I16 -> (Object) Short.valueOf(text);
                    case I32 -> (Object) Integer.valueOf(text);
                    case I64 -> (Object) Long.valueOf(text);
                    case FP32 -> (Object) Float.valueOf(text);
                    case FP64 -> (Object) Double.valueOf(text);
                    case STRING -> stored.name().equals("bpchar") ? Stored.unpadded(text) : text;
                    case BINARY -> ByteString.copyFrom(HexFormat.of().parseHex(text, "\\x".length(), text.length()));
                    case DATE -> date(text);
                    case TIME -> time(text, 0);
                    case TIMESTAMP -> timestamp(text);
                    case TIMESTAMP_TZ -> timestamp(text).toInstant(ZoneOffset.UTC);
                    default -> Conversions.parse(text, type);
                };
        return Conversions.convert(value, type, wanted);
    }

    private static BigDecimal decimal(String text, Type type) {
        BigDecimal number = new BigDecimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
        require(Values.fits(number, type));
        return number;
    }

    /** There is no year 0 there, so 1 BC is ISO's year 0. */
    private static LocalDate date(String text) {
        require(!text.endsWith("infinity"));
        int dash = text.indexOf('-');
        int year = Integer.parseInt(text, 0, dash, 10);
        return LocalDate.of(
                text.endsWith("BC") ? 1 - year : year, twoDigits(text, dash + 1), twoDigits(text, dash + 4));
    }

    private static LocalDateTime timestamp(String text) {
        LocalDate day = date(text);
        require(day.getYear() <= LAST_YEAR);
        return day.atTime(time(text, text.indexOf(' ') + 1));
    }

    private static LocalTime time(String text, int start) {
        int nanos = 0;
        int at = start + "00:00:00".length();
        if (text.startsWith(".", at)) {
            for (int unit = 100_000_000; ++at < text.length() && Character.isDigit(text.charAt(at)); unit /= 10) {
                nanos += unit * (text.charAt(at) - '0');
            }
        }
        // A function that a view calls could have changed the zone.
        require(text.indexOf(':', at) < 0
                && (at == text.length() || text.startsWith("+00", at) || text.startsWith(" BC", at)));
        return LocalTime.of(twoDigits(text, start), twoDigits(text, start + 3), twoDigits(text, start + 6), nanos);
    }

    private static int twoDigits(String text, int start) {
        return Integer.parseInt(text, start, start + 2, 10);
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }

    /** Such as <code>{{1,NULL},{"a b",2}}</code>. One whose indexes do not start at 1 has them first, and is refused. */
    private static final class ArrayText {
        private final String text;
        private final PostgresType stored;
        private int at;

        ArrayText(String text, PostgresType stored) {
            this.text = text;
            this.stored = stored;
        }

        List<@Nullable Object> list(Type wanted) {
            require(wanted.is(Kind.LIST) && take('{'));
            List<@Nullable Object> items = new ArrayList<>();
            while (!take('}')) {
                require(items.isEmpty() || take(','));
                items.add(item(wanted.child(0)));
            }
            return items;
        }

        private @Nullable Object item(Type wanted) {
            if (text.startsWith("{", at)) {
                return list(wanted);
            }
            boolean quoted = take('"');
            StringBuilder item = new StringBuilder();
            while (quoted ? !take('"') : !text.startsWith(",", at) && !text.startsWith("}", at)) {
                take('\\');
                require(at < text.length());
                item.append(text.charAt(at++));
            }
            return !quoted && "NULL".contentEquals(item) ? null : read(item.toString(), stored, wanted);
        }

        private boolean take(char expected) {
            boolean found = at < text.length() && text.charAt(at) == expected;
            at += found ? 1 : 0;
            return found;
        }
    }
}
