package dev.ferry.consumer.calcite.internal.function;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** Text as code points. */
final class Text {
    private static final int LAST_ASCII = 127;

    private Text() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The code points from one index, counted from 0, to before another. Indexes outside the text are moved to its ends. */
    static String slice(String text, long from, long to) {
        int length = length(text);
        int start = (int) Math.max(0, Math.min(from, length));
        int end = (int) Math.max(start, Math.min(to, length));
        if (length == text.length()) {
            return text.substring(start, end);
        }
        int first = text.offsetByCodePoints(0, start);
        return text.substring(first, text.offsetByCodePoints(first, end - start));
    }

    static String join(Site site, String separator, List<String> parts) {
        long length = (long) separator.length() * Math.max(0, parts.size() - 1);
        for (String part : parts) {
            length += part.length();
        }
        GrowingList.requireRoom(site, length);
        return String.join(separator, parts);
    }

    /** Changes each code point to one other, so lengths and positions stay. */
    static String map(String text, boolean asciiOnly, IntUnaryOperator change) {
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints()
                .forEach(point ->
                        result.appendCodePoint(asciiOnly && point > LAST_ASCII ? point : change.applyAsInt(point)));
        return result.toString();
    }

    /** Makes equal what the call's case sensitivity does not tell apart. */
    static UnaryOperator<String> folding(Site site) {
        boolean asciiOnly = site.is(Option.CASE, "CASE_INSENSITIVE_ASCII");
        return site.is(Option.CASE, "CASE_SENSITIVE")
                ? text -> text
                : text -> map(text, asciiOnly, Character::toLowerCase);
    }
}
