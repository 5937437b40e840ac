package dev.ferry.consumer.api.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class Utf8Test {
    private static final int[] EDGES = {
        0, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4,
        0xF5
    };

    /** Every four bytes from the edges of the ranges, at a place that moves across the blocks. */
    @Test
    void agreesWithJavasDecoder() {
        for (int n = 0; n < EDGES.length * EDGES.length * EDGES.length * EDGES.length; n++) {
            byte[] bytes = new byte[n % 301 + 4 + n % 37];
            for (int i = 0, rest = n; i < 4; i++, rest /= EDGES.length) {
                bytes[n % 301 + i] = (byte) EDGES[rest % EDGES.length];
            }
            boolean valid =
                    Arrays.equals(new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8), bytes);
            assertThat(Utf8.isValid(bytes, bytes.length)).as("case %d", n).isEqualTo(valid);
        }
    }
}
