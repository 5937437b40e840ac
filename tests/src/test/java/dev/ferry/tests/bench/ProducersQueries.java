package dev.ferry.tests.bench;

import com.google.gson.Gson;
import dev.ferry.tests.bench.QueriesSection.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The TPC-H plans that other producers wrote, from the conformance suite's folder {@code producers}. */
final class ProducersQueries {
    private static final double TOLERANCE = 1e-9;

    /** DuckDB wrote into these the largest customer key of scale 0.1, so on other data they are not their SQL. */
    private static final String FOR_ONE_SCALE = "duckdb-tpch-q(05|07|08|10|18)";

    /** {@code slack} is how far each column may be from the SQL's, where the plan declares fewer digits. */
    private record Case(String id, String says, @Nullable List<Double> slack) {
        boolean agree(List<List<Object>> actual, List<List<Object>> expected) {
            // Rows with equal keys may come in any order.
            List<List<Object>> left = new ArrayList<>(expected);
            for (List<Object> row : actual) {
                int match = IntStream.range(0, left.size())
                        .filter(i -> same(row, left.get(i)))
                        .findFirst()
                        .orElse(-1);
                if (match < 0) {
                    return false;
                }
                left.remove(match);
            }
            return left.isEmpty();
        }

        private boolean same(List<Object> actual, List<Object> expected) {
            return IntStream.range(0, expected.size())
                    .allMatch(i -> (actual.get(i) instanceof Number ours && expected.get(i) instanceof Number theirs)
                            ? Math.abs(ours.doubleValue() - theirs.doubleValue())
                                    <= (slack == null ? 0 : slack.get(i)) + TOLERANCE * Math.abs(theirs.doubleValue())
                            : Objects.equals(actual.get(i), expected.get(i)));
        }
    }

    private ProducersQueries() {}

    static List<Query> of(Path folder, List<Integer> numbers) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve("cases.jsonl"))) {
            Case entry = new Gson().fromJson(line, Case.class);
            if (entry.id().matches("(duckdb|isthmus)-tpch-q\\d+")
                    && !entry.id().matches(FOR_ONE_SCALE)
                    && numbers.contains(Integer.valueOf(entry.id().replaceAll("\\D", "")))) {
                Path plan = folder.resolve("plans").resolve(entry.id() + ".json");
                queries.add(new Query(entry.id(), entry.says(), plan, entry::agree));
            }
        }
        return queries;
    }
}
