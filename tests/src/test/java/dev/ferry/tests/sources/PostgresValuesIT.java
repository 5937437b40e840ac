package dev.ferry.tests.sources;

import static dev.ferry.tests.sources.Databases.fails;
import static dev.ferry.tests.sources.Databases.on;
import static dev.ferry.tests.sources.Databases.plan;
import static dev.ferry.tests.sources.Databases.rows;
import static dev.ferry.tests.sources.Databases.values;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.tests.code.Runs;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each type of PostgreSQL's comes exactly, or is refused by name. */
class PostgresValuesIT {
    private record Case(String type, String text, String ferryType, Object value) {}

    private static final String ID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
    private static final List<Case> CASES = List.of(
            new Case("boolean", "f", "boolean", false),
            new Case("smallint", "-32768", "i16", Short.MIN_VALUE),
            new Case("bigint", "-9223372036854775808", "i64", Long.MIN_VALUE),
            new Case("real", "0.1", "fp32", 0.1f),
            new Case("real", "-Infinity", "fp32", Float.NEGATIVE_INFINITY),
            new Case("float8", "0.30000000000000004", "fp64", 0.1 + 0.2),
            new Case("float8", "NaN", "fp64", Double.NaN),
            new Case("numeric(38,9)", "-1e28", "decimal<38,9>", new BigDecimal("-1e28").setScale(9)),
            new Case("numeric", "1.5", "decimal<38,18>", new BigDecimal("1.5").setScale(18)),
            new Case("numeric(3,-2)", "12300", "decimal<5,0>", new BigDecimal(12300)),
            new Case("numeric(2,4)", "0.0012", "decimal<4,4>", new BigDecimal("0.0012")),
            new Case("numeric(78,0)", "7", "decimal<38,0>", new BigDecimal(7)),
            new Case("char(5)", " ab", "string", " ab"),
            new Case("varchar(5)", "é😀 ", "string", "é😀 "),
            new Case("citext", "Ab", "string", "Ab"),
            new Case("json", "{\"b\": 1,  \"a\": 1.10}", "string", "{\"b\": 1,  \"a\": 1.10}"),
            new Case("jsonb", "[1,2]", "string", "[1, 2]"),
            new Case("mood", "glad", "string", "glad"),
            new Case("price", "2.5", "decimal<7,2>", new BigDecimal("2.50")),
            new Case("uuid", ID, "uuid", UUID.fromString(ID)),
            new Case("bytea", "\\x00ff5c", "binary", ByteString.copyFrom(new byte[] {0, -1, '\\'})),
            new Case("date", "0044-03-15 BC", "date", LocalDate.of(-43, 3, 15)),
            new Case("date", "1582-10-10", "date", LocalDate.of(1582, 10, 10)),
            new Case("date", "12345-01-02", "date", LocalDate.of(12345, 1, 2)),
            new Case("time", "23:59:59.000001", "precision_time<6>", LocalTime.of(23, 59, 59, 1000)),
            new Case(
                    "timestamp",
                    "2024-03-10 02:30:00.123456",
                    "precision_timestamp<6>",
                    LocalDateTime.parse("2024-03-10T02:30:00.123456")),
            new Case(
                    "timestamp",
                    "0001-02-29 01:02:03.5 BC",
                    "precision_timestamp<6>",
                    LocalDateTime.parse("0000-02-29T01:02:03.5")),
            new Case(
                    "timestamptz",
                    "2024-11-03 01:30:00.000001-04",
                    "precision_timestamp_tz<6>",
                    Instant.parse("2024-11-03T05:30:00.000001Z")),
            new Case(
                    "timestamptz",
                    "0002-01-01 00:00+00 BC",
                    "precision_timestamp_tz<6>",
                    Instant.parse("-0001-01-01T00:00:00Z")),
            new Case(
                    "interval",
                    "P-1Y-2M3DT-0.000001S",
                    "interval_compound<6>",
                    new CompoundInterval(
                            Period.of(-1, -2, 0), Duration.ofDays(3).minusNanos(1000))),
            new Case("interval", "0", "interval_compound<6>", new CompoundInterval(Period.ZERO, Duration.ZERO)),
            new Case("int[][]", "{{1,NULL},{3,4}}", "list<list<i32>>", List.of(Arrays.asList(1, null), List.of(3, 4))),
            new Case(
                    "text[]",
                    "{\"NULL\",NULL,\"\",\"a,\\\"{b}\\\\ \"}",
                    "list<string>",
                    Arrays.asList("NULL", null, "", "a,\"{b}\\ ")),
            new Case("char(3)[]", "{a}", "list<string>", List.of("a")),
            new Case("price[]", "{1}", "list<decimal<7,2>>", List.of(new BigDecimal("1.00"))),
            new Case("mood[]", "{}", "list<string>", List.of()),
            new Case(
                    "timestamptz[]",
                    "{2024-01-01T01:00+01}",
                    "list<precision_timestamp_tz<6>>",
                    List.of(Instant.parse("2024-01-01T00:00:00Z"))));

