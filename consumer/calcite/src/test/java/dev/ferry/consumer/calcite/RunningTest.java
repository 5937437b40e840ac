package dev.ferry.consumer.calcite;

import static dev.ferry.consumer.calcite.Fixtures.calcite;
import static dev.ferry.consumer.calcite.Fixtures.call;
import static dev.ferry.consumer.calcite.Fixtures.col;
import static dev.ferry.consumer.calcite.Fixtures.count;
import static dev.ferry.consumer.calcite.Fixtures.cross;
import static dev.ferry.consumer.calcite.Fixtures.failure;
import static dev.ferry.consumer.calcite.Fixtures.numbers;
import static dev.ferry.consumer.calcite.Fixtures.row;
import static dev.ferry.consumer.calcite.Fixtures.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunningTest {
    @Test
    void rowsStream() {
        try (Session session = new Counter(Long.MAX_VALUE).session();
                Result result = session.run(Plan.of(Counter.READ))) {
            assertThat(result.iterator().next().values()).containsExactly(0L);
        }
    }

    @Test
    void aLimitStopsItsScan() {
        Counter counter = new Counter(Long.MAX_VALUE);
        try (Session session = counter.session()) {
            assertThat(rows(session, new Rel.Fetch(Counter.READ, Expr.Literal.of(1L), Expr.Literal.of(2L), false)))
                    .isEqualTo("[[1], [2]]");
        }
        // Calcite's JDBC layer reads one row ahead.
        assertThat(counter.taken).hasValueLessThanOrEqualTo(4);
    }

    @Test
    void cancellingStopsAQueryThatGivesNoRows() {
        Counter counter = new Counter(Long.MAX_VALUE);
        try (Session session = counter.session();
                Result result = session.run(Plan.of(count(Counter.READ)))) {
            CompletableFuture<Void> canceller = CompletableFuture.runAsync(() -> {
                while (counter.taken.get() == 0) {
                    Thread.onSpinWait();
                }
                result.cancel();
            });
            failure(ErrorKind.QUERY_FAILED, result::toList).contains("cancelled");
            canceller.join();
        }
    }

    @Test
    void rowsBeforeAFailureArriveAndThenItIsThrown() {
        try (Session session = calcite().open();
                Result result = session.run(
                        Plan.of(new Rel.Project(numbers(row(2), row(0)), List.of(call("divide", 4L, col(0))))))) {
            Iterator<Row> rows = result.iterator();
            assertThat(rows.next().values()).containsExactly(2L);
            failure(ErrorKind.QUERY_FAILED, rows::hasNext).contains("division by zero");
        }
    }

    @Test
    void whatCannotSpillFailsBeforeTheHeapIsFullAndTheSessionGoesOn() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        HoldTooMuch.class.getName())
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).isZero();
        assertThat(output).contains("QUERY_FAILED", "cannot spill", "-Xmx", "--engine duckdb", "[[1000]]");
    }

    static final class HoldTooMuch {
        public static void main(String[] arguments) {
            Rel thousand =
                    numbers(IntStream.range(0, 1000).mapToObj(n -> row(n)).toArray(long[][]::new));
            try (Session session = calcite().open()) {
                try {
                    rows(
                            session,
                            new Rel.Aggregate(
                                    cross(cross(thousand, thousand), thousand),
                                    List.of(),
                                    List.of(new Measure(call("mode", col(0))))));
                } catch (FerryException e) {
                    System.out.println(e.kind() + " " + e.getMessage());
                }
                System.out.println(rows(session, count(thousand)));
            }
        }

        private HoldTooMuch() {}
    }
}
