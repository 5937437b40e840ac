package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.TextOptions;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lines that a text file starts with: how they split, and what they show of its quotes, nulls and spaces. */
final class FirstLines {
    private static final int HEADER_LINES = 50;
    private static final String QUOTE = "\"";
    private static final String TAB = "\t";
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}(\\.\\d{3})+");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?[\\d.]+,\\d{1,2}");

    private final String label;
    private final List<String> lines;
    private final @Nullable Schema wanted;
    private final TextOptions options;
    private final Layout.Spelling spelling;
    private final String quote;

    /** A row that starts at a line. */
    record Candidate(int line, String delimiter, List<String> fields) {
        long filled() {
            return fields.stream().filter(field -> !field.isBlank()).count();
        }

        List<String> names() {
            return fields.stream().map(String::strip).toList();
        }
    }

    FirstLines(
            String label, List<String> lines, @Nullable Schema wanted, TextOptions options, Layout.Spelling spelling) {
        this.label = label;
        this.lines = lines;
        this.wanted = wanted;
        this.options = options;
        this.spelling = spelling;
        this.quote = Objects.requireNonNullElse(options.quote(), QUOTE);
    }

    /** Whether a space follows every delimiter of the line, as people type them. One may lack it before a quote. */
    private boolean isSpaced(int line, String delimiter) {
        String bare = QUOTED.matcher(lines.get(line)).replaceAll(QUOTE);
        String spaced = delimiter + " ";
        return !delimiter.isBlank()
                && bare.contains(spaced)
                && !bare.replace(spaced, " ").replace(delimiter + QUOTE, " ").contains(delimiter)
                && (wanted == null || wanted.names().stream().allMatch(name -> name.equals(name.strip())));
    }

    Candidate split(int line, String delimiter) {
        List<String> fields = DelimitedFile.firstRow(lines.get(line), delimiter, quote, isSpaced(line, delimiter));
        if (fields.isEmpty() && lines.get(line).contains(quote)) {
            String joined = String.join("\n", lines.subList(line, Math.min(lines.size(), line + HEADER_LINES)));
            fields = DelimitedFile.firstRow(joined, delimiter, quote);
        }
        return new Candidate(
                line, delimiter, fields.isEmpty() ? DelimitedFile.firstRow(lines.get(line), delimiter, "") : fields);
    }

    /** The layout of a file whose header or first row this is. */
    Layout.Delimited layout(Candidate row, long linesToSkip, List<String> header) {
        checkDecimalMark(row);
        List<String> body = lines.subList(row.line(), lines.size());
        boolean tabs = row.delimiter().equals(TAB);
        String mark = tabs
                        && options.quote() == null
                        && !Quoting.betweenTabs(body, row.fields().size())
                ? ""
                : quote;
        String nullText = Objects.requireNonNullElse(
                options.nullText(), tabs || Quoting.hasDumpNull(body, row.delimiter()) ? Quoting.DUMP_NULL : "");
        List<String> nullTexts = nullText.isEmpty() ? List.of("") : List.of("", nullText);
        String delimiter = row.delimiter();
        if ((!nullText.isEmpty() && nullText.contains(delimiter))
                || (!mark.isEmpty() && (delimiter + nullText).contains(mark))) {
            throw FerryException.usage("the delimiter, the quote and the null text of " + label + " overlap");
        }
        boolean announcesNullRows = row.line() == 0
                && !header.isEmpty()
                && DelimitedText.announcesNullRows(lines.get(0), row.fields(), delimiter);
        return new Layout.Delimited(
                delimiter,
                mark,
                mark,
                linesToSkip,
                header,
                row.fields().size(),
                nullTexts,
                !announcesNullRows,
                spelling.withSpaced(isSpaced(row.line(), delimiter)));
    }

    /** Where other numbers have a decimal comma, 1.200 is as likely to be twelve hundred. */
    private void checkDecimalMark(Candidate first) {
        boolean readsNumbers = wanted == null
                || wanted.types().stream().anyMatch(type -> type.kind().isNumeric());
        if (!readsNumbers || options.decimalMark() != null || first.delimiter().equals(",")) {
            return;
        }
        List<String> values = IntStream.range(first.line(), Math.min(lines.size(), first.line() + HEADER_LINES))
                .boxed()
                .flatMap(line -> split(line, first.delimiter()).names().stream())
                .toList();
        Optional<String> grouped =
                values.stream().filter(GROUPED.asMatchPredicate()).findFirst();
        Optional<String> comma =
                values.stream().filter(DECIMAL_COMMA.asMatchPredicate()).findFirst();
        if (grouped.isPresent() && comma.isPresent()) {
            throw FerryException.missingInput(label + " has both " + grouped.get() + " and " + comma.get()
                    + ", so it is unclear whether a point groups thousands; give --decimal-mark");
        }
    }
}
