package dev.ferry.consumer.api.internal.schema;

import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is known in advance of how values are written.
 *
 * @param dates turns a date into the plain spelling; null where the values are to tell how they are written
 * @param decimalMark null where the values are to tell it
 * @param inBytes whether each character that is handed over stands for a byte of UTF-8
 */
public record Spelling(
        @Nullable UnaryOperator<String> dates, @Nullable Character decimalMark, boolean inBytes) {
    /** Only ISO dates, and numbers with a point. */
    public static final Spelling PLAIN = new Spelling(UnaryOperator.identity(), '.', false);

    public static final Spelling UNKNOWN = new Spelling(null, null, false);

    public String text(char[] text, int from, int to) {
        String value = new String(text, from, to - from);
        return inBytes ? new String(value.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8) : value;
    }
}
