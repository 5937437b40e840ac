package dev.ferry.consumer.api.internal.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Checks that bytes are UTF-8. Java's decoder branches on each character, and where accents are frequent that takes
 * longer than all the rest of reading a file. Here a byte costs one shift.
 */
final class Utf8 {
    private static final int BLOCK = 4 * Long.BYTES;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** For each byte, six bits for each state, which hold the state that follows. The state of an error is 0. */
    private static final long[] NEXT = new long[256];

    private static final int WHOLE = 6;
    private static final int LACKS_1 = 12;
    private static final int LACKS_2 = 18;
    private static final int LACKS_3 = 24;
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;

    // The ranges of RFC 3629.
    static {
        step(WHOLE, 0x00, 0x7F, WHOLE);
        step(WHOLE, 0xC2, 0xDF, LACKS_1);
        step(WHOLE, 0xE0, 0xE0, AFTER_E0);
        step(WHOLE, 0xE1, 0xEC, LACKS_2);
        step(WHOLE, 0xED, 0xED, AFTER_ED);
        step(WHOLE, 0xEE, 0xEF, LACKS_2);
        step(WHOLE, 0xF0, 0xF0, AFTER_F0);
        step(WHOLE, 0xF1, 0xF3, LACKS_3);
        step(WHOLE, 0xF4, 0xF4, AFTER_F4);
        step(LACKS_1, 0x80, 0xBF, WHOLE);
        step(LACKS_2, 0x80, 0xBF, LACKS_1);
        step(LACKS_3, 0x80, 0xBF, LACKS_2);
        step(AFTER_E0, 0xA0, 0xBF, LACKS_1);
        step(AFTER_ED, 0x80, 0x9F, LACKS_1);
        step(AFTER_F0, 0x90, 0xBF, LACKS_2);
        step(AFTER_F4, 0x80, 0x8F, LACKS_2);
    }

    private Utf8() {}

    private static void step(int from, int first, int last, int to) {
        for (int b = first; b <= last; b++) {
            NEXT[b] |= (long) to << from;
        }
    }

    static boolean isValid(byte[] bytes, int length) {
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        long state = WHOLE;
        for (int block = 0; block < length; block += BLOCK) {
            if (block + BLOCK <= length
                    && ((words.getLong(block)
                                            | words.getLong(block + 8)
                                            | words.getLong(block + 16)
                                            | words.getLong(block + 24))
                                    & HIGH_BITS)
                            == 0) {
                state = NEXT[0] >>> state;
                continue;
            }
            // After one such block the next ones are likely to be like it.
            int end = Math.min(length, block + 8 * BLOCK);
            for (int at = block; at < end; at++) {
                state = NEXT[bytes[at] & 0xFF] >>> state;
            }
            block += 7 * BLOCK;
        }
        return (state & 63) == WHOLE;
    }

    /** The text's bytes, a character for each. */
    static String asBytes(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }
}
