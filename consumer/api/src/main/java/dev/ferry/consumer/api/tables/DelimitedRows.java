package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV or TSV file. */
final class DelimitedRows implements TextRows {

    /** For whole numbers past 64 bits, such as long identifiers, which a float would merge. */
    private static final Type WIDE_INTEGER = Type.decimal(38, 0);

    private static final Pattern DIGITS = Pattern.compile("\\s*([-+]?\\d+\\s*)?");
    private static final List<Type> GUESSES =
            List.of(Type.I64, WIDE_INTEGER, Type.FP64, Type.BOOLEAN, Type.DATE, Type.timestamp(6), Type.time(6));
    private static final Pattern CODE = Pattern.compile("\\s*0\\d+\\s*");

    private final String label;
    private final DataFile file;
    private final Layout.Delimited layout;
    private final Schema wanted;
    private final List<Integer> positions;

    DelimitedRows(String label, DataFile file, Layout.Delimited layout, Schema wanted) {
        this.label = label;
        this.file = file;
        this.layout = layout;
        this.wanted = wanted;
        this.positions = Columns.bind(label, wanted.names(), layout);
        wanted.fields().stream()
                .filter(column -> column.type().kind().isNested())
                .findFirst()
                .ifPresent(column -> {
                    throw Columns.badType(label, column, Type.STRING.label());
                });
    }

    /** For plans that carry no types: the first of a few types that holds all of each column. */
    static Schema guessSchema(String label, DataFile file, Layout.Delimited layout) {
        List<String> names = layout.header();
        List<List<Type>> left =
                names.stream().<List<Type>>map(name -> new ArrayList<>(GUESSES)).toList();
        Map<Type, UnaryOperator<String>> spellings = GUESSES.stream()
                .collect(Collectors.toMap(type -> type, type -> Respelling.of(layout.spelling(), type)));
        BitSet seen = new BitSet();
        Schema text = Schema.of(names, Collections.nCopies(names.size(), Type.STRING));
        try (Cursor rows = new DelimitedRows(label, file, layout, text)
                .scan(IntStream.range(0, names.size()).toArray())) {
            for (var row = rows.next(); row != null; row = rows.next()) {
                for (int i = 0; i < row.length; i++) {
                    if (row[i] instanceof String value) {
                        seen.set(i, seen.get(i) || !value.isBlank());
                        left.get(i)
                                .removeIf(type -> !holds(
                                        type,
                                        spellings
                                                .getOrDefault(type, UnaryOperator.identity())
                                                .apply(value)));
                    }
                }
            }
        }
        return Schema.of(
                names,
                IntStream.range(0, names.size())
                        .mapToObj(i -> !seen.get(i) || left.get(i).isEmpty()
                                ? Type.STRING
                                : left.get(i).get(0))
                        .toList());
    }

    private static boolean holds(Type type, String text) {
        try {
            Conversions.parse(text, type);
            return !CODE.matcher(text).matches()
                    && (!type.equals(WIDE_INTEGER) || DIGITS.matcher(text).matches());
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    @Override
    public Cursor scan(int[] columns, long start, long end) {
        return open(new Scan(columns, start, end, true));
    }

    /** All the wanted columns as text, in the plain spelling. */
    Cursor texts() {
        return open(new Scan(IntStream.range(0, wanted.size()).toArray(), 0, Long.MAX_VALUE, false));
    }

    private Cursor open(Scan scan) {
        try {
            // The parser tells a quoted null text from a bare one for only one text, so each gets a parser.
            for (String nullText : layout.quote().isEmpty() ? List.<String>of() : layout.nullTexts()) {
                scan.addParser(nullText);
            }
            if (scan.parsers.isEmpty()) {
                scan.addParser(null);
            }
            return scan;
        } catch (IOException e) {
            scan.close();
            throw TextFiles.failure(file, e);
        }
    }

    private final class Scan implements Cursor {
        private final int[] columns;
        private final long start;
        private final long end;
        private final boolean parses;
        private final List<UnaryOperator<String>> respellings;
        private final List<BufferedReader> texts = new ArrayList<>();
        private final List<CSVParser> parsers = new ArrayList<>();

        Scan(int[] columns, long start, long end, boolean parses) {
            this.parses = parses;
            this.respellings = Arrays.stream(columns)
                    .mapToObj(column -> Respelling.of(layout.spelling(), wanted.type(column)))
                    .toList();
            this.start = start;
            this.end = end;
            this.columns = columns;
        }

        void addParser(@Nullable String nullText) throws IOException {
            BufferedReader text = TextFiles.open(file, start, end);
            texts.add(text);
            long skipped = 0;
            while (start == 0 && skipped < layout.linesToSkip() && text.readLine() != null) {
                skipped++;
            }
            parsers.add(CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(layout.delimiter())
                    .setQuote(layout.quote().isEmpty() ? null : layout.quote().charAt(0))
                    .setEscape(
                            layout.escape().equals(layout.quote())
                                    ? null
                                    : layout.escape().charAt(0))
                    .setIgnoreEmptyLines(true)
                    .setIgnoreSurroundingSpaces(layout.spelling().spaced())
                    .setNullString(nullText)
                    .setQuoteMode(nullText == null ? QuoteMode.MINIMAL : QuoteMode.ALL_NON_NULL)
                    .get()
                    .parse(text));
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            try {
                while (parsers.get(0).iterator().hasNext()) {
                    @Nullable String[] fields = fields();
                    boolean empty =
                            layout.skipsEmptyRows() && Arrays.stream(fields).allMatch(Objects::isNull);
                    if (fields.length == layout.width() && !empty) {
                        return values(fields);
                    }
                }
                return null;
            } catch (UncheckedIOException e) {
                throw TextFiles.failure(file, Objects.requireNonNull(e.getCause()));
            }
        }

        private @Nullable String[] fields() {
            @Nullable String[] fields = parsers.get(0).iterator().next().values();
            boolean blank = fields.length == 1 && (fields[0] == null || fields[0].isBlank());
            if (fields.length != layout.width() && !blank) {
                throw TextFiles.failure(
                        file,
                        new IOException(
                                "a row has " + fields.length + " fields where " + layout.width() + " are expected"));
            }
            CSVRecord other = parsers.size() > 1 ? parsers.get(1).iterator().next() : null;
            for (int i = 0; i < fields.length; i++) {
                if (other != null
                        ? other.get(i) == null
                        : layout.quote().isEmpty() && layout.nullTexts().contains(fields[i])) {
                    fields[i] = null;
                }
            }
            return fields;
        }

        private @Nullable Object[] values(@Nullable String[] fields) {
            @Nullable Object[] row = new Object[columns.length];
            for (int i = 0; i < row.length; i++) {
                Field column = wanted.field(columns[i]);
                String text = fields[positions.get(columns[i])];
                try {
                    String plain = text == null ? null : respellings.get(i).apply(text);
                    row[i] = plain == null || !parses ? plain : Conversions.parse(plain, column.type());
                } catch (IllegalArgumentException e) {
                    long line =
                            start == 0 ? layout.linesToSkip() + parsers.get(0).getCurrentLineNumber() : 0;
                    throw Columns.badField(label, column, String.valueOf(text), line);
                }
            }
            return row;
        }

        @Override
        public void close() {
            texts.forEach(text -> TextFiles.close(file, text));
        }
    }
}
