package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.internal.schema.Members;
import dev.ferry.consumer.api.spi.TextLayout;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text file and how it holds its rows.
 *
 * @param delimited null for JSON
 * @param names of the fields of delimited text
 * @param quotesInDoubt whether only all rows of the table can tell if its quotes are ordinary characters
 * @param byLines whether JSON has an object on each line, and so can be cut between lines
 */
public record TextFile(
        TextBytes bytes,
        TextLayout.@Nullable Delimited delimited,
        List<String> names,
        boolean quotesInDoubt,
        boolean byLines)
        implements Serializable {
    private static final int FIRST_ROWS = 1000;

    /** An array of objects, or objects one after another. */
    public static TextFile json(TextBytes bytes, boolean namedAsLines) {
        return new TextFile(bytes, null, List.of(), false, namedAsLines && !startsAnArray(bytes));
    }

    public static boolean startsAnArray(TextBytes bytes) {
        try (InputStream text = bytes.open()) {
            int first = text.read();
            while (Character.isWhitespace(first)) {
                first = text.read();
            }
            return first == '[';
        } catch (IOException e) {
            throw bytes.unreadable(e);
        }
    }

    public boolean isJson() {
        return delimited == null;
    }

    /** The fields of delimited text, or the keys of the first rows of JSON, to which later rows may add. */
    public List<String> firstNames() {
        return isJson()
                ? Survey.ofFirst(this, FIRST_ROWS).keys().columns().stream()
                        .map(Members.Column::name)
                        .toList()
                : names;
    }

    public boolean isOneObject() {
        return isJson() && !startsAnArray(bytes) && Survey.ofFirst(this, 2).rows() == 1;
    }
}
