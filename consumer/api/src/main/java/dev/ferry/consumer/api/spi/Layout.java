package dev.ferry.consumer.api.spi;

import dev.ferry.plans.types.Schema;
import java.util.List;

/** How a file holds its rows. */
public sealed interface Layout {
    /** Columns bind by name. */
    record Parquet() implements Layout {}

    /**
     * An object on each line that is not blank. A key that a row lacks is null.
     *
     * @param sample the keys and types of the first rows, and of as many more as it took to find the read's columns
     */
    record JsonLines(Schema sample) implements Layout {
        public List<String> keys() {
            return sample.names();
        }
    }

    /**
     * Delimited text. Lines end in LF, CRLF or CR. Lines of only white space are skipped, and a row of another width is an error.
     * A field becomes a value as {@link Conversions#parse} says.
     *
     * @param quote empty where quotes are ordinary characters
     * @param escape what stands before a quote inside quotes; the quote itself where it is doubled
     * @param linesToSkip the lines before the first row, the header's and blank ones included
     * @param header the columns' names, or none
     * @param width the fields in each row
     * @param nullTexts the fields that are null, unless they are quoted
     * @param skipsEmptyRows whether a row in which every field is null is no row, as in a spreadsheet
     */
    record Delimited(
            String delimiter,
            String quote,
            String escape,
            long linesToSkip,
            List<String> header,
            int width,
            List<String> nullTexts,
            boolean skipsEmptyRows,
            Spelling spelling)
            implements Layout {
        public Delimited(
                String delimiter,
                String quote,
                String escape,
                long linesToSkip,
                List<String> header,
                int width,
                List<String> nullTexts,
                boolean skipsEmptyRows) {
            this(delimiter, quote, escape, linesToSkip, header, width, nullTexts, skipsEmptyRows, Spelling.PLAIN);
        }

        /** Whether Ferry found this layout in the file, as opposed to a plan declaring it. */
        public boolean wasDetected() {
            return skipsEmptyRows || !header.isEmpty();
        }
    }

    /**
     * How delimited text spells its characters and values. {@code TextRows} reads them all, and an engine with a reader
     * of its own takes a {@code PlainCopy} of any but the plain one.
     *
     * @param dateFormat empty for none
     * @param decimalMark empty for a point, and no grouping
     * @param spaced whether the white space around a field is no part of it
     */
    record Spelling(String encoding, String dateFormat, String decimalMark, boolean spaced) {
        public static final Spelling PLAIN = new Spelling("UTF-8", "", "", false);

        public Spelling withSpaced(boolean value) {
            return new Spelling(encoding, dateFormat, decimalMark, value);
        }
    }
}
