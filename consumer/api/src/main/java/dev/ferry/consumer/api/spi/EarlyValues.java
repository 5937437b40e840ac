package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The dates and timestamps that are off by days or minutes in a Parquet file of Spark's legacy calendar. */
public final class EarlyValues {
    public static final LocalDate FIRST_DAY = LocalDate.of(1582, 10, 15);
    public static final LocalDateTime FIRST_MOMENT = LocalDateTime.of(1900, 1, 1, 0, 0);

    private EarlyValues() {}

    public static String message(String column, String label) {
        return "column " + column + " of " + label
                + " has a date before 1582 or a timestamp before 1900 in Spark's legacy calendar;"
                + " have Spark 3.1 or later rewrite it in the mode CORRECTED";
    }

    public static FerryException refusal(String column, String label) {
        return FerryException.unsupported(message(column, label));
    }

    /** Whether a value, or a part of it, is early enough to be off. */
    public static boolean isEarly(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().anyMatch(EarlyValues::isEarly);
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().anyMatch(entry -> isEarly(entry.getKey()) || isEarly(entry.getValue()));
        } else if (value instanceof Instant instant) {
            return instant.isBefore(FIRST_MOMENT.toInstant(ZoneOffset.UTC));
        }
        return (value instanceof LocalDate day && day.isBefore(FIRST_DAY))
                || (value instanceof LocalDateTime time && time.isBefore(FIRST_MOMENT));
    }
}
