package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.internal.schema.DatePattern;
import dev.ferry.consumer.api.internal.schema.Spelling;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the user says about a table's text, as {@code TextOptions} describes it. Whatever is null is found. */
public record TextSettings(
        @Nullable String delimiter,
        @Nullable Integer headerLine,
        @Nullable String quote,
        @Nullable String nullText,
        @Nullable String dateFormat,
        @Nullable Character decimalMark,
        @Nullable String encoding)
        implements Serializable {
    /** How databases' dumps write null, and Ferry the first field of a row of nulls. */
    public static final String NULL_MARK = "\\N";

    /** Numbers in JSON always have a point. */
    Spelling spelling(boolean json, boolean inBytes) {
        return new Spelling(
                dateFormat == null ? null : DatePattern.of(dateFormat), json ? (Character) '.' : decimalMark, inBytes);
    }
}
