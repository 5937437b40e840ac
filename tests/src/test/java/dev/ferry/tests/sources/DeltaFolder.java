package dev.ferry.tests.sources;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.isthmus.sql.SqlCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A folder of Delta tables. The rows that their writer gives for a version are in {@code expected/NAME@VERSION}. */
record DeltaFolder(Path path) {
    /** The tables that {@code tests/sources/delta-spark/write} had Spark make. */
    static DeltaFolder bySpark(Path path) throws IOException {
        try (InputStream packed = DeltaFolder.class.getResourceAsStream("/delta-by-spark.tar.gz");
                TarArchiveInputStream archive = new TarArchiveInputStream(new GZIPInputStream(packed), "UTF-8")) {
            for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (entry.isDirectory()) {
                    Files.createDirectories(path.resolve(entry.getName()));
                } else {
                    Files.copy(archive, path.resolve(entry.getName()));
                }
            }
        }
        DeltaFolder folder = new DeltaFolder(path.toRealPath());
        folder.edit("clone", 0, text -> text.replace("@TABLES@", folder.path.toString()));
        return folder;
    }

    Path table(String name) {
        return path.resolve(name);
    }

    Path expected(String nameAndVersion) {
        return path.resolve("expected").resolve(nameAndVersion);
    }

    Path commit(String table, int version) {
        return table(table).resolve("_delta_log").resolve("%020d.json".formatted(version));
    }

    /** Also drops the table's checksums, which would stand in for what was changed. */
    void edit(String table, int version, UnaryOperator<String> change) throws IOException {
        Files.writeString(commit(table, version), change.apply(Files.readString(commit(table, version))));
        delete(table, ".*\\.crc");
    }

    /** Those whose paths below the table match. */
    List<Path> files(String table, String pattern) throws IOException {
        try (Stream<Path> all = Files.walk(table(table))) {
            return all.filter(file -> table(table).relativize(file).toString().matches(pattern))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        }
    }

    void delete(String table, String pattern) throws IOException {
        for (Path file : files(table, pattern)) {
            Files.delete(file);
        }
    }

    SessionBuilder on(String engine) {
        return Session.builder().engine(engine).data(path);
    }

    static List<List<Object>> rows(SessionBuilder builder, String query) {
        try (Session session = builder.open()) {
            return rows(session, query);
        }
    }

    static List<List<Object>> rows(Session session, String query) {
        SqlCompiler compiler = SqlCompiler.of(table -> session.schemas().find(table).orElseThrow());
        return session.run(compiler.compile(query)).toList().stream()
                .map(Row::values)
                .toList();
    }
}
