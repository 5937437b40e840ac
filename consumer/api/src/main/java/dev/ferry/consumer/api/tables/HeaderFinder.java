package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.TextOptions;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.FirstLines.Candidate;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the delimiter and the header of a text file from its first lines. The plan's column names are the evidence:
 * the header is the line that has them, under the delimiter that shows them.
 */
final class HeaderFinder {
    private static final int TITLE_LINES = 30;

    private static final String TAB = "\t";

    private static final Pattern NO_NAME = Pattern.compile("[+-]?\\.?\\d[\\d.,:/ TZeE+-]*|\\\\N");

    private final String label;
    private final List<String> lines;
    private final List<String> delimiters;
    private final @Nullable Schema wanted;
    private final TextOptions options;
    private final Layout.Spelling spelling;
    private final FirstLines start;

    HeaderFinder(
            String label,
            List<String> lines,
            boolean tabs,
            @Nullable Schema wanted,
            TextOptions options,
            Layout.Spelling spelling) {
        this.options = options;
        this.spelling = spelling;

        this.label = label;
        this.lines = lines;
        this.delimiters = options.delimiter() != null
                ? List.of(options.delimiter())
                : tabs ? List.of(TAB, ",", ";", "|") : List.of(",", ";", TAB, "|");
        this.wanted = wanted;
        this.start = new FirstLines(label, lines, wanted, options, spelling);
    }

    Layout.Delimited layout() {
        Integer headerLine = options.headerLine();
        if (headerLine == null) {
            return findHeader();
        }
        int line = headerLine > 0
                ? headerLine - 1
                : (int) lines.stream().takeWhile(String::isBlank).count();
        if (line >= lines.size()) {
            throw FerryException.missingInput(
                    label + (lines.isEmpty() ? " is empty" : " has no line " + (line + 1) + " near its start"));
        }
        List<Candidate> rows = delimiters.stream()
                .map(delimiter -> start.split(line, delimiter))
                .toList();
        Candidate widest = Collections.max(
                rows, Comparator.comparingInt(row -> row.fields().size()));
        if (headerLine > 0) {
            return withHeader(
                    Collections.max(
                            rows,
                            Comparator.comparingLong((Candidate row) -> wanted == null ? 0 : matches(row, wanted))
                                    .thenComparingInt(row -> row.fields().size())),
                    rows);
        }
        int width = wanted == null ? widest.fields().size() : wanted.size();
        List<Candidate> fitting =
                rows.stream().filter(row -> row.fields().size() == width).toList();
        if (fitting.isEmpty()) {
            throw FerryException.missingInput(label + " has " + widest.fields().size() + " fields on line " + (line + 1)
                    + ", but without a header it needs the plan's " + width + "; check --delimiter");
        }
        return start.layout(
                onlyOne(fitting),
                line,
                wanted != null
                        ? List.of()
                        : IntStream.rangeClosed(1, width)
                                .mapToObj(i -> "column" + i)
                                .toList());
    }

