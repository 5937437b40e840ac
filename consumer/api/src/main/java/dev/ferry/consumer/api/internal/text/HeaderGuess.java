package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.internal.schema.Meaning;
import dev.ferry.consumer.api.internal.schema.Members;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.schema.Spelling;
import dev.ferry.consumer.api.internal.text.TopLines.Row;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header of a file for which no plan gives names. The top lines suggest one, and all the rows must then bear
 * it out, since a wrong guess would drop rows without a word.
 */
public final class HeaderGuess {
    private final HeaderFinder finder;
    private final TopLines top;
    private @Nullable Row header;

    public HeaderGuess(HeaderFinder finder) {
        this.finder = finder;
        this.top = finder.top;
    }

    /** The file as it is to be read. The function surveys it alone. */
    public TextFile file(Function<TextFile, TextTable> alone) {
        Integer line = finder.settings.headerLine();
        if (line != null && line == 0) {
            Row first = HeaderFinder.widest(finder.rowsAt(finder.contentLines().get(0)));
            return finder.withoutHeader(
                    HeaderFinder.named(List.of(), first.fields().size()));
        }
        header = line != null ? HeaderFinder.widest(finder.rowsAt(line - 1)) : likeliest();
        if (line == null) {
            Row first = finder.rowsAt(finder.contentLines().get(0)).get(0);
            if (first.fields().size() == 1
                    && header.line() > first.line()
                    && !header.delimiter().equals(first.delimiter())
                    && !hasRows(header, alone)) {
                // It is one column, some of whose values hold another delimiter.
                header = first;
            }
        }
        checkDelimiter(header);
        return finder.withHeader(header, Schema.EMPTY);
    }

    /** Commas are in names and numbers too, as in {@code name;price, EUR} above {@code Ann;1,5}. */
    private void checkDelimiter(Row row) {
        if (row.delimiter().equals(",")
                && row.quoted().isEmpty()
                && finder.rowsAt(row.line()).stream()
                        .anyMatch(other -> !other.delimiter().equals(",")
                                && other.fields().size() > 1
                                && finder.isSteady(other))) {
            throw unclear("can be split at commas or at another delimiter; give --delimiter");
        }
    }

    private boolean hasRows(Row row, Function<TextFile, TextTable> alone) {
        TextFile file = finder.withHeader(row, Schema.EMPTY);
        TextTable table = alone.apply(file);
        try {
            return table.survey(file).rows() > 0 || finder.isSetApart(row);
        } catch (FerryException malformed) {
            table.deadline().check();
            if (finder.isSetApart(row)) {
                throw malformed;
            }
            return false;
        }
    }

    /** The first of the rows that most lines are like, or the one below it if that is a title padded to their width. */
    Row likeliest() {
        List<Row> rows = new ArrayList<>();
        for (String delimiter : finder.delimiters) {
            int next = 0;
            for (int line : finder.contentLines()) {
                if (line >= next) {
                    rows.add(top.split(line, delimiter));
                    next = rows.get(rows.size() - 1).end();
                }
            }
        }
        // What the likeliest delimiter reads as one quoted value is not split by another.
        Set<Integer> whole = new HashSet<>();
        rows.stream()
                .filter(row -> row.delimiter().equals(finder.delimiters.get(0))
                        && !row.quoted().isEmpty())
                .forEach(row -> IntStream.range(row.line(), row.end()).forEach(whole::add));
        rows.removeIf(row -> whole.contains(row.line()) && !row.delimiter().equals(finder.delimiters.get(0)));
        rows.sort(Comparator.comparingInt(Row::line));
        Map<String, Long> alike = rows.stream()
                .filter(row -> row.fields().size() > 1)
                .collect(Collectors.groupingBy(HeaderGuess::shape, Collectors.counting()));
        Row best = rows.get(0);
        for (Row row : rows) {
            boolean belowPaddedTitle =
                    shape(row).equals(shape(best)) && best.filled() == 1 && !best.isUnnamed(0) && row.filled() > 1;
            if (belowPaddedTitle || alike.getOrDefault(shape(row), 0L) > alike.getOrDefault(shape(best), 0L)) {
                best = row;
            }
        }
        return best;
    }

