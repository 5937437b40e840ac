package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.internal.schema.Meaning;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.text.TopLines.Row;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the delimiter and the header of a text file. The plan's column names are the evidence: the header is the line
 * that has them, under the delimiter that shows them. Without a plan, {@link HeaderGuess} does the work.
 */
public final class HeaderFinder {
    static final int TITLE_LINES = 30;
    private static final String TAB = "\t";
    private static final Pattern VALUE = Pattern.compile("[+-]?\\.?\\d([\\d.,:/ TZeE+-]*[\\d.Z])?|\\\\N");
    private static final Pattern NO_CONTENT = Pattern.compile("[\\s,;|]*|sep=.");

    final String label;
    final TopLines top;
    final TextSettings settings;

    /** The likeliest first. */
    final List<String> delimiters;

    private final TextBytes bytes;

    public HeaderFinder(String table, TextBytes bytes, boolean namedAsTabs, TextSettings settings) {
        this.label = table + " (" + bytes.version().location() + ")";
        this.bytes = bytes;
        this.settings = settings;
        top = new TopLines(
                bytes,
                Math.max(TITLE_LINES, Objects.requireNonNullElse(settings.headerLine(), 0)),
                Objects.requireNonNullElse(settings.quote(), "\""));
        String given =
                settings.delimiter() == null && top.size() > 0 && top.line(0).matches("sep=[^\"]")
                        ? top.line(0).substring("sep=".length())
                        : settings.delimiter();
        delimiters = given != null
                ? List.of(given)
                : namedAsTabs ? List.of(TAB, ",", ";", "|") : List.of(",", ";", TAB, "|");
    }

    /** Whether no one would call a column so. */
    static boolean looksLikeAValue(String field) {
        return VALUE.matcher(field.strip()).matches();
    }

    /** The file as a plan with these columns reads it. */
    public TextFile find(Schema wanted) {
        Integer headerLine = settings.headerLine();
        if (headerLine != null) {
            return headerLine == 0
                    ? withoutHeader(wanted.names())
                    : withHeader(
                            Collections.max(
                                    rowsAt(headerLine - 1),
                                    Comparator.comparingLong((Row row) -> matches(row, wanted))
                                            .thenComparingInt(
                                                    row -> row.fields().size())),
                            wanted);
        }
        Row best = null;
        long most = 0;
        for (int line = 0; line < Math.min(top.size(), TITLE_LINES) && most < wanted.size(); line++) {
            for (String delimiter : delimiters) {
                Row row = top.split(line, delimiter);
                long matches = matches(row, wanted);
                if (matches > most && (matches > 1 || hasOnlyTitleAbove(row))) {
                    best = row;
                    most = matches;
                }
                if (most == wanted.size()) {
                    break;
                }
            }
        }
        if (best != null) {
            if (couldBeARow(best, most, wanted)) {
                throw FerryException.missingInput(label + " has names of columns on line " + (best.line() + 1)
                        + ", which may be its header or a row; give --header LINE or --header none");
            }
            return withHeader(best, wanted);
        }
        List<Row> first = rowsAt(contentLines().get(0));
        List<Row> data = first.stream().filter(row -> isData(row, wanted)).toList();
        if (!data.isEmpty()) {
            Row row = onlyOne(data);
            // Blank lines are the nulls of a file of one column.
            return file(
                    row,
                    wanted.size() == 1 ? 0 : row.line(),
                    named(wanted.names(), row.fields().size()));
        }
        Row likeliest = new HeaderGuess(this).likeliest();
        if (wanted.size() == 0) {
            return withHeader(likeliest, wanted);
        }
        throw FerryException.missingInput(label + " has no column " + wanted.name(0) + "; it has "
                + Columns.list(likeliest.names()) + ". If the file has no header and just the columns "
                + Columns.list(wanted.names()) + ", give --header none; see also --delimiter and --encoding");
    }

    /** The top lines that are neither blank nor a spreadsheet's empty row. There is at least one. */
    List<Integer> contentLines() {
        List<Integer> lines = IntStream.range(0, Math.min(top.size(), TITLE_LINES))
                .filter(line -> !NO_CONTENT.matcher(top.line(line)).matches())
                .boxed()
                .toList();
        if (lines.isEmpty()) {
            throw FerryException.missingInput(label + " is empty: it has neither a header nor rows");
        }
        return lines;
    }

    List<Row> rowsAt(int line) {
        if (line >= top.size()) {
            throw FerryException.missingInput(label + (top.size() == 0 ? " is empty" : " has no line " + (line + 1)));
        }
        return delimiters.stream().map(delimiter -> top.split(line, delimiter)).toList();
    }

    TextFile withoutHeader(List<String> names) {
        List<Row> rows = rowsAt(contentLines().get(0));
        List<Row> fitting =
                rows.stream().filter(row -> row.fields().size() == names.size()).toList();
        if (fitting.isEmpty()) {
            throw FerryException.missingInput(
                    label + " has " + widest(rows).fields().size() + " fields on line "
                            + (rows.get(0).line() + 1) + ", but without a header it needs the plan's " + names.size()
                            + "; check --delimiter");
        }
        Row row = onlyOne(fitting);
        return file(row, names.size() == 1 ? 0 : row.line(), names);
    }

    static Row widest(List<Row> rows) {
        return Collections.max(rows, Comparator.comparingInt(row -> row.fields().size()));
    }

