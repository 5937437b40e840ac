package dev.ferry.cli.options;

import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.TextOptions;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that say how delimited text is written. Each is for one table if TABLE= starts it, or else for all. */
final class TextFileOptions {
    private static final String NONE = "none";

    @Option(names = "--delimiter", paramLabel = "[TABLE=]TEXT", description = "What separates fields; tab for a tab.")
    List<String> delimiters = new ArrayList<>();

    @Option(
            names = "--header",
            paramLabel = "[TABLE=]LINE",
            description = "The header's line, or none to bind columns by position.")
    List<String> headers = new ArrayList<>();

    @Option(names = "--quote", paramLabel = "[TABLE=]MARK", description = "What encloses values: \", ' or none.")
    List<String> quotes = new ArrayList<>();

    @Option(names = "--null-text", paramLabel = "[TABLE=]TEXT", description = "A field that is null, such as NA.")
    List<String> nullTexts = new ArrayList<>();

    @Option(
            names = "--date-format",
            paramLabel = "[TABLE=]PATTERN",
            description = "How dates are written, such as d/M/yyyy.")
    List<String> dateFormats = new ArrayList<>();

    @Option(
            names = "--decimal-mark",
            paramLabel = "[TABLE=]MARK",
            description = "A comma or a point. Thousands may then be grouped.")
    List<String> decimalMarks = new ArrayList<>();

    @Option(names = "--encoding", paramLabel = "[TABLE=]NAME", description = "Such as windows-1252. Default: UTF-8.")
    List<String> encodings = new ArrayList<>();

    void addTo(SessionBuilder builder) {
        TextOptions none = TextOptions.NONE;
        add(
                builder,
                "--delimiter",
                delimiters,
                text -> none.withDelimiter(text.matches("(?i)tab|\\\\t") ? "\t" : text));
        add(
                builder,
                "--header",
                headers,
                text -> text.equals(NONE) ? none.withoutHeader() : none.withHeaderAt(line(text)));
        add(builder, "--quote", quotes, text -> none.withQuote(text.equals(NONE) ? "" : text));
        add(builder, "--null-text", nullTexts, none::withNullText);
        add(builder, "--date-format", dateFormats, none::withDateFormat);
        add(builder, "--decimal-mark", decimalMarks, text -> none.withDecimalMark(mark(text)));
        add(builder, "--encoding", encodings, text -> none.withEncoding(charset(text)));
    }

    boolean isAnyGiven() {
        return Stream.of(delimiters, headers, quotes, nullTexts, dateFormats, decimalMarks, encodings)
                .anyMatch(values -> !values.isEmpty());
    }

    private static void add(
            SessionBuilder builder, String option, List<String> values, Function<String, TextOptions> parse) {
        Set<String> tables = new HashSet<>();
        for (String value : values) {
            String table = value.substring(0, Math.max(0, value.indexOf('=')));
            if (!tables.add(table.toLowerCase(Locale.ROOT))) {
                throw FerryException.usage(option + " is given twice" + (table.isEmpty() ? "" : " for " + table));
            }
            if (table.isEmpty()) {
                builder.text(parse.apply(value));
            } else {
                builder.text(table, parse.apply(value.substring(table.length() + 1)));
            }
        }
    }

    private static int line(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw FerryException.usage("--header takes the number of a line, or none, not " + text);
        }
        return Integer.parseInt(text);
    }

    private static char mark(String text) {
        if (text.length() != 1) {
            throw FerryException.usage("--decimal-mark takes , or . and not " + text);
        }
        return text.charAt(0);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new FerryException(
                    ErrorKind.USAGE, "there is no encoding " + name + "; try windows-1252, ISO-8859-1 or UTF-16", e);
        }
    }
}
