package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.table.TableSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Rows come as text through cursors, so no setting of the driver, the role or the JVM bears on them. */
final class Postgres implements Vendor {
    private static final int MAX_PARAMETERS = 30_000;
    private static final Pattern ESTIMATE = Pattern.compile("rows=(\\d+) width=\\d+\\)$");
    private static final AtomicLong CURSORS = new AtomicLong();

    private static final String BEGIN = """
            SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
            SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = iso_8601; SET LOCAL bytea_output = hex;
            SET LOCAL extra_float_digits = 3; SET LOCAL cursor_tuple_fraction = 1; SET LOCAL synchronize_seqscans = off""";

    private static final String NAMES = """
            SELECT n.nspname, c.relname, pg_catalog.pg_table_is_visible(c.oid)
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
              AND pg_catalog.has_schema_privilege(n.oid, 'USAGE')
            ORDER BY 1, 2""";

    /** Goes down through domains and arrays. It gives nothing if the name was another table's in the snapshot. */
    private static final String COLUMNS = """
            WITH RECURSIVE step AS (
                SELECT a.attnum, a.attname, a.attcollation, pg_catalog.format_type(a.atttypid, a.atttypmod) AS shown,
                    a.atttypid AS type, a.atttypmod AS modifier, a.attndims::int AS dimensions, 0 AS depth, 0 AS level
                FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_class c ON c.oid = a.attrelid
                WHERE c.oid = CAST(? AS regclass) AND c.relname = ? AND a.attnum > 0 AND NOT a.attisdropped
              UNION ALL
                SELECT attnum, attname, attcollation, shown,
                    CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
                    CASE typtype WHEN 'd' THEN typtypmod ELSE modifier END,
                    CASE typtype WHEN 'd' THEN typndims ELSE 0 END,
                    depth + CASE typtype WHEN 'd' THEN 0 ELSE greatest(dimensions, 1) END, level + 1
                FROM step JOIN pg_catalog.pg_type t ON t.oid = type
                WHERE typtype = 'd' OR typinput = 'pg_catalog.array_in'::regproc)
            SELECT DISTINCT ON (attnum) attname, shown,
                CASE WHEN typtype = 'e' THEN 'enum'
                    WHEN typnamespace = 'pg_catalog'::regnamespace OR (typname = 'citext' AND typtype = 'b') THEN typname
                    ELSE '' END,
                modifier, depth, coalesce(collisdeterministic, true), current_setting('server_encoding') = 'UTF8'
            FROM step JOIN pg_catalog.pg_type t ON t.oid = type LEFT JOIN pg_catalog.pg_collation o ON o.oid = attcollation
            ORDER BY attnum, level DESC""";

    /** After TRUNCATE or a rewriting ALTER TABLE, an older snapshot sees the table as empty. */
    private static final String LOST_TABLES = """
            SELECT 1 FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_class c ON c.oid = l.relation
            WHERE l.pid = pg_catalog.pg_backend_pid() AND c.relkind IN ('r', 'm')
              AND c.relfilenode NOT IN (0, pg_catalog.pg_relation_filenode(c.oid))""";

    @Override
    public boolean begin(Transaction transaction) throws SQLException {
        transaction.connection().setAutoCommit(false);
        run(transaction, new Sql(BEGIN));
        return true;
    }

    private static void run(Transaction transaction, Sql sql) throws SQLException {
        transaction.execute(sql, 0).close();
    }

    @Override
    public List<TableSet.Name> names(Transaction transaction) throws SQLException {
        return transaction.query(
                new Sql(NAMES),
                row -> new TableSet.Name(List.of(row.getString(1), row.getString(2)), row.getBoolean(3)));
    }

    @Override
    public List<Column> columns(Transaction transaction, List<String> table) throws SQLException {
        return transaction.query(
                new Sql(COLUMNS, List.of(quoted(table), table.get(table.size() - 1))),
                row -> new PostgresColumn(
                        row.getString(1),
                        row.getString(2),
                        PostgresType.of(row.getString(3), row.getInt(4)),
                        row.getInt(5),
                        row.getBoolean(6),
                        row.getBoolean(7)));
    }

    @Override
    public String quoted(List<String> name) {
        return Sql.quoted(name, "\"");
    }

    @Override
    public int maxParameters() {
        return MAX_PARAMETERS;
    }

    /** Planning locks just the tables and partitions that the query will read, and needs no more rights than it. */
    @Override
    public double reserve(Transaction transaction, Sql query) throws SQLException {
        List<String> plan = transaction.query(query.after("EXPLAIN "), row -> row.getString(1));
        Matcher rows = ESTIMATE.matcher(plan.get(0));
        return rows.find() ? Double.parseDouble(rows.group(1)) : StandardJdbc.GUESSED_ROWS;
    }

    @Override
    public boolean lostTable(Transaction transaction) throws SQLException {
        return !transaction.query(new Sql(LOST_TABLES), row -> true).isEmpty();
    }

    @Override
    public Fetches open(Transaction transaction, Sql query, List<Column> columns) throws SQLException {
        String name = "ferry_" + CURSORS.incrementAndGet();
        run(transaction, query.after("DECLARE " + name + " NO SCROLL CURSOR FOR "));
        return new CursorFetches(transaction, name, columns.size());
    }

    /** Starts with few rows, and goes up to as many of the longest so far as fit a few megabytes. */
    private static final class CursorFetches implements Fetches {
        private static final int FIRST_ROWS = 8;
        private static final int MAX_ROWS = 8192;
        private static final int MAX_BYTES = 1 << 22;
        private static final int BYTES_PER_VALUE = 48;

        private final Transaction transaction;
        private final String name;
        private final int width;
        private long rows = FIRST_ROWS;
        private long longestRow = 1;
        private boolean closed;

        CursorFetches(Transaction transaction, String name, int width) {
            this.transaction = transaction;
            this.name = name;
            this.width = width;
        }

        @Override
        public List<@Nullable Object[]> next() throws SQLException {
            if (rows == 0) {
                return List.of();
            }
            List<@Nullable Object[]> fetched =
                    transaction.query(new Sql("FETCH " + rows + " FROM " + name), this::read);
            rows = fetched.size() < rows ? 0 : Math.min(Math.min(4 * rows, MAX_ROWS), 1 + MAX_BYTES / longestRow);
            return fetched;
        }

        private @Nullable Object[] read(ResultSet result) throws SQLException {
            @Nullable Object[] row = new Object[width];
            long bytes = 0;
            for (int i = 0; i < width; i++) {
                String text = result.getString(i + 1);
                bytes += BYTES_PER_VALUE + (text == null ? 0 : text.length());
                row[i] = text;
            }
            longestRow = Math.max(longestRow, bytes);
            return row;
        }

        @Override
        public void close() throws SQLException {
            if (!closed) {
                closed = true;
                run(transaction, new Sql("CLOSE " + name));
            }
        }
    }
}
