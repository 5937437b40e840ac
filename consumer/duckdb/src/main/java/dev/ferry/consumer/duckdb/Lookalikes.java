package dev.ferry.consumer.duckdb;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Finds the pairs of bytes without which DuckDB's reader misreads no text and no float: it takes {@code +-2}, {@code 1_2}
 * and {@code nan(2)} for numbers, and a quote after a space for an opening one. Since this knows nothing of rows, it is
 * many times faster than a {@link RowScanner}.
 */
final class Lookalikes {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private Lookalikes() {}

    /** Whether such a pair starts in the first so many bytes. The quote is one of {@code "'}, or else is not sought. */
    static boolean occurIn(InputStream in, long length, String quote) throws IOException {
        int quoteByte = quote.isEmpty() ? Integer.MAX_VALUE : quote.charAt(0);
        // The block has the last byte of the one before in front of it, and zeros behind it.
        byte[] bytes = new byte[1 + BUFFER_BYTES + Long.BYTES];
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        for (long done = 0; done <= length; done += BUFFER_BYTES) {
            int end = 1 + in.readNBytes(bytes, 1, BUFFER_BYTES);
            Arrays.fill(bytes, end, end + Long.BYTES, (byte) 0);
            if (occurIn(words, end, quoteByte)) {
                return true;
            }
            if (end <= BUFFER_BYTES) {
                break;
            }
            bytes[0] = bytes[BUFFER_BYTES];
        }
        return false;
    }

    private static boolean occurIn(ByteBuffer words, int end, int quote) {
        for (int at = 0; at < end; at += Long.BYTES) {
            if (mayHavePart(words.getLong(at))) {
                for (int i = at; i < Math.min(end, at + Long.BYTES); i++) {
                    byte before = i == 0 ? 0 : words.get(i - 1);
                    if (isPair(before, words.get(i), quote) || isPair(words.get(i), words.get(i + 1), quote)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Whether one of eight bytes is an underscore, or from {@code "} to {@code +}, as a byte of each pair is. */
    private static boolean mayHavePart(long word) {
        long low = word & ~HIGH_BITS;
        long inRange = (low + (0x80 - '"') * ONES) & ~(low + (0x7f - '+') * ONES);
        long underscore = ~((low ^ ('_' * ONES)) + 0x7f * ONES);
        return ((inRange | underscore) & ~word & HIGH_BITS) != 0;
    }

    private static boolean isPair(byte first, byte second, int quote) {
        return switch (first) {
            case '+' -> second == '-';
            case ' ' -> second == quote;
            case 'n', 'N' -> second == '(';
            default -> second == '_' && first >= '0' && first <= '9';
        };
    }
}