    private static final TimeZone ZONE = TimeZone.getDefault();
    private static final Postgres.Database DATABASE = Postgres.create("types", """
            CREATE EXTENSION citext;
            CREATE TYPE mood AS ENUM ('sad', 'glad');
            CREATE TYPE pair AS (a int, b int);
            CREATE DOMAIN amount AS numeric(7,2);
            CREATE DOMAIN price AS amount CHECK (VALUE >= 0);
            CREATE TABLE every (%s);
            INSERT INTO every VALUES (%s);
            INSERT INTO every DEFAULT VALUES;
            CREATE TABLE hard (id int, nan numeric(5,2), endless numeric, fine numeric, large numeric, day date, moment timestamptz,
                late timestamp, midnight time, shifted int[], deep int[], place point, host inet, cash money, clock timetz,
                span int4range, two pair, places point[]);
            INSERT INTO hard VALUES (1, 'NaN', '-Infinity', 1e-30, 1e30, 'infinity', '-infinity', '294276-01-01', '24:00',
                '[0:1]={1,2}', '{{1}}', '(1,2)', '127.0.0.1', 1, '01:00+02', '[1,2)', '(1,2)', '{}')
            """.formatted(
                    IntStream.range(0, CASES.size())
                            .mapToObj(i -> "c" + i + " " + CASES.get(i).type())
                            .collect(Collectors.joining(", ")),
                    CASES.stream().map(one -> "'" + one.text() + "'").collect(Collectors.joining(", "))));

    @BeforeAll
    static void moveTheJvm() {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    }

    @AfterAll
    static void moveItBack() {
        TimeZone.setDefault(ZONE);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void valuesAreExact(String engine) {
        try (Session session = on(engine, DATABASE).open()) {
            assertThat(session.schema("pg", "every").types())
                    .map(Type::label)
                    .isEqualTo(CASES.stream().map(Case::ferryType).toList());
            assertThat(values(session, plan(session, "SELECT * FROM every ORDER BY c0 NULLS LAST")))
                    .containsExactly(CASES.stream().map(Case::value).toList(), Collections.nCopies(CASES.size(), null));
            assertThat(rows(session, "SELECT id FROM hard")).isEqualTo("[[1]]");
            fails(ErrorKind.QUERY_FAILED, () -> rows(session, "SELECT day FROM hard"))
                    .hasMessageContainingAll("column day of table hard", "'infinity'");
        }
    }

    @Test
    void theDriversSettingsChangeNoValue() {
        for (String setting : List.of("prepareThreshold=-1", "preferQueryMode=simple")) {
            try (Session session = Session.builder()
                    .jdbc("pg", DATABASE.url() + "&" + setting, Postgres.PASSWORD)
                    .open()) {
                assertThat(values(session, plan(session, "SELECT * FROM every WHERE c19 = '" + ID + "' AND c1 < 0")))
                        .containsExactly(CASES.stream().map(Case::value).toList());
            }
        }
    }

    @Test
    void aUsedColumnThatCannotBeExactIsRefusedByName() {
        try (Session session = on("calcite", DATABASE).open()) {
            for (String column : "nan endless fine large moment late midnight shifted deep".split(" ", -1)) {
                fails(ErrorKind.QUERY_FAILED, () -> rows(session, "SELECT " + column + " FROM hard"))
                        .hasMessageContainingAll("column " + column + " of table hard", "cannot hold the value");
            }
            for (String column : "place host cash clock span two places".split(" ", -1)) {
                fails(ErrorKind.UNSUPPORTED, () -> rows(session, "SELECT id FROM hard WHERE " + column + " IS NULL"))
                        .hasMessageContainingAll("column " + column + " of table hard", "no type for");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nan     | fp64            | NaN
            endless | string          | -Infinity
            fine    | decimal<38,30>  | 1E-30
            large   | decimal<38,0>   | 1000000000000000000000000000000
            deep    | list<list<i64>> | [[1]]
            """)
    void aPlanMayDeclareATypeThatHoldsMore(String column, String type, String value) {
        Rel read = new Rel.Read(new Source.Table(List.of("HARD")), Schema.of(new Field(column, Type.parse(type))));
        try (Session session = on("calcite", DATABASE).open()) {
            assertThat(values(session, Plan.of(read))).hasToString("[[" + value + "]]");
        }
    }
}
