package dev.ferry.tests.sources;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ferry.cli.InProcess;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.producer.Column;
import dev.ferry.producer.Frame;
import dev.ferry.tests.sql.Answer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A folder of lake tables. The rows that their writer gives for a state are in {@code expected/NAME@STATE}. */
record LakeFolder(Path path) {
    /** Unpacks an archive among the tests' resources. */
    static LakeFolder unpacked(String resource, Path path) throws IOException {
        try (InputStream packed = LakeFolder.class.getResourceAsStream("/" + resource);
                TarArchiveInputStream archive = new TarArchiveInputStream(new GZIPInputStream(packed), "UTF-8")) {
            for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (entry.isDirectory()) {
                    Files.createDirectories(path.resolve(entry.getName()));
                } else {
                    Files.copy(archive, path.resolve(entry.getName()));
                }
            }
        }
        return new LakeFolder(path.toRealPath());
    }

    Path table(String name) {
        return path.resolve(name);
    }

    Path expected(String nameAndState) {
        return path.resolve("expected").resolve(nameAndState);
    }

    /** Each {@code NAME@STATE} that has expected rows. */
    List<String> states() throws IOException {
        return files("expected", ".*\\.parquet").stream()
                .map(rows -> rows.getParent().getFileName().toString())
                .toList();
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

    /** A state that is no number is the table's latest. */
    private SessionBuilder at(String engine, String nameAndState) {
        String[] parts = nameAndState.split("@", -1);
        SessionBuilder builder = Session.builder().engine(engine).table("lake", table(parts[0]));
        return parts[1].matches("\\d+") ? builder.asOf("lake", Long.parseLong(parts[1])) : builder;
    }

    /** The state has its writer's columns and rows, whatever the JVM's zone. */
    void checkRows(String engine, String nameAndState) {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
        try (Session lake = at(engine, nameAndState).open();
                Session plain =
                        Session.builder().table("t", expected(nameAndState)).open()) {
            assertThat(lake.schema("lake").depthFirstNames())
                    .isEqualTo(plain.schema("t").depthFirstNames());
            assertThat(rows(lake, "SELECT * FROM lake"))
                    .containsExactlyInAnyOrderElementsOf(rows(plain, "SELECT * FROM t"));
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    /** No comparison of a column with one of its values skips a file that has a matching row. Rows have an id. */
    void checkComparisons(String nameAndState) {
        try (Session session = at("duckdb", nameAndState)
                .table("plain", expected(nameAndState))
                .open()) {
            Schema schema = session.schema("lake");
            for (Field field : schema.fields()) {
                if (field.type().kind().isNested()) {
                    continue;
                }
                Column column = col(field.name());
                List<Column> filters = new ArrayList<>(List.of(column.isNull(), column.isNotNull()));
                session.values(Frame.table("plain", schema).select(column)).stream()
                        .filter(Objects::nonNull)
                        .distinct()
                        .limit(8)
                        .map(value -> lit(value, field.type()))
                        .forEach(
                                value -> filters.addAll(List.of(column.eq(value), column.lt(value), column.gt(value))));
                assertThat(session.values(ids("lake", schema, filters)))
                        .as(field.name())
                        .containsExactlyInAnyOrderElementsOf(session.values(ids("plain", schema, filters)));
            }
        }
    }

    /** A read for each filter. An id's thousands say which filter it met. */
    private static Frame ids(String table, Schema schema, List<Column> filters) {
        return IntStream.range(0, filters.size())
                .mapToObj(i -> Frame.table(table, schema)
                        .filter(filters.get(i))
                        .select(col("id").plus(1000 * i).as("id")))
                .reduce(Frame::union)
                .orElseThrow();
    }

    static List<List<Object>> rows(SessionBuilder builder, String query) {
        try (Session session = builder.open()) {
            return rows(session, query);
        }
    }

    static List<List<Object>> rows(Session session, String query) {
        SqlCompiler compiler =
                SqlCompiler.of(table -> session.schemas().find(table).orElseThrow());
        return Answer.rows(session, compiler.compile(query));
    }

    static FerryException fails(SessionBuilder builder, String query, ErrorKind kind, String... words) {
        FerryException error = catchThrowableOfType(FerryException.class, () -> rows(builder, query));
        assertThat(error).hasMessageContainingAll(words);
        assertThat(error.kind()).as(error.getMessage()).isEqualTo(kind);
        return error;
    }

    /** What a command prints, which must succeed. */
    static String ferry(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InProcess.Ended ended =
                InProcess.ferry(out, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        assertThat(ended.exit()).as(ended.err()).isZero();
        return out.toString(StandardCharsets.UTF_8);
    }

    /** The error of a command, which must fail. */
    static String refusal(Object... arguments) {
        InProcess.Ended ended = InProcess.ferry(
                OutputStream.nullOutputStream(),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        assertThat(ended.exit()).isNotZero();
        return ended.err();
    }
}
