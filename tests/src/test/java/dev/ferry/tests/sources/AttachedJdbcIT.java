package dev.ferry.tests.sources;

import static dev.ferry.tests.sources.Databases.fails;
import static dev.ferry.tests.sources.Databases.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.TimeZone;
import javax.sql.DataSource;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.Test;

/** A Calcite JdbcSchema is read as any database is. */
class AttachedJdbcIT {
    private static final Postgres.Database DATABASE = Postgres.create("attached", """
            CREATE TABLE events (id int, code uuid, wall timestamp, moment timestamptz, place point);
            INSERT INTO events VALUES (1, gen_random_uuid(), '2024-03-10 02:30:00.123456', '2024-01-01 00:00:00.000001Z'), (2, NULL, NULL, NULL);
            CREATE TABLE a0b AS SELECT 'digit' AS v;
            CREATE TABLE a_b AS SELECT 'underscore' AS v
            """);
    private static final DataSource POOL =
            JdbcSchema.dataSource(DATABASE.url(), null, Postgres.USER, Postgres.PASSWORD);

    private static Session open() {
        SchemaPlus root = Frameworks.createRootSchema(false);
        root.add("db", JdbcSchema.create(root, "db", POOL, null, "public"));
        for (String column : List.of("id", "wall")) {
            String sql = "SELECT \"" + column + "\" FROM \"db\".\"events\" WHERE \"id\" = 1";
            root.add("only_" + column, ViewTable.viewMacro(root, sql, List.of(), List.of("only_" + column), false));
        }
        return Session.builder().engine("calcite").attach(root).open();
    }

    @Test
    void valuesAreExactAndFiltersArePushed() throws SQLException {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try (Session session = open()) {
            assertThat(DATABASE.cursorsDuring(
                            () -> assertThat(rows(session, "SELECT wall, moment FROM db.events WHERE id = 1"))
                                    .isEqualTo("[[2024-03-10T02:30:00.123456, 2024-01-01T00:00:00.000001Z]]")))
                    .singleElement()
                    .asString()
                    .contains("WHERE \"id\" = ")
                    .doesNotContain("code");
            assertThat(rows(session, "SELECT v FROM a_b")).isEqualTo("[[underscore]]");
            fails(ErrorKind.NOT_ALLOWED, () -> rows(session, "DELETE FROM events"));
        } finally {
            TimeZone.setDefault(zone);
        }
        DATABASE.awaitConnections(0, "state <> 'idle'");
        try (Connection again = POOL.getConnection()) {
            assertThat(again.isReadOnly()).isFalse();
            assertThat(again.getAutoCommit()).isTrue();
        }
    }

    @Test
    void aViewOfCalcitesIsRefusedIfItsAdapterWouldChangeAValue() {
        try (Session session = open()) {
            assertThat(rows(session, "SELECT * FROM only_id")).isEqualTo("[[1]]");
            fails(ErrorKind.UNSUPPORTED, () -> rows(session, "SELECT * FROM only_wall"))
                    .hasMessageContaining("column wall of events");
        }
    }
}
