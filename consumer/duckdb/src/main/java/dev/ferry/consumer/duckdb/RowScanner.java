package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the bytes of delimited rows for a {@link TextSurvey}. It makes no values, and gives up on anything odd. */
final class RowScanner {
    private static final int FIRST_BUFFER_BYTES = 1 << 18;
    private static final int LONGEST_ROW_BYTES = 1 << 22;
    private static final int NO_QUOTE = 256;
    private static final int INCOMPLETE = -1;

    private final byte delimiter;
    private final int quote;
    private final boolean emptyIsNull;
    private final boolean backslashNIsNull;
    /** Null for text, and for a field that has had a value that is not plain. */
    private final @Nullable PlainValues[] plain;

    /** Where a line feed was added after a last line that has none. */
    private int unended = -1;

    private boolean odd;

    private boolean nulls;
    private boolean emptyRows;
    private boolean quotedLineEnd;
    private boolean bareEnds;
    private boolean crlfEnds;

    RowScanner(Layout.Delimited layout, List<@Nullable Type> types) {
        delimiter = (byte) layout.delimiter().charAt(0);
        quote = layout.quote().isEmpty() ? NO_QUOTE : layout.quote().charAt(0);
        emptyIsNull = layout.nullTexts().contains("");
        backslashNIsNull = layout.nullTexts().contains("\\N");
        plain = new PlainValues[types.size()];
        for (int i = 0; i < plain.length; i++) {
            Type type = types.get(i);
            plain[i] = type == null ? null : PlainValues.of(type);
        }
    }

    boolean isRegular() {
        return !odd && !(bareEnds && crlfEnds);
    }

    boolean isClean(List<@Nullable Type> types) {
        return isRegular()
                && !nulls
                && IntStream.range(0, plain.length).allMatch(i -> types.get(i) == null || plain[i] != null);
    }

    boolean sawQuotedLineEnd() {
        return quotedLineEnd;
    }

    void include(RowScanner other) {
        odd |= other.odd;

        emptyRows |= other.emptyRows;
        bareEnds |= other.bareEnds;
        crlfEnds |= other.crlfEnds;
        for (int i = 0; i < plain.length; i++) {
            plain[i] = other.plain[i] == null ? null : plain[i];
        }
    }

    TextSurvey survey() {
        boolean regular = isRegular();
        return new TextSurvey(
                regular,
                emptyRows || !regular,
                Stream.of(plain).map(values -> regular && values != null).toList());
    }

    /** Skips some lines, and scans the rows that start no later than {@code lastStart} bytes into the stream. */
    void scan(InputStream in, long linesToSkip, long lastStart) throws IOException {
        byte[] bytes = new byte[FIRST_BUFFER_BYTES];
        long offset = 0;
        long skipping = linesToSkip;
        int length = 0;
        while (!odd) {
            length += in.readNBytes(bytes, length, bytes.length - length);
            boolean last = length < bytes.length;
            if (last && length > 0 && bytes[length - 1] != '\n') {
                unended = length;
                bytes[length++] = '\n';
            }
            int end = length;
            while (end > 0 && bytes[end - 1] != '\n') {
                end--;
            }
            int start = 0;
            while (start < end && !odd) {
                if (skipping == 0 && offset + start > lastStart) {
                    return;
                }
                int next = skipping > 0 ? skipLine(bytes, start) : row(bytes, start, end);
                if (next == INCOMPLETE) {
                    break;
                }
                skipping -= skipping > 0 ? 1 : 0;
                start = next;
            }
            if (last) {
                odd |= start < length;
                return;
            }
            offset += start;
            length -= start;
            odd |= length >= LONGEST_ROW_BYTES;
            bytes = start == 0 ? Arrays.copyOf(bytes, 2 * bytes.length) : bytes;
            System.arraycopy(bytes, start, bytes, 0, length);
        }
    }

    private int skipLine(byte[] bytes, int start) {
        int at = start;
        while (bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        // A part may start between the two bytes of a line end.
        return at == start && bytes[at] == '\n' ? at + 1 : lineEnd(bytes, at);
    }

    /** Gives the start of the next row. The byte before {@code end} is a line feed. */
    private int row(byte[] bytes, int start, int end) {
        int at = start;
        boolean empty = true;
        for (int field = 0; ; field++) {
            int from = at;
            boolean quoted = bytes[at] == quote;
            if (quoted) {
                at = afterQuoted(bytes, at, end);
                if (at == INCOMPLETE) {
                    return INCOMPLETE;
                }
            } else {
                // DuckDB takes such a quote to open a value.
                odd |= bytes[at] == ' ' && bytes[at + 1] == quote;
                for (byte b = bytes[at]; b != delimiter && b != '\n' && b != '\r'; b = bytes[at]) {
                    at++;
                }
            }
            boolean isNull = at == from
                    ? emptyIsNull
                    : backslashNIsNull && at - from == 2 && bytes[from] == '\\' && bytes[from + 1] == 'N';
            empty &= isNull;
            nulls |= isNull;
            PlainValues values = plain[field];
            if (values != null
                    && !isNull
                    && !(quoted ? values.has(bytes, from + 1, at - 1) : values.has(bytes, from, at))) {
                plain[field] = null;
            }
            boolean lastField = field == plain.length - 1;
            if (bytes[at] != delimiter || lastField) {
                boolean blankLine = at == start;
                odd |= !lastField && !blankLine;
                emptyRows |= empty && lastField;
                return lineEnd(bytes, at);
            }
            at++;
        }
    }

    private int afterQuoted(byte[] bytes, int opening, int end) {
        for (int at = opening + 1; at < end; at++) {
            if (bytes[at] == '\n') {
                quotedLineEnd = true;
            } else if (bytes[at] == quote) {
                if (bytes[at + 1] != quote) {
                    return at + 1;
                }
                at++;
            }
        }
        return INCOMPLETE;
    }

    private int lineEnd(byte[] bytes, int at) {
        if (bytes[at] == '\r' && bytes[at + 1] == '\n') {
            crlfEnds = true;
            return at + 2;
        }
        bareEnds |= at != unended;
        odd |= bytes[at] != '\n';
        return at + 1;
    }
}
