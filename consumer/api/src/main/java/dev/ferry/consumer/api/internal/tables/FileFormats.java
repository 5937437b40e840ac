package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a file's format by its name and its first bytes, and names those that Ferry does not read. */
final class FileFormats {
    private static final String PACKED = "(?:\\.(?:gz|zst|zstd))?";
    private static final Pattern DATA_FILE =
            Pattern.compile("(?is)(.+)\\.(parquet|arrows?|feather|(?:csv|tsv|jsonl|ndjson)" + PACKED + ")");
    private static final Pattern EXTENSION = Pattern.compile("(?s).*?(?:\\.([^.]*))??" + PACKED);
    private static final Pattern NO_DATA = Pattern.compile(
            "(?is)(readme|license|notice|changelog)(\\.txt)?|thumbs\\.db|desktop\\.ini|~\\$.*|.*(~|_\\$folder\\$)"
                    + "|.*\\.(md|rst|html?|pdf|png|jpe?g|svg|crc|md5|sha256|sql|ddl|proto|py|ipynb|r|sh|java|ya?ml|toml)");
    private static final int MAGIC_BYTES = 16;
    private static final Map<String, String> OTHERS = Map.of(
            "PK\3\4", "a zip archive",
            "\u00d0\u00cf\u0011\u00e0", "an Excel workbook of the old kind",
            "BZh91AY", "compressed with bzip2",
            "\u00fd7zXZ", "compressed with xz",
            "\4\"M\u0018", "compressed with LZ4",
            "7z\u00bc\u00af", "a 7-Zip archive",
            "Obj\1", "an Avro file",
            "SQLite format 3", "an SQLite database",
            "%PDF-", "a PDF document");
    private static final Map<String, String> OTHER_NAMES = Map.ofEntries(
            Map.entry("xlsx", "an Excel workbook"),
            Map.entry("xlsm", "an Excel workbook"),
            Map.entry("xls", "an Excel workbook"),
            Map.entry("ods", "an OpenDocument spreadsheet"),
            Map.entry("orc", "an ORC file"),
            Map.entry("avro", "an Avro file"),
            Map.entry("xml", "an XML document"),
            Map.entry("bz2", "compressed with bzip2"),
            Map.entry("xz", "compressed with xz"),
            Map.entry("lz4", "compressed with LZ4"),
            Map.entry("7z", "a 7-Zip archive"),
            Map.entry("zip", "a zip archive"),
            Map.entry("duckdb", "a DuckDB database, which --db opens"));

    enum Kind {
        PARQUET,
        ARROW,
        DELIMITED,
        TABS,
        JSON_LINES,
        JSON
    }

    private FileFormats() {}

    /** The table that a file holds by its name, or null if it has no data file's extension. */
    static @Nullable String tableName(Path file) {
        Matcher parts = DATA_FILE.matcher(file.getFileName().toString());
        return parts.matches() ? parts.group(1) : null;
    }

    /** The name without its format's and its compression's extensions. */
    static String stem(Path file) {
        return file.getFileName().toString().replaceFirst("(?is)(\\.(csv|tsv|jsonl))?\\.[^.]*" + PACKED + "$", "");
    }

    /** Whether its name alone shows that it holds rows. */
    static boolean isData(Path file) {
        return tableName(file) != null;
    }

    /** Whether it is one of the documents, scripts and backups that lie beside data. */
    static boolean isNoData(Path file) {
        return NO_DATA.matcher(file.getFileName().toString()).matches();
    }

    static String extension(Path file) {
        Matcher parts = EXTENSION.matcher(file.getFileName().toString().toLowerCase(Locale.ROOT));
        return parts.matches() ? Objects.toString(parts.group(1), "") : "";
    }

    /** The first bytes, a character for each. */
    static String magic(Path file) {
        if (Locations.isRemote(file) && extension(file).equals("parquet")) {
            // Its footer tells as much, and this would be a request of its own.
            return "PAR1";
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw FerryException.missingInput(
                    file + " is a pipe or a device, and a table may be read more than once; save it as a file");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(MAGIC_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        }
    }

    static String compression(String magic) {
        // The second kind of Zstandard frame holds notes, as parallel compressors write first.
        return magic.startsWith("\u001f\u008b")
                ? "gzip"
                : magic.startsWith("(\u00b5/\u00fd") || magic.startsWith("*M\u0018", 1) ? "zstd" : "none";
    }

    static Kind of(DataFile file, String magic) {
        if (file.declared() != null) {
            return file.declared() instanceof Source.Text
                    ? Kind.DELIMITED
                    : file.declared() instanceof Source.Arrow ? Kind.ARROW : Kind.PARQUET;
        }
        String extension = extension(file.path());
        // Text could start with the letters alone, but not with the control characters that follow them.
        if (extension.equals("parquet") || magic.startsWith("PAR1\u0015")) {
            return Kind.PARQUET;
        }
        if (extension.matches("arrows?|feather") || magic.startsWith("ARROW1\0")) {
            return Kind.ARROW;
        }
        other(file.path(), magic).ifPresent(what -> {
            throw FerryException.unsupported(what);
        });
        if (file.listed() && !extension.matches("csv|tsv|tab|json|jsonl|ndjson")) {
            throw FerryException.unsupported(
                    "the name of " + file.path() + " does not say how it holds its rows; give it"
                            + " an extension, move it away, or choose the table's files with a glob");
        }
        return switch (extension) {
            case "tsv", "tab" -> Kind.TABS;
            case "jsonl", "ndjson" -> Kind.JSON_LINES;
            case "json" -> Kind.JSON;
            default -> Kind.DELIMITED;
        };
    }

    /** What to say of a file in a format that Ferry knows and does not read. */
    static Optional<String> other(Path file, String magic) {
        return Optional.ofNullable(OTHER_NAMES.get(extension(file)))
                .or(() -> OTHERS.keySet().stream()
                        .filter(magic::startsWith)
                        .findFirst()
                        .map(OTHERS::get))
                .map(what ->
                        file + " is " + what + "; as a table, Ferry reads Parquet, Arrow, CSV and JSON, plain or packed"
                                + " with gzip or Zstandard");
    }
}
