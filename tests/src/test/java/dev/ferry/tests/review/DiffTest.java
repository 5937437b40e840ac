package dev.ferry.tests.review;

import static dev.ferry.tests.review.Commands.ferry;
import static dev.ferry.tests.review.Commands.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.write.Target;
import dev.ferry.tests.review.Commands.Ended;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    private static final Schema ONE = Schema.of(new Field("n", Type.I32));

    @TempDir
    Path folder;

    private Ended diff(Plan before, Plan after) {
        before.write(folder.resolve("a.proto"));
        after.write(folder.resolve("b.json"));
        return ferry("diff", folder.resolve("a.proto"), folder.resolve("b.json"), "--width=0");
    }

    private void differ(Plan before, Plan after, String gone, String come) {
        Ended ended = diff(before, after);
        assertThat(ended.exit()).as(ended.toString()).isEqualTo(7);
        assertThat(ended.out().lines())
                .as(ended.out())
                .anyMatch(line -> line.startsWith("- ") && line.contains(gone))
                .anyMatch(line -> line.startsWith("+ ") && line.contains(come));
    }

    @Test
    void itShowsTheStepsTheResultAndTheTables() {
        String out = diff(
                        Commands.compile("SELECT a, s FROM t WHERE k > 1"),
                        Commands.compile("SELECT b AS a, s FROM t WHERE k > 2"))
                .out();
        assertThat(out)
                .containsSubsequence("-   └ Filter k > 1\n+   └ Filter k > 2\n")
                .endsWith("""

                Result columns:
                - a: i32?, from t.a
                + a: i32?, from t.b

                Tables read:
                - t.a: i32?
                + t.b: i32?
                """);
    }

    @Test
    void encodingsAndVersionsAreNoDifference() {
        for (Path plan : Commands.tpch()) {
            for (String target : List.of("0.44", "0.63", "newest")) {
                Path other = folder.resolve("other.json");
                assertThat(ferry("convert", plan, "--target", target, "--output", other)
                                .exit())
                        .isZero();
                Ended ended = ferry("diff", other, plan);
                assertThat(ended.exit()).as("%s: %s", target, ended).isZero();
            }
        }
    }

    /** Old versions need the inputs of a union cast to one nullability, and have no names for the fields of structs. */
    @Test
    void aUnionOfStructsIsTheSameInAnOldVersion() {
        Plan plan = SqlCompiler.ofDdl("CREATE TABLE t (k INTEGER, r STRUCT(p INTEGER)); CREATE TABLE u (c INTEGER)")
                .compile("SELECT k FROM t ASOF JOIN u ON k >= c");
        plan.write(folder.resolve("old.proto"), Target.parse("0.44"));
        plan.write(folder.resolve("new.proto"));
        Ended ended = ferry("diff", folder.resolve("old.proto"), folder.resolve("new.proto"));
        assertThat(ended.exit()).as(ended.toString()).isZero();
    }

    @Test
    void anchorsAndInnerNamesAreNoDifference() throws IOException {
        Path plan = write(folder.resolve("a.json"), "SELECT x + 1 AS y FROM (SELECT a * b AS x FROM t) WHERE x > 0");
        String renumbered = Files.readString(plan)
                .replaceAll("(Anchor|Reference)\": (\\d)", "$1\": 7$2")
                .replace("\"x\"", "\"z\"");
        assertThat(renumbered).contains("\"functionAnchor\": 7", "\"z\"");
        assertThat(ferry("diff", plan, Files.writeString(folder.resolve("b.json"), renumbered))
                        .exit())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a FROM t ORDER BY a NULLS LAST | SELECT a FROM t ORDER BY a NULLS FIRST | by a | NULLS FIRST
            SELECT a AS x FROM t | SELECT a AS y FROM t | x: i32? | y: i32?
            SELECT a, b FROM t | SELECT b, a FROM t | [a: i32?, b | [b: i32?, a
            SELECT 1::INTEGER IS NULL AS x | SELECT 1::BIGINT IS NULL AS x | 1::i32 | 1::i64
            SELECT $1::INTEGER - $2::INTEGER AS x | SELECT $2::INTEGER - $1::INTEGER AS x | ?1 - ?2 | ?2 - ?1
            SELECT r - r AS x FROM (SELECT random() AS r) | SELECT random() - random() AS x | random | random
            COPY t TO 'o' (FORMAT parquet, PARTITION_BY (a)) | COPY t TO 'o' (FORMAT parquet, PARTITION_BY (b)) | by a | by b
            """)
    void smallChangesAreShown(String before, String after, String gone, String come) {
        differ(Commands.compile(before), Commands.compile(after), gone, come);
    }

    @Test
    void whatExplainLeavesOutIsShown() {
        differ(rows(700), rows(-1), "(700)", "(-1)");
        differ(value(Expr.Literal.of(0.0)), value(Expr.Literal.of(-0.0)), "(0.0)", "(-0.0)");
        Expr.Call sum = Catalog.call("add", Expr.Literal.of(1), Expr.Literal.of(2));
        differ(value(sum), value(sum.withOption("overflow", List.of("SATURATE"))), "1 + 2", "overflow=SATURATE");
        assertThat(diff(rows(700), rows(-1)).out()).hasSizeLessThan(1000);
        differ(file(new Source.Parquet()), file(new Source.Arrow()), "parquet", "arrow");
        differ(
                file(new Source.Text(",", "", "", 0, null)),
                file(new Source.Text(",", "", "", 1, null)),
                "lines 0",
                "lines 1");
        differ(
                read(new Source.Table(List.of("a.b")), ONE),
                read(new Source.Table(List.of("a", "b")), ONE),
                "\"a.b\"",
                "a.b");
        Source table = new Source.Table(List.of("t"));
        differ(read(table, ONE), read(table, Schema.of(new Field("n", Type.I32.required()))), "i32?]", "i32]");
        differ(
                read(new Source.Iceberg("m.json", 1L, null), ONE),
                read(new Source.Iceberg("m.json", 2L, null), ONE),
                "snapshot 1",
                "snapshot 2");
    }

    private static Plan value(Expr value) {
        return Plan.of(new Rel.VirtualTable(List.of(List.of(value)), Schema.of(new Field("x", value.type()))));
    }

    private static Plan rows(int value) {
        return Plan.of(new Rel.VirtualTable(
                IntStream.range(0, 1000)
                        .mapToObj(i -> List.<Expr>of(Expr.Literal.of(i == 700 ? value : i)))
                        .toList(),
                ONE));
    }

    private static Plan file(Source.FileFormat format) {
        return read(new Source.LocalFiles(List.of(new Source.FileItem("f", Source.PathKind.FILE, format))), ONE);
    }

    private static Plan read(Source source, Schema columns) {
        return Plan.of(new Rel.Read(source, columns));
    }

    @Test
    void aBrokenPlanIsNeverTheSame() throws IOException {
        Path sound = write(folder.resolve("a.json"), "SELECT abs(a) FROM t");
        Path broken = Files.writeString(
                folder.resolve("b.json"), Files.readString(sound).replace("abs:", "odd:"));
        assertThat(ferry("diff", broken, broken).exit()).isEqualTo(4);
        assertThat(ferry("diff", sound, broken).out()).contains("!! unsupported");
        assertThat(ferry("diff", sound, folder.resolve("none")).exit()).isEqualTo(5);
        assertThat(ferry("diff", sound).exit()).isEqualTo(2);
    }

    @Test
    void gitShowsChangedAddedDeletedAndRenamedPlans() throws Exception {
        git("init", "-q");
        git(
                "config",
                "diff.ferry.command",
                "'%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' dev.ferry.cli.Ferry diff --git --"
                        .formatted(System.getProperty("java.home"), System.getProperty("java.class.path")));
        Files.writeString(folder.resolve(".gitattributes"), "*.proto diff=ferry\n");
        write(folder.resolve("-changed one.proto"), "SELECT a FROM t WHERE k > 1");
        write(folder.resolve("deleted.proto"), "SELECT d FROM u");
        write(folder.resolve("old.proto"), "SELECT upper(s) FROM t");
        git("add", "-A");
        git("-c", "user.name=n", "-c", "user.email=n@example.com", "commit", "-qm", "Add plans");
        write(folder.resolve("-changed one.proto"), "SELECT a FROM t WHERE k > 2");
        write(folder.resolve("added.proto"), "SELECT sum(a) AS total FROM t GROUP BY b ORDER BY 1 LIMIT 3");
        Files.delete(folder.resolve("deleted.proto"));
        Files.move(folder.resolve("old.proto"), folder.resolve("renamed.proto"));
        git("add", "-A");
        assertThat(git("diff", "--cached", "-M100%"))
                .containsSubsequence(
                        "--- -changed one.proto",
                        "Filter k > 1",
                        "Filter k > 2",
                        "--- /dev/null\n+++ added.proto\n+ Root",
                        "+ total: i64?, from t.a",
                        "--- deleted.proto\n+++ /dev/null\n- Root",
                        "- u.d: i32?",
                        "old.proto and renamed.proto: the same query");
    }

    private String git(String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
        Process git = builder.start();
        String out = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(git.waitFor()).as(out).isZero();
        return out;
    }
}
