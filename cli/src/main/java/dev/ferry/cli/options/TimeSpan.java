package dev.ferry.cli.options;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** A time such as {@code 90}, {@code 1.5s}, {@code 500ms}, {@code 5m} or {@code 2h}. A bare number is seconds. */
final class TimeSpan implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        Matcher time =
                Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) ?(ms|s|m|min|h|)").matcher(text);
        if (!time.matches()) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not a time, such as 90, 500ms, 5m or 2h");
        }
        long unitMillis =
                switch (time.group(2)) {
                    case "ms" -> 1;
                    case "m", "min" -> 60_000;
                    case "h" -> 3_600_000;
                    default -> 1000;
                };
        return Duration.ofMillis(Math.round(Double.parseDouble(time.group(1)) * unitMillis));
    }
}
