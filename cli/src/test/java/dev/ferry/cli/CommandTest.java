package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.console.Console;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command line in this process, in a folder that has a table and a plan that reads it. */
abstract class CommandTest {
    static final Schema COLUMNS = Schema.of(new Field("name", Type.STRING), new Field("n", Type.I32));
    static final Rel TABLE = new Rel.Read(new Source.Table(List.of("t")), COLUMNS);
    static final String CSV = "name,n\n日本,1\n\"\",20\n,3\n";

    @TempDir
    Path folder;

    byte[] input = new byte[0];
    boolean terminal;

    record Outcome(int exit, String out, String err) {
        String succeeded() {
            assertThat(err).isEmpty();
            assertThat(exit).isZero();
            return out;
        }

        void failed(int code, String... words) {
            assertThat(err).contains(words).hasLineCount(1);
            assertThat(exit).isEqualTo(code);
            assertThat(out).isEmpty();
        }
    }

    @BeforeEach
    void makeFiles() throws IOException {
        Files.writeString(folder.resolve("t.csv"), CSV);
        plan("q.proto", TABLE);
    }

    void plan(String name, Rel... roots) throws IOException {
        Files.write(
                folder.resolve(name),
                PlanWriter.toBytes(Plan.of(Stream.of(roots).map(Root::new).toArray(Root[]::new)), Target.DEFAULT));
    }

    /** An @ stands for the test's folder. */
    Outcome ferry(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input), out, new PrintStream(err, true, StandardCharsets.UTF_8), terminal);
        int exit = Ferry.run(
                console,
                Stream.of(line.split(" "))
                        .map(word -> word.replace("@", folder.toString()))
                        .toArray(String[]::new));
        return new Outcome(exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