    /** Without a header, {@code Hull;12,5} is two fields under either delimiter. The next lines may tell which. */
    private Candidate onlyOne(List<Candidate> rows) {
        Candidate first = rows.get(0);
        if (rows.size() == 1 || first.fields().size() == 1) {
            return first;
        }
        List<Candidate> steady = rows.stream()
                .filter(row -> !row.delimiter().equals(spelling.decimalMark()))
                .filter(row -> IntStream.range(row.line(), Math.min(lines.size(), row.line() + TITLE_LINES))
                        .allMatch(line -> lines.get(line).isBlank()
                                || start.split(line, row.delimiter()).fields().size()
                                        == row.fields().size()))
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

    private Layout.Delimited findHeader() {
        List<Candidate> rows = new ArrayList<>();
        Candidate best = null;
        long bestMatches = 0;
        for (int line = 0; line < Math.min(lines.size(), TITLE_LINES); line++) {
            for (String delimiter : delimiters) {
                Candidate row = start.split(line, delimiter);
                long matches = wanted == null ? 0 : matches(row, wanted);
                if (matches > bestMatches && (matches > 1 || hasOnlyTitleAbove(row))) {
                    best = row;
                    bestMatches = matches;
                }
                rows.add(row);
            }
            if (wanted != null && best != null && bestMatches == wanted.size()) {
                return withHeader(best, rows);
            }
        }
        rows.removeIf(row -> lines.get(row.line()).matches("[\\s,;|]*|sep=."));
        if (rows.isEmpty()) {
            throw FerryException.missingInput(label + " is empty: it has neither a header nor rows");
        }
        Candidate header = best != null ? best : likeliestHeader(rows);
        if (best == null && wanted != null && wanted.size() > 0) {
            int first = rows.get(0).line();
            List<Candidate> data = rows.stream()
                    .filter(row -> row.line() == first && isData(row, wanted))
                    .toList();
            if (!data.isEmpty()) {
                return start.layout(onlyOne(data), first, List.of());
            }
            throw FerryException.missingInput(label + " has no column " + wanted.name(0) + "; it has "
                    + Columns.list(header.names()) + ". If the file has no header and just the columns "
                    + Columns.list(wanted.names()) + ", give --header none; see also --delimiter and --encoding");
        }
        if (wanted == null) {
            checkIsPlainlyTheHeader(header, rows);
        }
        return withHeader(header, rows);
    }

    /** With no names to go by, a wrong guess would drop rows without a word. */
    private void checkIsPlainlyTheHeader(Candidate header, List<Candidate> rows) {
        for (Candidate row : rows) {
            if (row.line() < header.line() && row.delimiter().equals(header.delimiter()) && row.filled() > 1) {
                throw FerryException.missingInput(label + " has " + row.fields().size() + " fields on line "
                        + (row.line() + 1) + " and " + header.fields().size() + " on line " + (header.line() + 1)
                        + ", so it is unclear which is its header; give --header LINE");
            }
        }
        if (header.names().stream()
                .allMatch(name -> name.isEmpty() || NO_NAME.matcher(name).matches())) {
            throw FerryException.missingInput(label + " has only numbers on line " + (header.line() + 1)
                    + ", which may be names or values; give --header " + (header.line() + 1) + " or --header none");
        }
    }

    /** The first of the widest rows, under the delimiter that splits the most lines alike. */
    private static Candidate likeliestHeader(List<Candidate> rows) {
        Map<String, Long> alike = rows.stream()
                .filter(row -> row.fields().size() > 1)
                .collect(Collectors.groupingBy(HeaderFinder::shape, Collectors.counting()));
        Candidate best = rows.get(0);
        for (Candidate row : rows) {
            long votes = alike.getOrDefault(shape(row), 0L);
            long bestVotes = alike.getOrDefault(shape(best), 0L);
            boolean belowPaddedTitle = shape(row).equals(shape(best)) && best.filled() == 1 && row.filled() > 2;
            if (votes > bestVotes || belowPaddedTitle) {
                best = row;
            }
        }
        return best;
    }

    private static String shape(Candidate row) {
        return row.delimiter() + row.fields().size();
    }

    private static long matches(Candidate row, Schema wanted) {
        Names names = new Names(row.names());
        return wanted.names().stream()
                .filter(name -> !names.find(name.strip()).isEmpty())
                .count();
    }

    /** One name alone could be a value, so the lines above it must not look like rows. */
    private boolean hasOnlyTitleAbove(Candidate header) {
        return header.line() == 0
                || (header.line() <= 3 && lines.get(header.line() - 1).isBlank())
                || IntStream.range(0, header.line())
                        .allMatch(line -> start.split(line, header.delimiter()).filled() < header.filled());
    }

    /** A row fits the plan's types, and has a value that no one would call a column. */
    private boolean isData(Candidate row, Schema wanted) {
        boolean endsInDelimiter = row.fields().size() == wanted.size() + 1
                && lines.stream().skip(row.line()).allMatch(line -> line.isBlank() || line.endsWith(row.delimiter()));
        if (row.fields().size() != wanted.size() && !endsInDelimiter) {
            return false;
        }
        boolean evidence = false;
        for (int i = 0; i < wanted.size(); i++) {
            String field = row.fields().get(i);
            Type type = wanted.type(i);
            if (NO_NAME.matcher(field.strip()).matches()) {
                evidence = true;
            } else if (!type.kind().isText() && !type.kind().isBinary() && !field.equals(options.nullText())) {
                try {
                    evidence |= Conversions.parse(Respelling.of(spelling, type).apply(field), type) != null;
                } catch (IllegalArgumentException notAValue) {
                    return false;
                }
            }
        }
        return evidence;
    }

    private Layout.Delimited withHeader(Candidate header, List<Candidate> rows) {
        Candidate chosen = header;
        if (header.fields().size() == 1) {
            // Nothing in the header says what the delimiter is, so the file's name does.
            chosen = rows.stream()
                    .filter(row -> row.line() == header.line())
                    .findFirst()
                    .orElse(header);
        }
        long breaks = chosen.fields().stream()
                .flatMapToInt(String::chars)
                .filter(c -> c == '\n')
                .count();
        Set<String> exact = wanted == null ? Set.of() : Set.copyOf(wanted.names());
        List<String> names = chosen.fields().stream()
                .map(name -> exact.contains(name) ? name : name.strip())
                .toList();
        return start.layout(chosen, chosen.line() + 1 + breaks, names);
    }
}
