package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import dev.ferry.cli.plot.Plot;
import dev.ferry.cli.plot.PlotColumns;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlotAndBenchTest extends CommandTest {
    private static final int FIRST_COLOUR = 0xFF0072B2;

    @Test
    void theRowsBecomeASeriesForEachValue() {
        Schema schema =
                Schema.of(new Field("symbol", Type.STRING), new Field("day", Type.DATE), new Field("close", Type.I32));
        LocalDate day = LocalDate.of(1970, 1, 2);
        try (Session session = Session.open()) {
            Result result = session.held(
                    schema, List.of(List.of("A", day, 1), Arrays.asList("B", day, null), Arrays.asList("B", null, 3)));
            Plot plot = new PlotColumns(null, null, List.of(), "SYMBOL").of(result, "title");
            Instant x = Instant.EPOCH.plus(Duration.ofDays(1));
            assertThat(plot)
                    .isEqualTo(new Plot(
                            Plot.Style.LINE,
                            "title",
                            "day",
                            "close",
                            Map.of("A", List.of(new Plot.Point(x, 1)), "B", List.of(new Plot.Point(x, Double.NaN)))));
        }
    }

    @Test
    void barsAreAsTallAsTheirValues() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "name,n\na,10\nb,20\n");
        assertThat(ferry("run @/q.proto --plot @/bars.png").succeeded()).isEmpty();
        BufferedImage picture = ImageIO.read(folder.resolve("bars.png").toFile());
        assertThat((double) height(picture, 3 * picture.getWidth() / 4) / height(picture, picture.getWidth() / 3))
                .isBetween(1.95, 2.05);
    }

    private static long height(BufferedImage picture, int x) {
        return IntStream.range(0, picture.getHeight())
                .filter(y -> picture.getRGB(x, y) == FIRST_COLOUR)
                .count();
    }

    @ParameterizedTest
    @ValueSource(strings = {"line", "bar", "scatter"})
    void namesStayOutOfAnSvgFilesMarkup(String kind) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "name,n\n<script>\u001b,10\n\"\",20\n");
        ferry("run @/q.proto --plot @/chart.svg --x n --y n --series name --chart " + kind)
                .succeeded();
        assertThat(folder.resolve("chart.svg"))
                .content(StandardCharsets.UTF_8)
                .contains("<svg")
                .doesNotContain("<script", "\u001b");
    }

    @Test
    void aChartThatCannotBeDrawnLeavesNoFile() throws IOException {
        ferry("run @/q.proto --plot @/chart.png --y nope").failed(2, "no column nope", "name, n");
        ferry("run @/q.proto --plot @/chart.png --x n --y name").failed(2, "must be numbers");
        ferry("run @/q.proto --plot @/chart.gif").failed(2, ".svg or .png");
        Files.writeString(folder.resolve("t.csv"), "name,n\na,1\na,2\n");
        ferry("run @/q.proto --plot @/chart.png").failed(2, "two values for a");
        assertThat(folder.resolve("chart.png")).doesNotExist();
    }

    @Test
    void benchTimesEachPlanOnEachEngine() throws IOException {
        Outcome outcome = ferry(
                "bench @/q.proto @/absent.proto --engine duckdb,calcite --repeats 3 --validate --json @/times.json --plot @/times.svg");
        assertThat(outcome.exit()).isEqualTo(5);
        assertThat(outcome.err())
                .contains("validated: duckdb and calcite agree on 3 rows", "absent.proto: missing input");
        assertThat(outcome.out()).containsPattern("q +duckdb +3 ").containsPattern("q +calcite +3 ");
        JsonArray timings = JsonParser.parseString(Files.readString(folder.resolve("times.json")))
                .getAsJsonArray();
        assertThat(timings)
                .hasSize(2)
                .allSatisfy(timing -> assertThat(timing.getAsJsonObject().getAsJsonArray("millis"))
                        .hasSize(3));
        assertThat(folder.resolve("times.svg")).isNotEmptyFile();
        ferry("bench @/q.proto --json @/both.svg --plot @/both.svg").failed(2, "its own file");
    }
}
