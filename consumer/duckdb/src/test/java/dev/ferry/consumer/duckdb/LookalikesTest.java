package dev.ferry.consumer.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookalikesTest {
    @ParameterizedTest
    @ValueSource(strings = {"+-", " \"", "7_", "n(", "N("})
    void findsAPairAcrossWordsBlocksAndTheEndOfAPart(String pair) throws IOException {
        for (int start : new int[] {0, 65_520}) {
            for (int at = start; at < start + 24; at++) {
                assertThat(occur("x".repeat(at) + pair, at + 1)).as("at %d", at).isTrue();
            }
        }
    }

    @Test
    void passesOrdinaryText() throws IOException {
        assertThat(occur("St. John's (NL);-1.5\n\"a_b\";1e+5\nİzmir;+2\n".repeat(5000), Long.MAX_VALUE))
                .isFalse();
    }

    private static boolean occur(String text, long length) throws IOException {
        return Lookalikes.occurIn(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), length, "\"");
    }
}
