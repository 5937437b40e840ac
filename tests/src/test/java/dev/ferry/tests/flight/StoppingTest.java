package dev.ferry.tests.flight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limit on time, back-pressure, and SIGTERM. */
@Timeout(60)
class StoppingTest {
    @TempDir
    Path folder;

    @Test
    void aClientThatStallsHoldsLittleMemoryAndLosesItsTurn() throws Exception {
        try (FerryProcess server = FerryProcess.start(
                        "serve", "--data", Shop.write(folder), "--max-queries", 1, "--query-timeout", 2);
                SqlClient client = new SqlClient(server.url());
                FlightStream stalled =
                        client.stream(client.execute(Shop.ENDLESS.toPlan().toBytes()))) {
            stalled.getSchema();
            // This one waits behind it, and gets its schema when it starts.
            try (FlightStream next =
                    client.stream(client.execute(Shop.SILENT.toPlan().toBytes()))) {
                assertThatThrownBy(next::next).hasMessageContaining("limit of 2 s");
            }
            AtomicLong rows = new AtomicLong();
            assertThatThrownBy(() -> count(stalled, rows)).hasMessageContaining("limit of 2 s");
            assertThat(rows.get()).isLessThan(500_000);
            assertThat(client.rows(Shop.SALES)).hasSize(3);
        }
    }

    @Test
    void workThatCannotBeStoppedLosesItsTurn() throws Exception {
        try (FerryProcess server = FerryProcess.start(
                        "serve", "--data", Shop.write(folder), "--max-queries", 1, "--query-timeout", 2);
                SqlClient client = new SqlClient(server.url())) {
            // The engine takes minutes for one row.
            String sql = "SELECT repeat(city, 1000000) LIKE '%' || repeat('_', 400000) || '!%' FROM sales";
            assertThatThrownBy(() -> client.rows(client.sql.execute(sql))).hasMessageContaining("limit of 2 s");
            assertThat(client.rows(client.sql.execute("SELECT 1"))).containsExactly("1");
        }
    }

    @Test
    void aQueryThatFillsTheHeapFailsAlone() throws Exception {
        try (FerryProcess server = FerryProcess.start(
                Map.of("JDK_JAVA_OPTIONS", "-Xmx96m"), "serve", "--engine", "calcite", "--data", Shop.write(folder))) {
            for (String sql : List.of(
                    "SELECT split_part(repeat(city || ',', 2000000), ',', 2) FROM sales",
                    "SELECT median(a.n * 1000000 + b.n) FROM numbers a, numbers b")) {
                try (SqlClient greedy = new SqlClient(server.url());
                        SqlClient next = new SqlClient(server.url())) {
                    assertThatThrownBy(() -> greedy.rows(greedy.sql.execute(sql)))
                            .hasMessageContaining("out of memory");
                    assertThat(next.rows(Shop.SALES)).hasSize(3);
                }
            }
        }
    }

    @Test
    void sigtermLetsQueriesEndAndThenFailsTheRest() throws Exception {
        try (FerryProcess server = FerryProcess.start("serve", "--data", Shop.write(folder), "--drain-timeout", 5);
                SqlClient client = new SqlClient(server.url());
                FlightStream finite = client.stream(
                        client.execute(Shop.ENDLESS.limit(1_000_000).toPlan().toBytes()));
                FlightStream endless =
                        client.stream(client.execute(Shop.ENDLESS.toPlan().toBytes()))) {
            finite.getSchema();
            endless.getSchema();
            server.handle().destroy();
            assertThatExceptionOfType(FlightRuntimeException.class)
                    .as("new calls are refused")
                    .isThrownBy(() -> {
                        while (true) {
                            client.sql.getTableTypes();
                        }
                    });

            AtomicLong rows = new AtomicLong();
            count(finite, rows);
            assertThat(rows).hasValue(1_000_000);
            assertThat(server.end()).isEqualTo(new FerryProcess.Ended(0, "", ""));
            assertThatExceptionOfType(FlightRuntimeException.class).isThrownBy(() -> count(endless, rows));
        }
    }

    private static void count(FlightStream stream, AtomicLong rows) {
        while (stream.next()) {
            rows.addAndGet(stream.getRoot().getRowCount());
        }
    }
}
