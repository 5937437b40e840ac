package dev.ferry.tests.tables;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.tests.cases.Wording;
import dev.ferry.tests.sql.PlainDuckDb;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** A data folder, and what an engine makes of the tables in it. */
record Folder(String engine, Path path) {
    static final String REFUSED = "refused: ";

    Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    Path write(String name, byte[] bytes) throws IOException {
        Path file = path.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    /** Written by plain DuckDB. */
    Path parquet(String name, String query) throws IOException, SQLException {
        Path file = write(name, "");
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            duckDb.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet)");
        }
        return file;
    }

    /** One of the files that pyarrow wrote, which docs/testing.md describes. */
    static byte[] sample(String name) throws IOException {
        try (InputStream bytes = Folder.class.getResourceAsStream(name + ".parquet")) {
            return bytes.readAllBytes();
        }
    }

    static byte[] packed(String text, String extension) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = extension.equals("gz")
                ? new GZIPOutputStream(bytes)
                : new io.airlift.compress.zstd.ZstdOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    Folder sub(String name) throws IOException {
        return new Folder(engine, Files.createDirectories(path.resolve(name)));
    }

    Session open() {
        return Session.builder().engine(engine).data(path).allowWrite(path).open();
    }

    /** The rows of a query with inferred types, or its refusal. */
    String sql(String query) {
        return outcome(session -> values(session, compile(session, query)));
    }

    /** The same with the types of this DDL. */
    String sql(String ddl, String query) {
        return outcome(session -> values(session, SqlCompiler.ofDdl(ddl).compile(query)));
    }

    String schema(String table) {
        return outcome(session -> session.schema(table).fields().stream()
                .map(field -> field.name() + " " + field.type().label())
                .collect(Collectors.joining(", ")));
    }

    static Plan compile(Session session, String query) {
        return SqlCompiler.of(table -> session.schemas().find(table).orElseThrow())
                .compile(query);
    }

    static List<List<Object>> values(Session session, Plan plan) {
        return session.run(plan).toList().stream().map(Row::values).toList();
    }

    /** An internal error is no refusal. */
    String outcome(Function<Session, Object> work) {
        try (Session session = open()) {
            return String.valueOf(work.apply(session));
        } catch (FerryException e) {
            if (e.kind() == ErrorKind.INTERNAL_ERROR) {
                throw e;
            }
            return REFUSED + Wording.checked(e).reason();
        }
    }
}
