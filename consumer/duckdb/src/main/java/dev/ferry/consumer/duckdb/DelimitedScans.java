package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.TextFiles;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Scans delimited text. Nothing is sniffed: a field that is not known to be plain is read as text, and checked. */
final class DelimitedScans {

    /** DuckDB insists on a null text, and no field outside quotes can be a line end. */
    private static final String NO_NULL_TEXT = "nullstr = [chr(10)]";

    /** DuckDB holds several buffers for each thread, of 32 MB by default. Smaller ones than these cost time. */
    private static final int BUFFER_BYTES = 16 << 20;

    private DelimitedScans() {}

    /** Surveys so many rows of the files first. Empty if they have a row that only Ferry's own reader gets right. */
    static Optional<Scan> surveyed(
            String label, List<DataFile> alike, Layout.Delimited layout, Schema wanted, long rows, int threads) {
        List<@Nullable Type> types = readerTypes(layout, wanted, Columns.bind(label, wanted.names(), layout));
        return survey(alike, layout, types, rows, threads).map(survey -> scan(label, alike, layout, wanted, survey));
    }

    /** Copies are regular. Their values are checked in SQL, where the error names the real file. */
    static Scan ofCopies(String label, List<DataFile> copies, Schema wanted) {
        Layout.Delimited layout = (Layout.Delimited) copies.get(0).layout();
        return scan(
                label, copies, layout, wanted, new TextSurvey(true, false, Collections.nCopies(layout.width(), false)));
    }

    private static Scan scan(
            String label, List<DataFile> alike, Layout.Delimited layout, Schema wanted, TextSurvey survey) {
        List<Integer> positions = Columns.bind(label, wanted.names(), layout);
        List<String> names = names(layout, wanted);
        List<@Nullable Type> types = readerTypes(layout, wanted, positions);
        boolean lenient = !survey.regular() && layout.wasDetected();
        for (int i = 0; i < types.size(); i++) {
            if (!survey.plain().get(i)) {
                types.set(i, null);
            }
        }
        List<Scan.Column> columns = new ArrayList<>();
        for (int position : positions) {
            Field field = wanted.field(columns.size());
            columns.add(
                    types.get(position) != null
                            ? new Scan.Column(names.get(position))
                            : new Scan.Column(names.get(position), fromText(label, field)));
        }
        String from = readCsv(
                alike,
                layout,
                names,
                types,
                nullTexts(layout) + (lenient ? ", strict_mode = false, null_padding = true, parallel = false" : ""));
        if (layout.skipsEmptyRows() && (survey.hasEmptyRows() || !TextSurvey.knowsNullTexts(layout))) {
            String hasValue =
                    names.stream().map(name -> Sql.name(name) + " IS NOT NULL").collect(Collectors.joining(" OR "));
            from = "(SELECT * FROM " + from + " WHERE " + hasValue + ")";
        }
        return new Scan(from, columns);
    }

    /**
     * A scan with no survey, for large files of text and floats that look clean. A float then needs no proof, and a
     * reader that knows no null text lets no extra field pass. So the scan is exact, or fails: at a null too.
     */
    static Optional<Scan> hopeful(
            String label, List<DataFile> alike, Layout.Delimited layout, Schema wanted, int threads) {
        List<Integer> positions = Columns.bind(label, wanted.names(), layout);
        List<@Nullable Type> types = readerTypes(layout, wanted, positions);
        if (layout.width() < 2
                || wanted.size() == 0
                || Set.copyOf(positions).size() < positions.size()
                || !wanted.types().stream()
                        .allMatch(type -> type.kind().isText() || type.kind().isFloat())
                || !TextSurvey.areLargeAndLookClean(alike, layout, types, threads)) {
            return Optional.empty();
        }
        List<String> names = names(layout, wanted);
        List<Scan.Column> columns = new ArrayList<>();
        String witness = null;
        for (int position : positions) {
            Field field = wanted.field(columns.size());
            if (field.type().kind().isFloat()) {
                columns.add(new Scan.Column(names.get(position)));
                witness = Sql.name(names.get(position));
            } else {
                UnaryOperator<String> conversion = fromText(label, field);
                columns.add(new Scan.Column(names.get(position), text -> conversion.apply(notNull(text, layout))));
            }
        }
        String from = readCsv(alike, layout, names, types, NO_NULL_TEXT + ", buffer_size = " + BUFFER_BYTES);
        if (layout.skipsEmptyRows()) {
            // An empty row must fail too, even where the query only counts rows.
            String value = witness != null ? witness : notNull(Sql.name(names.get(0)), layout);
            from = "(SELECT * FROM " + from + " WHERE " + value + " IS NOT NULL)";
        }
        return Optional.of(new Scan(from, columns));
    }

