package dev.ferry.tests.review;

import static dev.ferry.tests.review.Commands.ferry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.tests.Project;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Explanations fit a terminal and a window. */
class ExplainFitTest {
    private static final Path CENSUS = Project.root().resolve("plans/examples/census/census.proto");
    private static final Pattern BOX = Pattern.compile("left:(\\d+)px;top:(\\d+)px;width:(\\d+)px;height:(\\d+)px");

    @Test
    void noLineIsWiderThanAsked() {
        Stream.concat(Commands.tpch().stream(), Stream.of(CENSUS))
                .forEach(plan -> assertThat(
                                ferry("explain", plan, "--width=80").out().lines())
                        .isNotEmpty()
                        .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(80)));
    }

    @Test
    void checkBreaksItsListsOfColumns() {
        assertThat(ferry("check", Commands.tpch().get(2), "--engine=duckdb", "--width=60")
                        .out()
                        .lines()
                        .skip(1))
                .anyMatch(line -> line.contains("l_comment"))
                .allMatch(line -> line.length() <= 60);
    }

    @Test
    void breakingLinesLosesNothing() {
        Path plan = Commands.tpch().get(18);
        assertThat(ferry("explain", plan, "--width=60").out().replaceAll("[\\s│]", ""))
                .isEqualTo(ferry("explain", plan, "--width=0").out().replaceAll("[\\s│]", ""));
    }

    @Test
    void whatIsLeftOutIsCountedAndShownOnRequest(@TempDir Path folder) {
        Path plan = Commands.write(
                folder.resolve("q.proto"),
                "SELECT a FROM t JOIN u USING (k) WHERE c IN (1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22)");
        assertThat(ferry("explain", plan, "--width=0").out())
                .contains("Read t  => [k: i32?, a: i32?, +3 unused]", "=> [a, c]", "20, +2 more)")
                .doesNotContain("string");
        assertThat(ferry("explain", plan, "--width=0", "--full").out())
                .contains("s: string?", "21, 22)")
                .doesNotContain("unused", "more");
    }

    @Test
    void wideCharactersTakeTwoCells(@TempDir Path folder) {
        Path plan = Commands.write(folder.resolve("q.proto"), "SELECT a FROM t WHERE s = '" + "語".repeat(90) + "'");
        assertThat(ferry("explain", plan, "--width=40").out().lines())
                .allSatisfy(line -> assertThat(line.replace("語", "..")).hasSizeLessThanOrEqualTo(40));
    }

    /** The page's margins and headings take 24 by 64 pixels. */
    @Test
    void everyTpchPlanFitsAWindowAndTheCensusItsWidth() {
        for (Path plan : Commands.tpch()) {
            assertThat(boxes(plan)).as("%s", plan).allMatch(new Rectangle(1400 - 24, 900 - 64)::contains);
        }
        assertThat(boxes(CENSUS)).allMatch(box -> box.getMaxX() < 1400 - 24);
    }

    private static List<Rectangle> boxes(Path plan) {
        List<Rectangle> boxes = BOX.matcher(
                        ferry("explain", plan, "--format=html").out())
                .results()
                .map(box -> new Rectangle(
                        Integer.parseInt(box.group(1)),
                        Integer.parseInt(box.group(2)),
                        Integer.parseInt(box.group(3)),
                        Integer.parseInt(box.group(4))))
                .toList();
        assertThat(boxes)
                .hasSizeGreaterThan(2)
                .allMatch(box -> boxes.stream().filter(box::intersects).count() == 1);
        return boxes;
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "calcite"})
    void aRunPutsItsFiguresOnBoxesThatNameTheirTables(String engine, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "k,a\n1,1\n2,2\n3,3\n");
        Files.writeString(folder.resolve("u.csv"), "k\n1\n2\n");
        Path plan = Commands.write(folder.resolve("q.proto"), "SELECT a FROM t, u");
        String page = ferry("explain", plan, "--analyze", "--format=html", "--engine", engine)
                .out();
        assertThat(page)
                .containsPattern("<summary><b>\\w+ t</b><span>3 rows, [\\d.]+ ms</span>")
                .containsPattern("<summary><b>\\w+ u</b><span>2 rows, [\\d.]+ ms</span>")
                .doesNotContainIgnoringCase("ferry_rows");
        // Each bar is rounded to a whole percent.
        assertThat(Pattern.compile("<i style=\"width:(\\d+)%")
                        .matcher(page)
                        .results()
                        .mapToInt(bar -> Integer.parseInt(bar.group(1)))
                        .sum())
                .isBetween(95, 105);
    }

    @Test
    void stepsThatOnlyPassRowsOnCountThem(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "k,a\n1,1\n2,2\n3,3\n");
        Path plan = Commands.write(
                folder.resolve("q.proto"),
                "WITH w AS (SELECT k, sum(a) AS n FROM t GROUP BY k) FROM w p, w q UNION ALL SELECT 1, 2, 3, 4");
        assertThat(ferry("explain", plan, "--analyze").out()).contains("CTE 10 rows", "UNION 10 rows");
    }
}
