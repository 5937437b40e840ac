package dev.ferry.tests.sources;

import static dev.ferry.tests.sources.Databases.on;
import static dev.ferry.tests.sources.Databases.plan;
import static dev.ferry.tests.sources.Databases.rows;
import static dev.ferry.tests.sources.Databases.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.types.Schema;
import dev.ferry.tests.code.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What goes to the server, by its own log, and that it changes no answer. */
class PostgresFiltersIT {
    private static final int ROWS = 60;
    private static final int FILTERS_PER_QUERY = 20;

    /** Values as PostgreSQL reads them, and constants in Ferry's SQL. Both are separated by bars. */
    private record Column(String name, String type, String values, String constants) {}

    private static final String TEXTS = "|a|A|a |ab|B|b|ä|á|Z|%|a_|\\|ß|ss|\uFFFD|😀|it''s";
    private static final String QUOTED = "'" + TEXTS.replace("|", "'|'") + "'|chr(0)";
    private static final String FLOATS = "NaN|Infinity|-Infinity|0|-0|0.1|1e-45|16777216|0.5";
    private static final String NEAR_FLOATS =
            "'NaN'::double|'inf'::float|0|-0.0::double|0.1|0.1::float|0.1::double|16777217|0.5|1e300|5e-324";
    private static final String NUMBERS =
            "0|1|-1|1.5|1.005|-0.001|2147483648|9223372036854775807|9223372036854775808|1 + 1|1e0";
    private static final String MOMENTS =
            "2024-03-10 02:30:00|2024-03-10 02:30:00.000001|2024-03-10|1582-10-10|0044-03-15 BC|1969-12-31 23:59:59.999999";
    private static final String NEAR_MOMENTS =
            "TIMESTAMP '2024-03-10 02:30:00'|TIMESTAMPTZ '2024-03-10 04:30:00.000001+02'|DATE '2024-03-10'"
                    + "|DATE '1582-10-10'|make_date(-43, 3, 15)|DATE '2024-03-11' - INTERVAL 1 DAY|TIMESTAMP '1970-01-01'";
    private static final String IDS = "00000000-0000-0000-0000-000000000001|80000000-0000-0000-0000-000000000000";

    private static final List<Column> COLUMNS = List.of(
            new Column("plain", "text", TEXTS, QUOTED),
            new Column("short", "varchar(4)", TEXTS, QUOTED),
            new Column("padded", "char(4)", TEXTS, QUOTED),
            new Column("folded", "citext", TEXTS, QUOTED),
            new Column("loose", "text COLLATE loose", TEXTS, QUOTED),
            new Column("mood", "mood", "b|a|Z", QUOTED),
            new Column("single", "real", FLOATS, NEAR_FLOATS),
            new Column("wide", "float8", FLOATS + "|5e-324", NEAR_FLOATS),
            new Column("small", "int", "0|1|2|-1|2147483647", NUMBERS),
            new Column("big", "bigint", "0|1|2|9223372036854775807|-9223372036854775808", NUMBERS),
            new Column("cents", "numeric(9,2)", "0|1|1.5|1.01|-1", NUMBERS),
            new Column("free", "numeric", "0|1.000|1.005|-0.001", NUMBERS),
            new Column("day", "date", MOMENTS, NEAR_MOMENTS),
            new Column("wall", "timestamp", MOMENTS, NEAR_MOMENTS),
            new Column("moment", "timestamptz", MOMENTS, NEAR_MOMENTS),
            new Column("clock", "time", "00:00|12:00:00.000001|12:00", "TIME '12:00:00'|TIME '12:00:00.000001'"),
            new Column("flag", "boolean", "t|f", "true|false"),
            new Column("code", "uuid", IDS, "'" + IDS.replace("|", "'::uuid|'") + "'::uuid"));

    private static final Postgres.Database DATABASE = Postgres.create("filters", """
            CREATE EXTENSION citext;
            CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
            CREATE TYPE mood AS ENUM ('b', 'a', 'Z');
            CREATE TABLE awkward (id int, %s);
            SET TimeZone = 'UTC';
            INSERT INTO awkward VALUES %s;
            CREATE TABLE orders (id int, note text, placed timestamptz, wait interval, unused point);
            INSERT INTO orders VALUES (1, 'a''); --', '2024-01-01Z', '1 mon'), (2, 'b', '2024-02-01Z', '30 days')
            """.formatted(
            COLUMNS.stream().map(column -> column.name() + " " + column.type()).collect(Collectors.joining(", ")),
            storedRows()));

    private static String storedRows() {
        Random random = new Random(1);
        return IntStream.range(0, ROWS)
                .mapToObj(id -> COLUMNS.stream()
                        .map(column -> random.nextInt(8) == 0 ? "NULL" : "'" + pick(random, column.values()) + "'")
                        .collect(Collectors.joining(", ", "(" + id + ", ", ")")))
                .collect(Collectors.joining(", "));
    }

    private static String pick(Random random, String choices) {
        String[] all = choices.split("\\|", -1);
        return all[random.nextInt(all.length)];
    }

