package dev.ferry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sizes that docs/inspecting.md promises. */
class LargePlansTest {
    private static final List<String> ENGINES = List.of("duckdb", "calcite");

    /** Less those that DuckDB itself takes many seconds to plan. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"SEMI_JOINS", "JOINS", "KEYS", "ROWS"})
    void runs(Shape shape) {
        byte[] plan = shape.plan(shape.large()).toBytes();
        for (String engine : ENGINES) {
            try (Session session = Session.builder().engine(engine).open()) {
                assertThat(rows(session, plan))
                        .as(engine)
                        .containsExactlyInAnyOrderElementsOf(shape.answer(shape.large()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void aFileOfTenThousandColumnsIsRead(String engine, @TempDir Path folder) throws IOException {
        Plan wide = Shape.COLUMNS.plan(10_000);
        Rel table = wide.relations().get(wide.relations().size() - 1);
        List<Long> row = IntStream.range(0, 10_000).mapToObj(Long::valueOf).toList();
        Files.write(
                folder.resolve("wide.csv"),
                List.of(
                        String.join(",", table.schema().names()),
                        row.stream().map(String::valueOf).collect(Collectors.joining(","))));
        byte[] plan = Plan.of(new Rel.Read(new Source.Table(List.of("wide")), table.schema()))
                .toBytes();
        try (Session session = Session.builder().engine(engine).data(folder).open()) {
            assertThat(rows(session, plan)).containsExactly(row);
        }
    }

    @Test
    void theJsonOfADeepPlanGrowsInStepWithIt() {
        byte[] json =
                PlanWriter.toJson(Shape.FILTERS.plan(5000), Target.DEFAULT).getBytes(StandardCharsets.UTF_8);
        assertThat(json).hasSizeLessThan(5000 * 1000);
        assertThat(PlanReader.read(json).relations()).hasSize(5001);
    }

    private static List<List<Long>> rows(Session session, byte[] plan) {
        List<List<Long>> rows = new ArrayList<>();
        try (Result result = session.run(session.read(plan))) {
            for (Row row : result) {
                rows.add(IntStream.range(0, row.schema().size())
                        .mapToObj(i -> (Long) row.get(i))
                        .toList());
            }
        }
        return rows;
    }
}
