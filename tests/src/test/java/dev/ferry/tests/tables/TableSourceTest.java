package dev.ferry.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.consumer.api.table.TableSource;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A source that no engine knows of works on all of them. */
class TableSourceTest extends OnEachEngine {
    private static final Schema COLUMNS = Schema.of(new Field("n", Type.I64), new Field("square", Type.I64));
    private static final List<String> REQUESTS = new java.util.concurrent.CopyOnWriteArrayList<>();

    /** A folder with a file called {@code squares} stands for so many numbers as that says, and their squares. */
    public static final class Squares implements TableSource {
        @Override
        public Optional<Table> open(Location location) {
            return Optional.of(location.path().resolve("squares"))
                    .filter(Files::isRegularFile)
                    .map(location.readable())
                    .map(file -> {
                        try {
                            return new Numbers(Integer.parseInt(Files.readString(file)));
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    });
        }
    }

    private record Numbers(int count) implements Table {
        @Override
        public Schema schema() {
            return COLUMNS;
        }

        @Override
        public Input scan(Request request) {
            REQUESTS.add(request.columns().names() + " " + request.filters().size());
            List<Integer> positions = request.positions(request.label(), COLUMNS.names());
            List<List<@Nullable Object>> rows = java.util.stream.LongStream.range(0, count)
                    .mapToObj(n -> positions.stream()
                            .<@Nullable Object>map(position -> position == 0 ? n : n * n)
                            .toList())
                    .toList();
            return new Input.Streamed(
                    request.label(), Batches.ofWholeRows(count, new Input.Rows("", request.columns(), rows)::open));
        }
    }

    @Test
    void isFoundAsAServiceAndToldWhatIsNeeded() throws IOException {
        data.write("t/squares", "5000");
        REQUESTS.clear();
        assertThat(data.sql("SELECT count(*), max(square) FROM t WHERE square > 9 AND square % 2 = 0"))
                .isEqualTo("[[2498, 24980004]]");
        assertThat(REQUESTS).containsExactly("[square] 2");
    }
}
