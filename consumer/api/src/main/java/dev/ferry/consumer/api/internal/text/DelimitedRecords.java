package dev.ferry.consumer.api.internal.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Rows of delimited text: which fields are null, which rows are none, and which are malformed. The parser
 * and the sinks get a character for each byte, which spares decoding the text and encoding it again. */
final class DelimitedRecords extends FieldHandler implements Records {
    private static final char[] NULL_MARK = TextSettings.NULL_MARK.toCharArray();

    private final Chunks.Chunk chunk;
    private final TextLayout.Delimited layout;
    private final @Nullable FieldSink[] sinks;
    private final char[][] nullTexts;
    private final boolean emptyIsNull;
    private final boolean spaced;

    /** By a field's first byte, whether it may be null or blank, or have to be trimmed. */
    private final boolean[] needsALook = new boolean[256];

    private final Iterator<FieldHandler> parsed;
    private int row;
    private int fields;
    private int empty;
    private boolean startsBlank;
    private boolean startsWithNullMark;
    private long line;

    /** It waits for the row's end, since a field in the wrong place is better called that. */
    private @Nullable RuntimeException failure;

    /** There is a sink, or null, for each field of a row. */
    DelimitedRecords(Chunks.Chunk chunk, @Nullable FieldSink[] sinks) {
        this.chunk = chunk;
        this.layout = Objects.requireNonNull(chunk.layout());
        this.sinks = sinks;
        spaced = layout.spaced();
        emptyIsNull = layout.nullTexts().contains("");
        nullTexts = layout.nullTexts().stream()
                .filter(text -> !text.isEmpty())
                .map(text -> Utf8.asBytes(text).toCharArray())
                .toArray(char[][]::new);
        Arrays.fill(needsALook, spaced);
        needsALook[' '] = needsALook['\t'] = needsALook[NULL_MARK[0]] = true;
        for (char[] nullText : nullTexts) {
            needsALook[nullText[0]] = true;
        }
        parsed = parse(text(), Utf8.asBytes(layout.delimiter()), layout.quote(), layout.spaced());
    }

    /** The parser knows no escape but a doubled quote, and no space after a closing one. */
    private Reader text() {
        if (!Utf8.isValid(chunk.buffer(), chunk.length())) {
            throw chunk.file().bytes().unreadable(new CharacterCodingException());
        }
        Reader text = new InputStreamReader(chunk.bytes(), StandardCharsets.ISO_8859_1);
        String quote = layout.quote();
        String escape = layout.escape();
        if (escape.equals(quote) && (!chunk.blankAfterQuote() || layout.spaced())) {
            return text;
        }
        String q = Pattern.quote(quote);
        String e = Pattern.quote(escape);
        String edge = "[\r\n]|" + Pattern.quote(Utf8.asBytes(layout.delimiter()));
        Pattern escaped = Pattern.compile(escape.equals(quote) ? "(?!)()" : e + "(" + q + "|" + e + ")");
        try {
            return new StringReader(Pattern.compile("(?s)(?<=^|" + edge + ")" + q + "((?:[^" + q + e + "]++|" + q + q
                            + (escape.equals(quote) ? "" : "|" + e + ".") + ")*+)" + q + "[ \t]*?(?=\\z|" + edge + ")")
                    .matcher(IOUtils.toString(text))
                    .replaceAll(field -> Matcher.quoteReplacement(quote
                            + escaped.matcher(field.group(1))
                                    .replaceAll(one -> one.group(1).equals(quote) ? "$1$1" : "$1")
                            + quote)));
        } catch (IOException unreadable) {
            throw chunk.file().bytes().unreadable(unreadable);
        }
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        line = startingLineNumber;
        fields = 0;
        empty = 0;
        startsBlank = false;
        startsWithNullMark = false;
    }

    @Override
    protected void addField(char[] text, int offset, int length, boolean quoted) {
        int index = fields++;
        FieldSink sink = index < sinks.length ? sinks[index] : null;
        if (length == 0 || needsALook[text[offset] & 0xFF]) {
            addOddField(index, sink, text, offset, offset + length, quoted);
        } else if (sink != null) {
            try {
                sink.value(row, text, offset, offset + length, quoted);
            } catch (Misfit | FerryException e) {
                failure = failure == null ? e : failure;
            }
        }
    }

    private void addOddField(int index, @Nullable FieldSink sink, char[] text, int start, int end, boolean quoted) {
        int from = start;
        int to = end;
        if (spaced && !quoted) {
            from = afterBlanks(text, from, to);
            while (to > from && text[to - 1] <= ' ') {
                to--;
            }
        }
        empty += quoted || from < to ? 0 : 1;
        if (index == 0) {
            startsBlank = afterBlanks(text, from, to) == to;
            startsWithNullMark = !quoted && is(NULL_MARK, text, from, to);
        }
        if (sink != null && (index > 0 || !startsWithNullMark)) {
            give(sink, text, from, to, quoted);
        }
    }

    private void give(FieldSink sink, char[] text, int from, int to, boolean quoted) {
        try {
            if (!quoted && isNull(text, from, to)) {
                sink.none(row);
            } else {
                sink.value(row, text, from, to, quoted);
            }
        } catch (Misfit | FerryException e) {
            failure = failure == null ? e : failure;
        }
    }

    private static int afterBlanks(char[] text, int from, int to) {
        int at = from;
        while (at < to && (text[at] == ' ' || text[at] == '\t')) {
            at++;
        }
        return at;
    }

    private boolean isNull(char[] text, int from, int to) {
        for (char[] nullText : nullTexts) {
            if (is(nullText, text, from, to)) {
                return true;
            }
        }
        return from == to && emptyIsNull;
    }

    private static boolean is(char[] word, char[] text, int from, int to) {
        return Arrays.equals(text, from, to, word, 0, word.length);
    }

    @Override
    public boolean next(int batchRow) {
        row = batchRow;
        while (advance()) {
            boolean isNoRow =
                    sinks.length != 1 && ((fields == 1 && startsBlank) || (empty == fields && layout.skipsEmptyRows()));
            if (!isNoRow) {
                finishRow();
                return true;
            }
            failure = null;
        }
        return false;
    }

    private void finishRow() {
        if (fields != sinks.length) {
            throw chunk.file()
                    .bytes()
                    .malformed(
                            line(),
                            "the row has " + fields + (fields == 1 ? " field" : " fields") + " where " + sinks.length
                                    + (sinks.length == 1 ? " is" : " are") + " expected");
        }
        FieldSink first = sinks[0];
        if (startsWithNullMark && first != null) {
            // That is how Ferry writes a row of nulls, whatever else is said to be null.
            if (empty == fields - 1 && fields > 1 && emptyIsNull) {
                first.none(row);
            } else {
                give(first, NULL_MARK, 0, NULL_MARK.length, false);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private boolean advance() {
        try {
            return parsed.hasNext() && parsed.next() != null;
        } catch (UncheckedIOException e) {
            throw chunk.file().bytes().unreadable(Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            if (e.getCause() != null) {
                throw FerryException.internal("a field could not be read: " + e.getCause(), e);
            }
            throw chunk.file()
                    .bytes()
                    .malformed(
                            line(),
                            "a quoted value is not closed, or text follows its closing quote"
                                    + (layout.skipsEmptyRows()
                                            ? "; if quotes are ordinary characters here, give --quote none"
                                            : ""));
        }
    }

    @Override
    public long line() {
        return chunk.line(line);
    }
}
