package dev.ferry.tests.workloads;

import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB's reader has several paths, and on each it gives what Ferry's own reader gives, or fails. */
class OddRowsTest {
    private static final int FILES = Integer.getInteger("files", 20);
    private static final int CLEAN_ROWS = 9000;
    private static final String CLEAN = "a".repeat(60) + ";1.5\n";
    private static final List<String> TEXTS = List.of(
            "b",
            "b",
            "",
            " ",
            "\"\"",
            "\"b\"",
            " \"b\"",
            "  \"b\"",
            "\t\"b\"",
            "\"b\" ",
            "b\"",
            "\"b;\nc\"",
            "\"b\"\"c\"",
            "\"b\"c",
            "\"b\" \"c\"",
            "\"b",
            "\\N",
            "#b",
            "\"b\r\n\"",
            "\" \"\"b\"");
    private static final List<String> FLOATS = List.of(
            "2", "2", "2", "", " ", "+2", "+-2", "1_2", " 2 ", "\"2\"", " \"2\"", "\"\"", "2e00001", "1e+2", "2e", "2.",
            "-", "nan", "nan(2)", "-inf", "2;", "2-1", "1e999");
    private static final List<String> ENDS =
            List.of("\n", "\n", "\n", "\n", "\n", "\r\n", "\r", "\n\n", "\n \n", "\n\"\"\n", "");
    private static final Frame TABLE = Frame.table(
            "t",
            Schema.of(new Field("s", Type.STRING), new Field("x", Type.FP64)).nullable());

    @Test
    void duckDbReadsOddRowsAsCalciteDoes(@TempDir Path data) throws IOException {
        Random random = new Random(7);
        List<String> differences = new ArrayList<>();
        int answered = 0;
        try (Session duckDb = Session.builder().data(data).open();
                Session calcite = Session.builder().engine("calcite").data(data).open()) {
            for (int i = 0; i < FILES; i++) {
                StringBuilder odd = new StringBuilder();
                for (int row = random.nextInt(2); row < 2; row++) {
                    boolean inText = random.nextBoolean();
                    odd.append(
                                    inText
                                            ? pick(TEXTS, random) + ";2"
                                            : pick(TEXTS.subList(0, 5), random) + ";" + pick(FLOATS, random))
                            .append(pick(ENDS, random));
                }
                String header = i % 2 == 0 ? "s;x\n" : "\"s\";x\n";
                Files.writeString(data.resolve("t.csv"), (header + CLEAN.repeat(CLEAN_ROWS) + odd).replace(';', ','));
                for (Frame query : List.of(
                        TABLE.groupBy("s", "x").aggregate(count()).orderBy(col("s"), col("x")),
                        TABLE.offset(CLEAN_ROWS).limit(5),
                        TABLE.offset(CLEAN_ROWS))) {
                    Optional<String> rows = rows(duckDb, query);
                    answered += rows.isPresent() ? 1 : 0;
                    if (rows.isPresent() && !rows.equals(rows(calcite, query))) {
                        differences.add(Visible.text(odd + " gives " + rows + " and " + rows(calcite, query)));
                    }
                }
            }
        }
        assertThat(differences).isEmpty();
        assertThat(answered).isGreaterThan(FILES);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Optional<String> rows(Session session, Frame query) {
        try {
            return Optional.of(session.run(query).toList().stream()
                    .map(Row::values)
                    .toList()
                    .toString());
        } catch (FerryException e) {
            assertThat(e.kind()).as(e.getMessage()).isEqualTo(ErrorKind.QUERY_FAILED);
            return Optional.empty();
        }
    }
}
