package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.TextOptions;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Decides how a file holds its rows. */
final class Layouts {
    private static final Pattern JSON_LINES = Pattern.compile("(?s).*\\.(jsonl|ndjson|json)(\\.gz)?");
    private static final Pattern TABS = Pattern.compile("(?s).*\\.(tsv|tab)(\\.gz)?");
    private static final String PARQUET_MAGIC = "PAR1";
    private static final String GZIP_MAGIC = "\u001f\u008b";
    private static final Layout PARQUET = new Layout.Parquet();

    private Layouts() {}

    static DataFile detect(String table, Path path, @Nullable Schema wanted, TextOptions options) {
        String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
        String magic = magic(path);
        boolean namedAsText = FileFinder.tableName(path) != null;
        if (name.endsWith(".parquet") || (magic.equals(PARQUET_MAGIC) && !namedAsText)) {
            return new DataFile(path, false, PARQUET);
        }
        DataFile raw = new DataFile(path, magic.startsWith(GZIP_MAGIC), PARQUET);
        if (JSON_LINES.matcher(name).matches()) {
            return new DataFile(path, raw.gzip(), JsonLinesFile.layout(raw, wanted));
        }
        Layout.Spelling spelling = spelling(raw, options);
        Layout lines = new Layout.Delimited(",", "", "", 0, List.of(), 1, List.of(), false, spelling);
        List<String> start = DelimitedFile.start(new DataFile(path, raw.gzip(), lines))
                .lines()
                .toList();
        HeaderFinder finder = new HeaderFinder(
                table + " (" + path + ")", start, TABS.matcher(name).matches(), wanted, options, spelling);
        return checked(new DataFile(path, raw.gzip(), finder.layout()));
    }

    /** A byte order mark names the encoding, whatever was said for the other files. */
    private static Layout.Spelling spelling(DataFile file, TextOptions options) {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(file.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            Charset given = Objects.requireNonNullElse(options.encoding(), StandardCharsets.UTF_8);
            return new Layout.Spelling(
                    Objects.requireNonNullElse(bytes.getBOMCharsetName(), given.name()),
                    Objects.toString(options.dateFormat(), ""),
                    Objects.toString(options.decimalMark(), ""),
                    false);
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }

    /** The options add only what a plan cannot declare, which is the spelling. */
    static DataFile declared(Path path, Source.FileFormat format, @Nullable Schema wanted, TextOptions options) {
        boolean gzip = magic(path).startsWith(GZIP_MAGIC);
        if (!(format instanceof Source.Text text)) {
            return new DataFile(path, false, PARQUET);
        }
        if (wanted == null) {
            throw FerryException.invalid("a read of delimited text needs a schema with types");
        }
        String escape = text.escape().isEmpty() || text.quote().isEmpty() ? text.quote() : text.escape();
        List<String> marks = Stream.of(text.delimiter(), text.quote(), escape.equals(text.quote()) ? "" : escape)
                .filter(mark -> !mark.isEmpty())
                .toList();
        if (text.delimiter().isEmpty()
                || text.delimiter().getBytes(StandardCharsets.UTF_8).length > 4
                || !text.quote().matches("\\p{ASCII}?")
                || !escape.matches("\\p{ASCII}?")
                || Set.copyOf(marks).size() < marks.size()
                || marks.stream().anyMatch(mark -> mark.matches("(?s).*[\r\n\0].*"))) {
            throw FerryException.unsupported("delimited text needs a delimiter of 1 to 4 bytes, and a quote and an"
                    + " escape of one ASCII character each, all different and none a line end");
        }
        List<String> nullTexts = Stream.ofNullable(text.nullText()).toList();
        return checked(new DataFile(
                path,
                gzip,
                new Layout.Delimited(
                        text.delimiter(),
                        text.quote(),
                        escape,
                        text.linesToSkip(),
                        List.of(),
                        wanted.size(),
                        nullTexts,
                        false,
                        spelling(new DataFile(path, gzip, PARQUET), options))));
    }

    private static DataFile checked(DataFile file) {
        if (file.layout() instanceof Layout.Delimited layout) {
            DelimitedFile.check(file, layout, DelimitedFile.SAMPLE_CHARACTERS, Long.MAX_VALUE, row -> {});
        }
        return file;
    }

    private static String magic(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw FerryException.missingInput(
                    path + " is a pipe or a device, and a table may be read more than once; save it as a file");
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            return new String(bytes.readNBytes(PARQUET_MAGIC.length()), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }
}
