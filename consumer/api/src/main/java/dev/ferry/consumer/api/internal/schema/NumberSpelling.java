package dev.ferry.consumer.api.internal.schema;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with a decimal comma, or with their thousands grouped. */
public final class NumberSpelling {
    private static final Pattern POINT = pattern('.', ',');
    private static final Pattern COMMA = pattern(',', '.');

    private NumberSpelling() {}

    private static Pattern pattern(char mark, char group) {
        return Pattern.compile("(?=[+-]?[" + mark + "]?\\d)([+-]?(?:[1-9]\\d{0,2}([" + group
                + "'\u2019\\h])\\d{3}(?:\\2\\d{3})*+|\\d*))([" + mark + "]\\d*)?([eE][+-]?\\d{1,4})?");
    }

    /** The number in the plain spelling, or null if the text is none under this decimal mark. */
    public static @Nullable String plain(String text, char mark) {
        Matcher parts = (mark == '.' ? POINT : COMMA).matcher(text);
        if (!parts.matches()) {
            return null;
        }
        return (parts.group(2) == null ? parts.group(1) : parts.group(1).replace(parts.group(2), ""))
                + Objects.toString(parts.group(3), "").replace(',', '.')
                + Objects.toString(parts.group(4), "");
    }
}