    private static String filter(Random random, int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            return pick(random, "|NOT ") + "(" + filter(random, depth - 1) + pick(random, " AND | OR ")
                    + filter(random, depth - 1) + ")";
        }
        Column column = COLUMNS.get(random.nextInt(COLUMNS.size()));
        String constant = pick(random, column.constants());
        String other = random.nextInt(10) == 0 ? "NULL" : pick(random, column.constants());
        String comparison = pick(random, " = | <> | < | <= | > | >= ");
        return column.name()
                + switch (random.nextInt(column.values().equals(TEXTS) ? 9 : 7)) {
                    case 0 -> pick(random, " IS NULL| IS NOT NULL");
                    case 1 -> pick(random, " IN (| NOT IN (") + constant + ", " + other + ")";
                    case 2 -> pick(random, " BETWEEN | NOT BETWEEN ") + constant + " AND " + other;
                    case 3 -> " IS NOT NULL AND " + constant + comparison + column.name();
                    case 7, 8 ->
                        pick(random, " LIKE | NOT LIKE ") + pick(random, "'a%'|'_'|'a_'|'\\'|'%s'|'a %'|'A'|'%\\'");
                    default -> comparison + constant;
                };
    }

    /** The same rows, held in memory, are filtered by the engine alone. */
    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void pushedAndLocalFiltersAgree(String engine) {
        Schema schema;
        List<List<Object>> all;
        try (Session session = on("calcite", DATABASE).open()) {
            schema = session.schema("awkward");
            all = values(session, plan(session, "SELECT * FROM awkward"));
        }
        int rounds = Integer.getInteger("rounds", engine.equals("spark") ? 1 : 3);
        List<String> cursors = DATABASE.cursorsDuring(() -> {
            try (Session remote = on(engine, DATABASE).open();
                    Session local = Session.builder()
                            .engine(engine)
                            .table("awkward", schema, all)
                            .open()) {
                for (int seed = 0; seed < rounds; seed++) {
                    Random random = new Random(seed * 31L + engine.length());
                    List<String> queries = new ArrayList<>();
                    while (queries.size() < FILTERS_PER_QUERY) {
                        queries.add("SELECT " + queries.size() + " AS n, id FROM awkward WHERE " + filter(random, 2));
                    }
                    String sql = String.join("\nUNION ALL ", queries) + "\nORDER BY n, id";
                    Plan plan = SqlCompiler.of(table -> schema).compile(sql);
                    assertThat(values(remote, plan)).as(sql).isEqualTo(values(local, plan));
                }
            }
        });
        assertThat(cursors)
                .filteredOn(cursor -> cursor.contains(" WHERE "))
                .hasSizeGreaterThan(rounds * FILTERS_PER_QUERY / 2);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void onlyTheUsedColumnsAndTheMatchingRowsAreAskedFor(String engine) {
        try (Session session = on(engine, DATABASE).open()) {
            assertThat(DATABASE.cursorsDuring(
                            () -> assertThat(rows(session, """
                    SELECT id FROM orders WHERE note = 'a''); --' AND placed < TIMESTAMPTZ '2024-01-03 01:00:00+01' - INTERVAL 1 DAY
                    """)).isEqualTo("[[1]]")))
                    .singleElement()
                    .asString()
                    .startsWith("SELECT \"id\", \"note\", \"placed\"::text FROM \"public\".\"orders\" WHERE ")
                    .contains(
                            "\"note\" = CAST($", "\"placed\" < CAST($", " = 'a''); --'", " = '2024-01-02 00:00:00+00'");
        }
    }

    @Test
    void aFilterThatMeansSomethingElseThereStaysHere() {
        try (Session session = on("duckdb", DATABASE).open()) {
            for (String filter : List.of(
                    "upper(note) = 'B'", "id = 2 OR upper(note) = 'B'", "id::varchar > '10'", "note ILIKE 'B'")) {
                assertThat(DATABASE.cursorsDuring(
                                () -> assertThat(rows(session, "SELECT id FROM orders WHERE " + filter))
                                        .isEqualTo("[[2]]")))
                        .singleElement()
                        .asString()
                        .doesNotContain("WHERE");
            }
        }
    }

    @Test
    void aListTooLongForTheServerIsAppliedHere() {
        String list = IntStream.range(2, 30_010).mapToObj(Integer::toString).collect(Collectors.joining(","));
        try (Session session = on("calcite", DATABASE).open()) {
            assertThat(rows(session, "SELECT id FROM orders WHERE id IN (" + list + ")"))
                    .isEqualTo("[[2]]");
        }
    }

    @Test
    void textInAnotherEncodingKeepsItsOrder() {
        Postgres.Database windows = Postgres.create(
                "windows",
                "TEMPLATE template0 ENCODING 'WIN1252'",
                "CREATE TABLE t AS SELECT unnest('{€,é}'::text[]) AS v");
        try (Session session = on("calcite", windows).open()) {
            assertThat(Stream.of("v > 'é'", "v IN ('€', '😀')")
                            .map(filter -> rows(session, "SELECT v FROM t WHERE " + filter)))
                    .containsOnly("[[€]]");
        }
    }
}
