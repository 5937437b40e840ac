package dev.ferry.tests.review;

import static dev.ferry.tests.review.Commands.ferry;
import static dev.ferry.tests.review.Commands.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.tests.cases.Wording;
import dev.ferry.tests.review.Commands.Ended;
import dev.ferry.tests.sql.PlainDuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ferry check} with tables says what the run would. */
class CheckDataTest {
    private static final String JOIN = "SELECT a, b, s, c, d FROM t JOIN u USING (k)";
    private static final List<String> COLUMNS = List.of("n", "f", "w", "d", "x", "l", "r", "m", "absent");

    @TempDir
    static Path kinds;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeAColumnOfEachKind() throws SQLException {
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            duckDb.execute("ATTACH '" + kinds.resolve("all.duckdb") + "' AS db; USE db;"
                    + " CREATE TABLE t AS SELECT 300::BIGINT n, 1.5::DOUBLE f, 'abc' w, DATE '2020-01-02' d, 'xy'::BLOB x,"
                    + " [1, NULL] l, {'p': 1} r, MAP {1: 2} m;"
                    + " COPY t TO '" + kinds.resolve("t.parquet") + "'; CHECKPOINT");
        }
        try (Session session = Session.builder().data(kinds).open()) {
            Plan all = Plan.of(new Rel.Read(new Source.Table(List.of("t")), session.schema("t")));
            for (String copy : List.of("copy.arrow", "copy.jsonl")) {
                session.run(all)
                        .writeTo(kinds.resolve(copy), Format.of(Path.of(copy)).orElseThrow());
            }
        }
    }

    private static Plan reading(List<String> names, Type type) {
        return Plan.of(new Rel.Read(
                new Source.Table(List.of("t")),
                new Schema(names.stream().map(name -> new Field(name, type)).toList())));
    }

    @ParameterizedTest
    @CsvSource({
        "duckdb, t.parquet",
        "calcite, t.parquet",
        "duckdb, copy.arrow",
        "calcite, copy.jsonl",
        "duckdb, all.duckdb"
    })
    void itFindsAtOnceWhatRunsFindOneColumnAtATime(String engine, String file) {
        SessionBuilder builder = Session.builder().engine(engine);
        try (Session session = (file.endsWith("duckdb")
                        ? builder.database(kinds.resolve(file))
                        : builder.table("t", kinds.resolve(file)))
                .open()) {
            for (String name : List.of(
                    "i8?",
                    "i64?",
                    "varchar?<1>",
                    "date?",
                    "fixedbinary?<1>",
                    "list?<i32>",
                    "struct?<p:i32?,q:i32?>",
                    "map?<i32,date?>")) {
                Type type = Type.parse(name);
                List<String> ofRuns = new ArrayList<>();
                for (String column : COLUMNS) {
                    try {
                        session.run(reading(List.of(column), type)).toList();
                    } catch (FerryException fault) {
                        ofRuns.add(fault.kind() + " " + Wording.checked(fault).reason());
                    }
                }
                assertThat(session.check(reading(COLUMNS, type)).stream()
                                .map(fault -> fault.kind() + " " + fault.reason()))
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(
                                ofRuns.stream().distinct().toList());
            }
        }
    }

    /** The report, whose exit code must be the run's. */
    private String check(String sql, int exit, Object... options) {
        List<Object> words = new ArrayList<>(List.of("run", write(folder.resolve("q.proto"), sql)));
        words.addAll(List.of(options));
        words.set(0, "check");
        Ended checked = ferry(words.toArray());
        words.set(0, "run");
        Ended ran = ferry(words.toArray());
        assertThat(List.of(checked.exit(), ran.exit()))
                .as("%s %s", checked, ran)
                .containsOnly(exit);
        return checked.out();
    }

    @Test
    void itListsEveryFaultOfEveryTable() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "k,a,other\n1,2,x\n2,many,y\n");
        assertThat(check(JOIN, 5, "--data", folder))
                .contains(
                        "no column b",
                        "no column s",
                        "'many' on line 3",
                        "there is no table u",
                        "cannot run it on this data")
                .doesNotContain("no column l", "can run it");
        JsonObject report = JsonParser.parseString(
                        ferry("check", folder.resolve("q.proto"), "--data", folder, "--format=json")
                                .out())
                .getAsJsonObject();
        assertThat(report.getAsJsonArray("data")).hasSize(4);
        assertThat(report.get("engines").toString()).contains("\"canRun\":false");
    }

    @Test
    void aFileWithNoneOfTheColumnsLacksEach() throws IOException {
        Path other = Files.writeString(folder.resolve("other.csv"), "p,q\nx,y\n");
        assertThat(check("SELECT k, a, s FROM t", 5, "--table", "t=" + other))
                .contains("no column k", "no column a", "no column s");
    }

    @Test
    void theQueryIsNotRunAndUnusedColumnsNeedNotExist() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "a,b\n2147483647,1\n");
        Path plan = write(folder.resolve("q.proto"), "SELECT a + b FROM t WHERE b > $1::INTEGER");
        Ended ended = ferry("check", plan, "--data", folder);
        assertThat(ended.out()).contains("fits the plan", "duckdb: can run it");
        assertThat(ended.exit()).isZero();
        assertThat(ferry("run", plan, "--param", "1=0").err()).contains("overflow");
    }

    @ParameterizedTest
    @CsvSource({"duckdb", "calcite"})
    void aMalformedRowIsFoundThoughNoColumnIsUsed(String engine) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "k,a\n1,2\n3\n");
        assertThat(check("SELECT count(*) FROM t", 1, "--data", folder, "--engine", engine))
                .contains("line 3");
    }

    @Test
    void filesThatTheRunSkipsAreNotJudged() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("t/k=1")).resolve("p.csv"), "a\n1\n");
        Files.writeString(Files.createDirectories(folder.resolve("t/k=2")).resolve("p.csv"), "a\nbad\n");
        check("SELECT a FROM t WHERE k = 1", 0, "--data", folder);
        check("SELECT a FROM t WHERE k = 2", 1, "--data", folder);
    }

    @Test
    void theTablesThatAPlanChangesAreChecked() throws SQLException {
        Path database = folder.resolve("d.duckdb");
        try (PlainDuckDb duckDb = new PlainDuckDb()) {
            duckDb.execute("ATTACH '" + database + "' AS db; CREATE TABLE db.u (k INTEGER, c DATE); DETACH db");
        }
        assertThat(check("INSERT INTO u VALUES (1, 2, 3)", 5, "--db", database, "--allow-write"))
                .contains("has no column d", "writes i32 to column c of table u, which is date");
        check("DELETE FROM t WHERE k = 1", 5, "--db", database, "--allow-write");
        check("CREATE TABLE v AS SELECT k FROM u; SELECT k FROM v", 0, "--db", database, "--allow-write");
    }
}
