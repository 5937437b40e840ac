package dev.ferry.producer;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import org.jspecify.annotations.Nullable;

/** The layout of delimited text. Its columns are taken by position, unless a header has all their names. */
public final class Csv {
    /** Commas, double quotes and one header line. An empty value is null. */
    public static final Csv DEFAULT = new Csv(",", "\"", 1, "");

    private final Source.Text format;

    private Csv(String delimiter, String quote, long linesToSkip, @Nullable String nullText) {
        this.format = new Source.Text(delimiter, quote, "", linesToSkip, nullText);
    }

    public Csv delimiter(char delimiter) {
        return new Csv(String.valueOf(delimiter), format.quote(), format.linesToSkip(), format.nullText());
    }

    /** A quotation mark is a character like any other. */
    public Csv unquoted() {
        return new Csv(format.delimiter(), "", format.linesToSkip(), format.nullText());
    }

    /** How many lines stand above the data, the header included: 0 for a file without one. */
    public Csv headerLines(int lines) {
        if (lines < 0) {
            throw FerryException.invalid("the number of header lines cannot be negative, but is " + lines);
        }
        return new Csv(format.delimiter(), format.quote(), lines, format.nullText());
    }

    public Csv nullText(String text) {
        return new Csv(format.delimiter(), format.quote(), format.linesToSkip(), text);
    }

    Source.Text format() {
        return format;
    }
}