    private static String shape(Row row) {
        return row.delimiter() + row.fields().size();
    }

    /** Adds the file's columns to a record of the table's, unless its rows leave the header in doubt. */
    public void addColumns(TextFile file, TextTable table, Members columns) {
        Survey survey = table.survey(file);
        Row row = header;
        if (row != null && finder.settings.headerLine() == null) {
            checkNames(row, survey);
            checkTitle(row, survey);
        }
        for (int i = 0; i < file.names().size(); i++) {
            // Spreadsheets save the columns that were once used.
            if (row == null || !row.isUnnamed(i) || !survey.fields().get(i).isEmpty()) {
                columns.next(file.names().get(i)).values().add(survey.fields().get(i));
            }
        }
    }

    /** Whether a header's field, unless it is quoted, leaves it unclear that the line is a header. */
    public static boolean couldBeAValue(String field) {
        return HeaderFinder.looksLikeAValue(field) || Meaning.isTyped(Sightings.of(field, Spelling.UNKNOWN));
    }

    private void checkNames(Row row, Survey survey) {
        List<Integer> values = IntStream.range(0, row.fields().size())
                .filter(i -> {
                    Sightings below = survey.fields().get(i);
                    String field = row.fields().get(i);
                    return couldBeAValue(field)
                            && (!row.quoted().get(i) || (below.wasQuoted() && Meaning.isTyped(below)));
                })
                .boxed()
                .toList();
        if (!values.isEmpty() && !areYears(row, values, survey)) {
            throw unclear("has " + row.fields().get(values.get(0)).strip() + " on line " + (row.line() + 1)
                    + ", which may be a name or a value; give --header " + (row.line() + 1) + " or --header none");
        }
        // Dataframes write their index first, without a name.
        for (int i = 1; i < row.fields().size(); i++) {
            if (row.isUnnamed(i) && !survey.fields().get(i).isEmpty()) {
                throw unclear("has values in column " + (i + 1) + ", for which line " + (row.line() + 1)
                        + " has no name, so it is unclear which is its header; give --header LINE");
            }
        }
    }

    /** A table may have a column for each of several years. */
    private static boolean areYears(Row row, List<Integer> columns, Survey survey) {
        List<String> names = columns.stream().map(row.names()::get).toList();
        return names.size() > 1
                && names.size() < row.fields().size()
                && names.stream().allMatch(name -> name.matches("(1[89]|20)\\d\\d"))
                && names.stream().distinct().sorted().toList().equals(names)
                && columns.stream().noneMatch(i -> survey.fields().get(i).hasOnlyYears());
    }

    private void checkTitle(Row row, Survey survey) {
        List<Row> above = finder.contentLines().stream()
                .filter(line -> line < row.line())
                .map(line -> top.split(line, row.delimiter()))
                .toList();
        boolean typed = survey.fields().stream().anyMatch(Meaning::isTyped);
        for (Row title : above) {
            // A title starts with a capital, or has several words.
            boolean hasNames = title.filled() > 1
                    || (title.fields().size() > 1 && title.fields().get(0).matches("[a-z_]\\w*"));
            boolean couldBeHeader = hasNames
                    ? !(typed && finder.isSetApart(row))
                    : !typed
                            && !finder.isSetApart(row)
                            && (title.fields().size() > 1
                                    || survey.rows() <= above.size()
                                    || row.spaced()
                                    || !row.delimiter().equals(finder.delimiters.get(0)));
            if (couldBeHeader) {
                throw unclear("could have its header on line " + (title.line() + 1) + " or on line " + (row.line() + 1)
                        + "; give --header LINE");
            }
        }
    }

    private FerryException unclear(String what) {
        return FerryException.missingInput(finder.label + " " + what);
    }
}
