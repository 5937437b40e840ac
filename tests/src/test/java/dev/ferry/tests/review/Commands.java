package dev.ferry.tests.review;

import dev.ferry.cli.InProcess;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import dev.ferry.tests.Project;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the tests of the commands for reviewing plans share. */
final class Commands {
    private static final String TABLES = """
            CREATE TABLE t (k INTEGER, a INTEGER, b INTEGER, s VARCHAR, l INTEGER[]);
            CREATE TABLE u (k INTEGER, c INTEGER, d INTEGER)""";

    record Ended(int exit, String out, String err) {}

    private Commands() {}

    static Ended ferry(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InProcess.Ended ended =
                InProcess.ferry(out, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Ended(ended.exit(), out.toString(StandardCharsets.UTF_8), ended.err());
    }

    static Plan compile(String sql) {
        return SqlCompiler.ofDdl(TABLES).compile(sql);
    }

    static Path write(Path file, String sql) {
        compile(sql).write(file);
        return file;
    }

    static List<Path> tpch() {
        return IntStream.rangeClosed(1, 22)
                .mapToObj(query -> Project.root().resolve("plans/examples/tpch/q%02d.proto".formatted(query)))
                .toList();
    }
}
