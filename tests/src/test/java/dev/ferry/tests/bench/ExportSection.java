package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.producer.Frame;
import dev.ferry.tests.Project;
import dev.ferry.tests.sql.PlainDuckDb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Ten million rows to CSV and to Parquet, against DuckDB's own COPY, in a process with a small heap. */
final class ExportSection {
    private static final long ROWS = 10_000_000;
    private static final String HEAP = "-Xmx256m";

    private ExportSection() {}

    static boolean run(int repeats) throws Exception {
        Path source = Cached.of("export-" + ROWS + ".parquet", target -> {
            try (PlainDuckDb duckDb = new PlainDuckDb()) {
                duckDb.execute("COPY (SELECT range AS id, (range % 1000)::INTEGER AS shop, random() AS weight,"
                        + " (random() * 1000)::DECIMAL(10, 2) AS price, DATE '2020-01-01' + (range % 2000)::INTEGER AS day,"
                        + " 'item ' || hash(range) % 100000 AS item FROM range(" + ROWS + ")) TO '" + target
                        + "' (FORMAT parquet)");
            }
        });
        return new ProcessBuilder(
                                Project.java(),
                                "@" + Project.root().resolve("bin/jvm.options"),
                                HEAP,
                                "-cp",
                                System.getProperty("java.class.path"),
                                ExportSection.class.getName(),
                                source.toString(),
                                String.valueOf(repeats))
                        .inheritIO()
                        .start()
                        .waitFor()
                == 0;
    }

    /** Takes the source file and the number of repeats. */
    public static void main(String[] arguments) throws Exception {
        Path source = Path.of(arguments[0]);
        Race.printHeader("COPY");
        try (Session session = Session.builder().table("sales", source).open();
                PlainDuckDb duckDb = new PlainDuckDb()) {
            Frame sales = Frame.table("sales", session.schema("sales"));
            for (Format format : List.of(Format.CSV, Format.PARQUET)) {
                Export ferry = file -> session.write(sales, file);
                Export copy = file -> duckDb.execute("COPY (FROM '" + source + "') TO '" + file + "'");
                checkAlike(ferry, copy, format);
                Race.of(Integer.parseInt(arguments[1]), () -> size(ferry, format), () -> size(copy, format))
                        .print(String.format(Locale.ROOT, "%s, %,d rows", format, ROWS));
            }
        }
    }

    private interface Export {
        void to(Path file) throws Exception;
    }

    private static long size(Export export, Format format) throws Exception {
        try (Scratch scratch = Scratch.temporary()) {
            Path file = scratch.folder().resolve("rows." + format);
            export.to(file);
            return Files.size(file);
        }
    }

    private static void checkAlike(Export ferry, Export copy, Format format) throws Exception {
        try (Scratch scratch = Scratch.temporary()) {
            Path ours = scratch.folder().resolve("ours." + format);
            Path theirs = scratch.folder().resolve("theirs." + format);
            ferry.to(ours);
            copy.to(theirs);
            if (format == Format.CSV
                    ? Files.mismatch(ours, theirs) >= 0
                    : !digest(ours).equals(digest(theirs))) {
                throw new IllegalStateException("the " + format + " files differ");
            }
        }
    }

    private static List<?> digest(Path file) throws Exception {
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            return duckDb.rows("SELECT count(*), bit_xor(hash(t))::VARCHAR FROM '" + file + "' t");
        }
    }
}
