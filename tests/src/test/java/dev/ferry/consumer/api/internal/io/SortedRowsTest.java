package dev.ferry.consumer.api.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.CompoundInterval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedRowsTest {
    /** The smallest memory makes more runs than one merge takes. */
    @ParameterizedTest
    @ValueSource(longs = {20_000, 500_000, Long.MAX_VALUE})
    void sortsStablyAndKeepsTheValues(long bytesHeld) {
        Random random = new Random(1);
        List<Object[]> rows = IntStream.range(0, 3000)
                .mapToObj(i -> new Object[] {
                    (long) random.nextInt(50),
                    i,
                    null,
                    -0.0,
                    "\0\uD83D\uDE00".repeat(i % 1000 == 0 ? 10_000 : 1),
                    BigDecimal.valueOf(random.nextLong() >> (i % 64), i % 20),
                    LocalDate.MAX.minusDays(i),
                    LocalDateTime.MIN.plusNanos(i),
                    Arrays.asList("a", null).subList(0, 2),
                    Map.of(ByteString.copyFromUtf8("k"), new CompoundInterval(Period.ZERO, Duration.ofNanos(i)))
                })
                .toList();
        Comparator<Object[]> order = Comparator.comparing(row -> (Long) row[0]);
        try (Cursor sorted = new SortedRows(Cursor.of(rows.iterator())::next, order, bytesHeld)) {
            assertThat(Stream.generate(sorted::next)
                            .takeWhile(Objects::nonNull)
                            .map(Arrays::asList)
                            .toList())
                    .isEqualTo(rows.stream().sorted(order).map(Arrays::asList).toList());
        }
    }
}
