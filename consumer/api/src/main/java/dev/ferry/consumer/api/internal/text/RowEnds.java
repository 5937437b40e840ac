package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.TextLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the last end of a row among bytes that start with a row. A line break inside quotes is none. */
final class RowEnds {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private final byte[] bytes;
    private final ByteBuffer words;
    private final int length;
    private final TextLayout.@Nullable Delimited layout;
    private boolean blankAfterQuote;

    /** JSON Lines has no layout. */
    RowEnds(byte[] bytes, int length, TextLayout.@Nullable Delimited layout) {
        this.bytes = bytes;
        this.words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.length = length;
        this.layout = layout;
    }

    TextLayout.@Nullable Delimited layout() {
        return layout;
    }

    boolean hasQuote() {
        return layout != null
                && !layout.quote().isEmpty()
                && find(layout.quote().charAt(0), 0) < length;
    }

    boolean sawBlankAfterQuote() {
        return blankAfterQuote;
    }

    /** The offset after it, or 0 if there is none. */
    int last() {
        int end = 0;
        int unquoted = 0;
        if (layout != null && !layout.quote().isEmpty()) {
            char quote = layout.quote().charAt(0);
            byte[] delimiter = layout.delimiter().getBytes(StandardCharsets.UTF_8);
            for (int at = find(quote, 0); at < length; at = find(quote, at + 1)) {
                if (startsField(at, delimiter, layout.spaced())) {
                    end = Math.max(end, afterLastBreak(unquoted, at));
                    at = closing(at, quote, layout.escape().charAt(0));
                    unquoted = at + 1;
                    blankAfterQuote |= unquoted < length && isBlank(bytes[unquoted]) && bytes[unquoted] != delimiter[0];
                }
            }
        }
        // A line feed may still follow a carriage return.
        return Math.max(end, afterLastBreak(unquoted, length > 0 && bytes[length - 1] == '\r' ? length - 1 : length));
    }

    private boolean startsField(int quote, byte[] delimiter, boolean spaced) {
        int at = quote;
        while (spaced && at > 0 && isBlank(bytes[at - 1])) {
            at--;
        }
        return at == 0
                || isBreak(bytes[at - 1])
                || (at >= delimiter.length
                        && Arrays.equals(bytes, at - delimiter.length, at, delimiter, 0, delimiter.length));
    }

    private int closing(int opening, char quote, char escape) {
        for (int at = find(quote, opening + 1); at < length; at = find(quote, at + 1)) {
            int escapes = 0;
            while (escape != quote && bytes[at - 1 - escapes] == escape) {
                escapes++;
            }
            if (escapes % 2 == 0 && (at + 1 == length || bytes[at + 1] != quote)) {
                return at;
            }
            at += 1 - escapes % 2;
        }
        return length;
    }

    private int afterLastBreak(int from, int to) {
        int at = to;
        while (at > from && !isBreak(bytes[at - 1])) {
            at--;
        }
        return at > from ? at : 0;
    }

    /** Looks at eight bytes at a time, since all threads wait for it. Gives the length if there is none. */
    private int find(char ascii, int from) {
        int at = from;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            long word = words.getLong(at) ^ (ascii * ONES);
            long zeros = (word - ONES) & ~word & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        while (at < length && bytes[at] != ascii) {
            at++;
        }
        return at;
    }

    private static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t';
    }
}
