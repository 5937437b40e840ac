package dev.ferry.consumer.spark.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowStartsTest {
    private static final int ROWS = 100_000;
    private static final Layout CSV =
            new Layout.Delimited(",", "\"", "\"", 1, List.of("n", "text"), 2, List.of(""), false);
    private static final Schema COLUMNS = Schema.of(new Field("n", Type.I32), new Field("text", Type.STRING));

    /** Rows in the middle third have line breaks inside quotes, around what looks like a row. */
    private static String text(int row) {
        return row * 3 / ROWS == 1 ? "a\r\n7,b\r\nc" : "\u00e9, d";
    }

    @Test
    void thePartsHoldEveryRowOnce(@TempDir Path folder) throws IOException {
        Path path = Files.writeString(
                folder.resolve("t.csv"),
                IntStream.range(0, ROWS)
                        .mapToObj(row -> row + ",\"" + text(row) + "\"\r\n")
                        .collect(Collectors.joining("", "\ufeffn,text\r\n", "")));
        DataFile file = new DataFile(path, false, CSV);
        List<Long> starts = new ArrayList<>(RowStarts.of(file, 140_000));
        starts.add(Long.MAX_VALUE);

        int row = 0;
        for (int part = 1; part < starts.size(); part++) {
            try (Cursor rows =
                    TextRows.of("t", file, COLUMNS).scan(new int[] {0, 1}, starts.get(part - 1), starts.get(part))) {
                for (Object[] values = rows.next(); values != null; values = rows.next(), row++) {
                    assertThat(values).containsExactly(row, text(row));
                }
            }
        }
        assertThat(row).isEqualTo(ROWS);
        assertThat(starts).hasSizeGreaterThan(4);
    }
}
