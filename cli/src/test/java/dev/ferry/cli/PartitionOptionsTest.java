package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.read.PlanReader;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PartitionOptionsTest extends CommandTest {
    @Test
    void writesParquetUnlessAskedAndAddsOnlyIfAsked() {
        String write = "run @/q.proto --output @/new/out --partition-by N";
        assertThat(ferry(write + " --validate").err()).contains("agree on 3 rows");
        assertThat(folder.resolve("new/out/n=20")).isDirectoryContaining("glob:**.parquet");
        ferry(write).failed(6, "has rows already", "--partition-mode");
        ferry(write + " --partition-mode append").succeeded();
        ferry(write + " --partition-mode append --format csv").failed(6, "would be csv");
        assertThat(ferry("run @/q.proto --table t=@/new/out --format csv").succeeded())
                .isEqualTo("name,n\n日本,1\n日本,1\n\"\",20\n\"\",20\n,3\n,3\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --partition-by n                                     | --output
            --partition-by n --output-dir @/out                  | --output
            --partition-by n --output @/out @/q.proto            | one plan
            --partition-by n --output @/out --format table       | not as table
            --partition-by n --output @/out --partition-mode all | replace-partitions
            --partition-mode append --output @/out               | goes with --partition-by
            """)
    void refusesWhatItWouldIgnore(String options, String advice) {
        ferry("run @/q.proto " + options).failed(2, advice);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(Partitioning.Mode.class)
    void aPlanKeepsItsPartitioning(Partitioning.Mode mode) {
        Rel sink = new Rel.Sink("out", Rel.Sink.Format.CSV, Partitioning.by("n").withMode(mode), COLUMNS, TABLE);
        Plan.of(sink).write(folder.resolve("w.proto"));
        ferry("convert @/w.proto --output @/w.json").succeeded();
        assertThat(PlanReader.read(folder.resolve("w.json")).roots().get(0).input())
                .isEqualTo(sink);
        assertThat(ferry("explain @/w.json").succeeded()).contains("partitioned by n", mode.toString());
    }

    @Test
    void aPlanNeedsLeaveToWriteAndAConsumerThatKnowsPartitions() throws IOException {
        plan("w.proto", new Rel.Sink("out", Rel.Sink.Format.CSV, Partitioning.by("n"), COLUMNS, TABLE));
        ferry("run @/w.proto").failed(6, "--allow-write");
        ferry("run @/w.proto --allow-write @ --output @/other --partition-by n").failed(2, "the plan has 0");
        ferry("run @/w.proto --allow-write @").succeeded();
        assertThat(folder.resolve("out/n=3")).isDirectoryContaining("glob:**.csv");

        ferry("convert @/w.proto --target datafusion --output @/x.proto").failed(4, "cannot run");
        Files.writeString(folder.resolve("files.yaml"), """
                supported_types: [I32, STRING, VARCHAR, FIXED_CHAR]
                supported_relations: [READ, {relation: EXTENSION_SINGLE, message_types: [type.googleapis.com/dev.ferry.FileSink]}]
                """);
        ferry("convert @/w.proto --target @/files.yaml --output @/x.proto").failed(4, "PartitionedSink");
    }
}
