package dev.ferry.consumer.calcite.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.types.CompoundInterval;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpillingSortTest {
    @Test
    void mergesManyRunsStablyAndKeepsTheirValues() {
        Random random = new Random(1);
        List<Object[]> rows = IntStream.range(0, 5000)
                .mapToObj(i -> new Object[] {
                    (long) random.nextInt(50),
                    i,
                    null,
                    -0.0,
                    LocalDateTime.MIN.plusNanos(i),
                    Arrays.asList("a", null).subList(0, 2),
                    Map.of(ByteString.copyFromUtf8("k"), new CompoundInterval(Period.ZERO, Duration.ofNanos(i)))
                })
                .toList();
        Comparator<Object[]> order = Comparator.comparing(row -> (Long) row[0]);
        try (SpillingSort sort = new SpillingSort(RowStream.of(rows.iterator()), order, 6000)) {
            assertThat(sort.toList())
                    .containsExactlyElementsOf(rows.stream().sorted(order).toList());
        }
    }
}
