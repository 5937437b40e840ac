package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.schema.DatePattern;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.plans.FerryException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a table's delimited text. Whatever is null is found from the file, or has its default.
 *
 * <pre>{@code
 * Session.builder().text("sales", TextOptions.NONE.withDateFormat("d/M/yyyy").withNullText("NA"))
 * }</pre>
 *
 * @param headerLine the line of the header, from 1, or 0 for a file without one
 * @param quote empty where quotes are ordinary characters
 */
public record TextOptions(
        @Nullable String delimiter,
        @Nullable Integer headerLine,
        @Nullable String quote,
        @Nullable String nullText,
        @Nullable String dateFormat,
        @Nullable Character decimalMark,
        @Nullable Charset encoding) {
    public static final TextOptions NONE = new TextOptions(null, null, null, null, null, null, null);

    private static final int LAST_HEADER_LINE = 1000;

    public TextOptions {
        if (delimiter != null && !delimiter.matches("[^\r\n\0\"]|[\\p{ASCII}&&[^\r\n\0\"]]{2,4}")) {
            throw FerryException.usage(
                    "a delimiter is one character, or up to four ASCII ones, and no quote or line end");
        }
        if (headerLine != null && (headerLine < 0 || headerLine > LAST_HEADER_LINE)) {
            throw FerryException.usage("the header is on a line from 1 to " + LAST_HEADER_LINE + ", not " + headerLine);
        }
        if (quote != null && !quote.matches("[\"']?")) {
            throw FerryException.usage("the quote is \", ' or none, not " + quote);
        }
        if (decimalMark != null && decimalMark != ',' && decimalMark != '.') {
            throw FerryException.usage("the decimal mark is a comma or a point, not " + decimalMark);
        }
        if (nullText != null && nullText.matches("(?s).*[\r\n\0\"].*")) {
            throw FerryException.usage("the null text can have no quote and no line end");
        }
        if (dateFormat != null) {
            DatePattern.checkDateFormat(dateFormat);
        }
    }

    public TextOptions withDelimiter(String text) {
        return new TextOptions(text, headerLine, quote, nullText, dateFormat, decimalMark, encoding);
    }

    /** The header is on this line, from 1. */
    public TextOptions withHeaderAt(int line) {
        return new TextOptions(delimiter, line, quote, nullText, dateFormat, decimalMark, encoding);
    }

    /** The first line is a row, and columns bind by position. */
    public TextOptions withoutHeader() {
        return withHeaderAt(0);
    }

    /** A double quote, a single one, or the empty string where quotes are ordinary characters. */
    public TextOptions withQuote(String mark) {
        return new TextOptions(delimiter, headerLine, mark, nullText, dateFormat, decimalMark, encoding);
    }

    /** A field that is null unless it is quoted, as the empty one is. */
    public TextOptions withNullText(String text) {
        return new TextOptions(delimiter, headerLine, quote, text, dateFormat, decimalMark, encoding);
    }

    /** A pattern of {@link java.time.format.DateTimeFormatter}, such as {@code d/M/yyyy}, with English names. */
    public TextOptions withDateFormat(String pattern) {
        return new TextOptions(delimiter, headerLine, quote, nullText, pattern, decimalMark, encoding);
    }

    /** A comma or a point. The other one, a space or an apostrophe may then group the thousands. */
    public TextOptions withDecimalMark(char mark) {
        return new TextOptions(delimiter, headerLine, quote, nullText, dateFormat, mark, encoding);
    }

    public TextOptions withEncoding(Charset charset) {
        return new TextOptions(delimiter, headerLine, quote, nullText, dateFormat, decimalMark, charset);
    }

    TextSettings settings() {
        return new TextSettings(
                delimiter,
                headerLine,
                quote,
                nullText,
                dateFormat,
                decimalMark,
                encoding == null ? null : encoding.name());
    }

    /** These options, and the others where these say nothing. */
    public TextOptions or(TextOptions others) {
        return new TextOptions(
                delimiter != null ? delimiter : others.delimiter,
                headerLine != null ? headerLine : others.headerLine,
                quote != null ? quote : others.quote,
                nullText != null ? nullText : others.nullText,
                dateFormat != null ? dateFormat : others.dateFormat,
                decimalMark != null ? decimalMark : others.decimalMark,
                encoding != null ? encoding : others.encoding);
    }
}
