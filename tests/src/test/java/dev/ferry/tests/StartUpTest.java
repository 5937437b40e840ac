package dev.ferry.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.Ferry;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a cold start may not pay for, although all of it is on the class path. */
class StartUpTest {
    /** The libraries that a plain run needs. It loads no other, and of Ferry's other modules only their ways in. */
    private static final Pattern NEEDED =
            Pattern.compile("(javax?|jdk|sun|com\\.sun|picocli|org\\.duckdb|de\\.siegmar|org\\.jline"
                    + "|com\\.google\\.protobuf|org\\.apache\\.commons\\.(io|compress)|com\\.fasterxml\\.jackson\\.core"
                    + "|dev\\.ferry\\.(cli|plans|consumer\\.(api|sql|duckdb)))\\."
                    + "|dev\\.ferry\\.consumer\\.\\S*(Engine|Source|RemoteSession|Token) ");

    @Test
    void theTopFilmsExampleLoadsOnlyWhatItNeeds(@TempDir Path scratch) throws Exception {
        Path output = scratch.resolve("output.txt");
        Process process = new ProcessBuilder(
                        Project.java(),
                        "-Xlog:class+load:file=classes.txt:none",
                        "-cp",
                        classPathWithoutTests(),
                        Ferry.class.getName(),
                        "run",
                        Project.root()
                                .resolve("plans/examples/topfilms/topfilms.proto")
                                .toString())
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();

        int exitCode = process.waitFor();

        assertThat(exitCode).as(Files.readString(output)).isZero();
        assertThat(output).content().contains("avg_rating");
        List<String> loaded = Files.readAllLines(scratch.resolve("classes.txt"));
        assertThat(loaded).anyMatch(line -> line.startsWith("org.duckdb."));
        assertThat(loaded.stream().filter(line -> !NEEDED.matcher(line).lookingAt()))
                .isEmpty();
    }

    /** The tests register a kind of table of their own. */
    private static String classPathWithoutTests() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !Path.of(entry).endsWith("test-classes"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