    /** Without a header, {@code Hull;12,5} is two fields under either delimiter. Only one may fit all the rows. */
    private Row onlyOne(List<Row> rows) {
        if (rows.size() == 1 || rows.get(0).fields().size() == 1) {
            return rows.get(0);
        }
        List<Row> steady = rows.stream()
                .filter(row -> !row.delimiter().equals(String.valueOf(settings.decimalMark())))
                .filter(this::isSteady)
                .toList();
        if (steady.size() != 1) {
            throw FerryException.missingInput(label + " has no header, and its delimiter could be "
                    + rows.stream()
                            .map(row -> row.delimiter().equals(TAB) ? "a tab" : "'" + row.delimiter() + "'")
                            .collect(Collectors.joining(" or "))
                    + "; give --delimiter, or --decimal-mark if commas are in its numbers");
        }
        return steady.get(0);
    }

    /** Whether the lines from this row on have as many fields. */
    boolean isSteady(Row row) {
        return IntStream.range(row.line(), Math.min(top.size(), row.line() + TITLE_LINES))
                .allMatch(line -> top.line(line).isBlank()
                        || top.split(line, row.delimiter()).fields().size()
                                == row.fields().size());
    }

    private static long matches(Row row, Schema wanted) {
        Names names = new Names(row.names());
        return wanted.names().stream()
                .filter(name -> !names.find(name.strip()).isEmpty()
                        && !(name.isBlank() && row.quoted().isEmpty()))
                .count();
    }

    /** Values can be the same words as names. That is ruled out by a line's types, or by what stands above it. */
    private boolean couldBeARow(Row header, long matches, Schema wanted) {
        boolean hasAllNames = matches == wanted.size();
        if (!hasAllNames && isData(header, wanted)) {
            return true;
        }
        if (matches == 1 || isSetApart(header)) {
            return false;
        }
        return hasAllNames
                ? IntStream.range(0, header.line())
                        .mapToObj(line -> top.split(line, header.delimiter()))
                        .anyMatch(above -> matches(above, wanted) > 0
                                && above.filled() >= header.filled()
                                && above.fields().stream().noneMatch(HeaderFinder::looksLikeAValue))
                : !hasOnlyTitleAbove(header);
    }

    boolean isSetApart(Row row) {
        return row.line() > 0 && !contentLines().contains(row.line() - 1);
    }

    /** One name alone could be a value, so the lines above it must not look like rows. */
    private boolean hasOnlyTitleAbove(Row header) {
        return header.line() == 0
                || (header.line() <= 3 && top.line(header.line() - 1).isBlank())
                || IntStream.range(0, header.line())
                        .allMatch(line -> top.split(line, header.delimiter()).filled() < header.filled());
    }

    /** A row fits the plan's types, and has a value that is no name or else a null where no name would fit. */
    private boolean isData(Row row, Schema wanted) {
        int width = row.fields().size();
        if (width != wanted.size() && (width != wanted.size() + 1 || !row.isUnnamed(wanted.size()))) {
            return false;
        }
        boolean evidence = false;
        for (int i = 0; i < wanted.size(); i++) {
            String field = row.fields().get(i);
            Type type = wanted.type(i);
            boolean typed = !type.kind().isText() && !type.kind().isBinary();
            if (typed && !looksLikeAValue(field) && !field.equals(settings.nullText()) && !fits(field, type)) {
                return false;
            }
            evidence |= typed || looksLikeAValue(field);
        }
        // A further field is only the delimiter with which some programs end each line.
        return evidence
                && (width == wanted.size()
                        || contentLines().stream()
                                .allMatch(line -> top.line(line).endsWith(row.delimiter())));
    }

    private boolean fits(String field, Type type) {
        try {
            Conversions.parse(field, type);
            return true;
        } catch (IllegalArgumentException otherSpelling) {
            return Meaning.isTyped(Sightings.of(field, settings.spelling(false, false)));
        }
    }

    TextFile withHeader(Row header, Schema wanted) {
        // Nothing in a header of one name says what the delimiter is, so the file's name does.
        Row row = header.fields().size() == 1
                        && top.split(header.line(), delimiters.get(0)).fields().size() == 1
                ? top.split(header.line(), delimiters.get(0))
                : header;
        Set<String> exact = Set.copyOf(wanted.names());
        List<String> names = new ArrayList<>();
        for (String field : row.fields()) {
            boolean asItIs = exact.isEmpty() ? row.quoted().get(names.size()) : exact.contains(field);
            names.add(row.isUnnamed(names.size()) ? unnamed(names.size()) : asItIs ? field : field.strip());
        }
        return file(row, row.end(), names);
    }

    /** So many names: those that are given, and then one for each further position. */
    static List<String> named(List<String> given, int width) {
        return IntStream.range(0, width)
                .mapToObj(i -> i < given.size() ? given.get(i) : unnamed(i))
                .toList();
    }

    private static String unnamed(int position) {
        return "column" + (position + 1);
    }

    private TextFile file(Row row, long linesToSkip, List<String> names) {
        String delimiter = row.delimiter();
        String quote = Objects.requireNonNullElse(settings.quote(), "\"");
        String nullText = Objects.requireNonNullElse(settings.nullText(), TextSettings.NULL_MARK);
        if ((settings.nullText() != null && nullText.contains(delimiter))
                || (!quote.isEmpty() && (delimiter + nullText).contains(quote))) {
            throw FerryException.usage("the delimiter, the quote and the null text of " + label + " overlap");
        }
        boolean quotesItsHeader = linesToSkip > row.line() && !row.quoted().isEmpty();
        return new TextFile(
                bytes,
                new TextLayout.Delimited(
                        delimiter, quote, quote, linesToSkip, List.of("", nullText), true, row.spaced()),
                List.copyOf(names),
                delimiter.equals(TAB) && settings.quote() == null && !quotesItsHeader,
                false);
    }
}
