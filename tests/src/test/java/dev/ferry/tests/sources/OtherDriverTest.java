package dev.ferry.tests.sources;

import static dev.ferry.tests.sources.Databases.fails;
import static dev.ferry.tests.sources.Databases.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Databases that Ferry knows only by JDBC, for which DuckDB and SQLite stand. */
class OtherDriverTest {
    @Test
    void itsTablesAreReadWithFerrysMeaning(@TempDir Path folder) throws SQLException {
        String url = "jdbc:duckdb:" + folder.resolve("shop.duckdb");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE items (id int, name varchar COLLATE nocase, price decimal(5,2), weight float,
                        made timestamp, sold timestamptz, day date, parts int[]);
                    INSERT INTO items VALUES (1, 'tea', 2.5, 0.1, '2024-03-10 02:30:00.123456', '2024-01-01 02:00:00+02', '1582-10-10', [1]);
                    INSERT INTO items (id, name) VALUES (2, 'TEA')""");
        }
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try (Session session =
                Session.builder().engine("calcite").jdbc("shop", url).open()) {
            assertThat(session.tables()).hasToString("[shop.main.items]");
            assertThat(rows(session, "SELECT * EXCLUDE (parts) FROM shop.items WHERE id < 2"))
                    .isEqualTo("[[1, tea, 2.50, 0.1, 2024-03-10T02:30:00.123456, 2024-01-01T00:00:00Z, 1582-10-10]]");
            assertThat(rows(session, "SELECT a.id, b.made FROM items a JOIN items b USING (id) WHERE a.name <> 'tea'"))
                    .isEqualTo("[[2, null]]");
            fails(ErrorKind.UNSUPPORTED, () -> rows(session, "SELECT parts FROM items"))
                    .hasMessageContaining("column parts");
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void aValueThatIsNotOfItsColumnsTypeIsReadExactlyOrRefused(@TempDir Path folder) throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("shop.db");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE items (made timestamp, day date, open boolean, epoch timestamp, wrong date, price decimal(5,2));
                    INSERT INTO items VALUES ('2024-01-31 10:00:00.123456', '2024-02-29', 1, 1700000000, '2023-02-29', 1.255)""");
        }
        try (Session session = Session.builder().jdbc("shop", url).open()) {
            assertThat(rows(session, "SELECT made, day, open FROM items"))
                    .isEqualTo("[[2024-01-31T10:00:00.123456, 2024-02-29, true]]");
            for (String column : List.of("epoch", "wrong", "price")) {
                fails(ErrorKind.QUERY_FAILED, () -> rows(session, "SELECT " + column + " FROM items"))
                        .hasMessageContainingAll("column " + column, "cannot hold the value");
            }
        }
    }
}
