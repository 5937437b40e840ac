package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The limits of a run, and the formats that guard against their readers. */
class RunOptionsTest extends CommandTest {
    @Test
    void takesLimitsWhereTheyHold() {
        assertThat(ferry("run @/q.proto --format csv --memory-limit 0.5G --threads 1 --timeout 5m")
                        .succeeded())
                .isEqualTo(CSV);
        assertThat(ferry(
                                "bench @/q.proto --engine duckdb,calcite --memory-limit 1G --threads 1 --timeout 300 --repeats 1")
                        .succeeded())
                .contains("duckdb", "calcite");
    }

    @Test
    void refusesLimitsThatWouldNotHold() {

        ferry("run @/q.proto --remote grpc://127.0.0.1:1 --timeout 5").failed(2, "--remote", "--timeout");
        ferry("run @/q.proto --threads 0").failed(2, "threads");
        ferry("serve --threads 0").failed(2, "threads");
        ferry("run @/q.proto --timeout 0").failed(2, "timeout");
        ferry("run @/q.proto --timeout soon").failed(2, "'soon' is not a time");
        ferry("run @/q.proto --memory-limit 0").failed(2, "memory limit");
    }

    @Test
    void keepsFormulasTextForASpreadsheet() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "name,n\n=1+1,-1\n @x,2\na;+b,3\nx-y,4\n");
        ferry("run @/q.proto --format spreadsheet --output-dir @/out").succeeded();
        assertThat(Files.readString(folder.resolve("out/q.csv")))
                .isEqualTo("\uFEFFname,n\n'=1+1,-1\n' @x,2\na;'+b,3\nx-y,4\n");
    }

    @Test
    void marksARowOfNullsOnStandardOutput() throws IOException {
        String marked = "name,n\na,1\n\\N,\n";
        Files.writeString(folder.resolve("t.csv"), marked);
        assertThat(ferry("run @/q.proto --format csv").succeeded()).isEqualTo(marked);
    }
}
