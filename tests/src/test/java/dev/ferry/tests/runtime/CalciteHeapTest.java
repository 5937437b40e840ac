package dev.ferry.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.FerryException;
import dev.ferry.tests.flight.FerryProcess;
import dev.ferry.tests.sql.Answer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query on the Calcite engine spills or fails before the heap is full, when any thread could be the one to fail. */
class CalciteHeapTest {
    private record Case(String sql, String outcome) {}

    private static final List<Case> CASES = List.of(
            new Case("SELECT count(DISTINCT i) FROM range(600000) t(i)", "[[600000]]"),
            new Case(
                    "SELECT max(string_agg) FROM (SELECT string_agg(repeat('x', 100), ',') OVER (ORDER BY i) AS string_agg FROM range(3000) t(i))",
                    "cannot spill one partition of a window"),
            ofOneRow("list_transform(range(20000000 + i), lambda x: x + 1)", "transform"),
            ofOneRow("list_transform(range(3000 + i), lambda x: repeat('x', 100000) || x)", "transform"),
            ofOneRow("list_filter(range(20000000 + i), lambda x: x > 1)", "filter"),
            ofOneRow("list_sort(range(20000000 + i))", "sort"),
            ofOneRow("flatten([range(20000000 + i)])", "flatten"),
            ofOneRow("string_split(repeat('ab,', 2000000) || i, ',')", "string_split"),
            ofOneRow("regexp_extract_all(repeat('ab,', 2000000) || i, 'a')", "regexp_match_substring_all"),
            ofOneRow("repeat(i::VARCHAR, 70000000)", "repeat"),
            ofOneRow("replace(repeat('a', 10000) || i, 'a', repeat('b', 10000))", "replace"),
            new Case("SELECT count(*) FROM (SELECT unnest(range(1000000 + i)) FROM range(1) t(i))", "[[1000000]]"));

    @TempDir
    Path temporary;

    private static Case ofOneRow(String value, String function) {
        return new Case("SELECT " + value + " FROM range(1) t(i)", "out of memory: " + function + " would take");
    }

    @Test
    void isNeverFull() throws Exception {
        List<String> command = new ArrayList<>(FerryProcess.java());
        command.addAll(List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError", CalciteHeapTest.class.getName()));
        try (FerryProcess process = new FerryProcess(command, Map.of("TMPDIR", temporary.toString()))) {
            FerryProcess.Ended ended = process.end();
            assertThat(ended.out().lines().toList())
                    .as(ended.err())
                    .zipSatisfy(CASES, (line, expected) -> assertThat(line).contains(expected.outcome()));
        }
        assertThat(Workloads.contents(temporary)).isEmpty();
    }

    public static void main(String[] arguments) {
        try (Session session = Session.builder().engine("calcite").open()) {
            for (Case query : CASES) {
                try {
                    System.out.println(
                            Answer.rows(session, SqlCompiler.of(session::schema).compile(query.sql())));
                } catch (FerryException e) {
                    System.out.println(e.reason());
                }
            }
        }
    }
}