    private static String notNull(String text, Layout.Delimited layout) {
        return layout.nullTexts().isEmpty()
                ? text
                : layout.nullTexts().stream()
                        .map(none -> text + " = " + Sql.text(none))
                        .collect(Collectors.joining(
                                " OR ", "CASE WHEN ", " THEN error('a null') ELSE " + text + " END"));
    }

    private static UnaryOperator<String> fromText(String label, Field field) {
        return text -> FromText.value(text, field.type(), Conversion.reading(label, field, Type.STRING.label()));
    }

    /** For each field, the type that the reader might give it, or null for text. */
    private static List<@Nullable Type> readerTypes(Layout.Delimited layout, Schema wanted, List<Integer> positions) {
        List<@Nullable Type> types = new ArrayList<>(Collections.nCopies(layout.width(), null));
        if (Set.copyOf(positions).size() == positions.size()) {
            for (int i = 0; i < positions.size(); i++) {
                types.set(positions.get(i), wanted.type(i).kind().isText() ? null : wanted.type(i));
            }
        }
        return types;
    }

    private static String readCsv(
            List<DataFile> alike,
            Layout.Delimited layout,
            List<String> names,
            List<@Nullable Type> types,
            String more) {
        return "read_csv(" + Sql.files(alike) + ", auto_detect = false, " + options(alike.get(0), layout) + ", " + more
                + ", columns = {"
                + Sql.join(
                        types.size(),
                        i -> Sql.name(names.get(i)) + ": "
                                + Sql.text(Sql.type(Objects.requireNonNullElse(types.get(i), Type.STRING))))
                + "})";
    }

    /** The types that DuckDB sees in the file, for a plan that has none. */
    static Schema sniff(Database database, String label, DataFile file, Layout.Delimited layout) {
        String from = "read_csv(" + Sql.files(List.of(file)) + ", " + options(file, layout) + ", " + nullTexts(layout)
                + ", sample_size = -1, comment = '', names = [" + Sql.join(layout.width(), i -> "'c" + i + "'")
                + "])";
        Described sniffed;
        try {
            // DuckDB heeds no interrupt while it sniffs.
            sniffed = file.deadline().awaitOrAbandon(() -> Described.of(database, from));
        } catch (FerryException e) {
            file.deadline().check();
            if (e.kind() != ErrorKind.QUERY_FAILED) {
                throw e;
            }
            // Ferry's own reader takes mixed line ends and a quote after a space, and names the line of a real fault.
            return TextRows.schema(label, file);
        }
        return new Described(layout.header(), sniffed.sqlNames(), sniffed.types()).schema(label);
    }

    private static Optional<TextSurvey> survey(
            List<DataFile> files, Layout.Delimited layout, List<@Nullable Type> types, long rows, int threads) {
        boolean whole = rows == FileReading.ALL_ROWS;
        TextSurvey all = files.stream()
                .map(file -> TextSurvey.of(file, layout, types, whole, threads))
                .reduce(TextSurvey::and)
                .orElseThrow();
        // Mixed line ends need the reader's lenient mode, which hides malformed rows and pads blank lines.
        Predicate<String[]> misread = row -> (!all.regular() && row.length < layout.width())
                || (!layout.quote().isEmpty()
                        && Arrays.stream(row).anyMatch(field -> field.startsWith(" " + layout.quote())));
        for (DataFile file : files) {
            if ((!all.regular() || !whole)
                    && TextFiles.hasRow(file, layout, all.regular() ? rows : FileReading.ALL_ROWS, misread)) {
                return Optional.empty();
            }
        }
        return Optional.of(all);
    }

    static List<String> names(Layout.Delimited layout, Schema wanted) {
        List<String> names = layout.header().isEmpty() ? wanted.names() : layout.header();
        return names.size() == layout.width() && Sql.keepsNames(names) ? names : Sql.positionNames(layout.width());
    }

    private static String nullTexts(Layout.Delimited layout) {
        List<String> nulls = layout.nullTexts();
        return nulls.isEmpty()
                ? NO_NULL_TEXT
                : "nullstr = [" + Sql.join(nulls.size(), i -> Sql.text(nulls.get(i))) + "]";
    }

    private static String options(DataFile file, Layout.Delimited layout) {
        return "delim = " + Sql.text(layout.delimiter()) + ", quote = " + Sql.text(layout.quote()) + ", escape = "
                + Sql.text(layout.escape()) + ", allow_quoted_nulls = false, header = false, skip = "
                + TextFiles.rowsToSkip(file, layout) + ", " + storage(file);
    }

    static String storage(DataFile file) {
        return "compression = " + (file.gzip() ? "'gzip'" : "'none'") + ", hive_partitioning = false";
    }
}
