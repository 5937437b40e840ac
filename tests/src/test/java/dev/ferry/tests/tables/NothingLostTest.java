package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that change under a query, and changes that meet each other. */
class NothingLostTest extends OnEachEngine {
    private static final Source.Table T = new Source.Table(List.of("t"));

    private static Plan insert(Schema schema, Object... row) {
        Rel rows = Frame.values(schema, List.of(Arrays.asList(row)))
                .toPlan()
                .roots()
                .get(0)
                .input();
        return Plan.of(new Rel.Write(T, schema, Rel.Write.Operation.INSERT, Rel.Write.IfExists.ERROR, false, rows));
    }

    private void replace(Path file, Path next) throws IOException {
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @Test
    void aFileThatIsReplacedBeforeTheFirstRowIsReadAsItThenIs() throws Exception {
        Path text = data.write("t.csv", "id,price\n1,2.5\n");
        Path parquet = data.parquet("p.parquet", "SELECT 2::BIGINT AS price");
        try (Session session = data.open()) {
            Result ofText = session.run(Folder.compile(session, "SELECT price FROM t"));
            Result ofParquet = session.run(Folder.compile(session, "SELECT price FROM p"));
            replace(text, data.write("next", "price,id\n7.5,1\n"));
            replace(parquet, data.parquet("next", "SELECT 2.6::DOUBLE AS price"));
            assertThat(ofText.toList()).hasToString("[{price=7.5}]");
            assertThatThrownBy(ofParquet::toList).hasMessageContaining("cannot hold the value '2.6'");
        }
    }

    @Test
    void aFileThatChangesAfterTheFirstRowFailsTheQuery() throws IOException {
        Path file = data.write("t.csv", "n\n" + "1\n".repeat(500_000));
        try (Session session = data.open()) {
            Iterator<Row> rows =
                    session.run(Folder.compile(session, "SELECT n FROM t")).iterator();
            rows.next();
            data.write("t.csv", "n\n" + "22\n".repeat(500_000));
            assertThatThrownBy(() -> rows.forEachRemaining(row -> {}))
                    .hasMessageContaining(file.getFileName() + " was changed while the query read it");
        }
    }

    @Test
    void twoThreadsThatInsertBothKeepTheirRows() throws Exception {
        data.parquet("t.parquet", "SELECT range AS n FROM range(1000)");
        Plan insert = insert(Schema.of(new Field("n", Type.I64)), -1L);
        try (Session session = data.open()) {
            Runnable three =
                    () -> IntStream.range(0, 3).forEach(i -> session.run(insert).close());
            CompletableFuture<Void> other = CompletableFuture.runAsync(three, task -> new Thread(task).start());
            three.run();
            other.get();
        }
        assertThat(data.sql("SELECT count(*) FROM t")).isEqualTo("[[1006]]");
        assertThat(data.path().toFile().list()).containsExactly("t.parquet");
    }

    @Test
    void anInsertLeavesTheOtherRowsAsTheyWere() throws IOException {
        Path file = data.write("t.parquet", Folder.sample("wide-decimal"));
        assertThat(data.outcome(session -> session.run(insert(session.schema("t"), 2L, BigDecimal.ONE))))
                .contains("decimals of more than 38 digits");
        assertThat(file).hasBinaryContent(Folder.sample("wide-decimal"));

        data.write("t.parquet", Folder.sample("int96"));
        LocalDateTime added = LocalDateTime.parse("2030-01-01T00:00");
        assertThat(data.outcome(session -> session.run(insert(Schema.of(new Field("ts", Type.timestamp(6))), added))))
                .startsWith(Folder.REFUSED);
        assertThat(file).hasBinaryContent(Folder.sample("int96"));
        if (!engine.equals("spark")) {
            data.outcome(session -> session.run(insert(session.schema("t"), added)));
            assertThat(data.sql("SELECT ts FROM t WHERE ts IS NOT NULL ORDER BY 1"))
                    .isEqualTo("[[2024-01-01T10:00:00.123456789], [2030-01-01T00:00]]");
        }
    }
}
