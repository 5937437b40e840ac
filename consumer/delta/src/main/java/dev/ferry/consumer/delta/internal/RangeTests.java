package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.spi.Condition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells from a file's statistics whether a row of it may meet a condition. */
final class RangeTests {
    private RangeTests() {}

    /** The columns are those that have statistics, by their positions in the condition. */
    static Predicate<FileStatistics> mayHold(Condition condition, Map<Integer, DeltaColumn> columns) {
        return condition
                .<Predicate<FileStatistics>>translate(
                        test -> Optional.ofNullable(columns.get(test.column()))
                                .filter(column -> !column.type().kind().isNested() && test.holdsFor(column.type()))
                                .map(column -> file -> mayHold(test, column, file)),
                        all -> file -> all.stream().allMatch(part -> part.test(file)),
                        any -> file -> any.stream().anyMatch(part -> part.test(file)))
                .orElse(file -> true);
    }

    private static boolean mayHold(Condition.Test test, DeltaColumn column, FileStatistics file) {
        if (test.operator() == Condition.Operator.IS_NULL) {
            return file.mayHaveNulls(column);
        }
        if (!file.mayHaveValues(column)) {
            return false;
        }
        Point least = file.least(column);
        Point greatest = file.greatest(column);
        // NaN is above all other numbers, and some writers leave it out of the greatest.
        boolean mayHaveNaN = column.type().kind().isFloat();
        List<Object> values = test.values();
        return switch (test.operator()) {
            case IN ->
                values.stream()
                        .anyMatch(value -> mayBe(least, value, order -> order <= 0)
                                && mayBe(greatest, value, order -> order >= 0));
            case LESS -> mayBe(least, values.get(0), order -> order < 0);
            case AT_MOST -> mayBe(least, values.get(0), order -> order <= 0);
            case GREATER -> mayHaveNaN || mayBe(greatest, values.get(0), order -> order > 0);
            case AT_LEAST -> mayHaveNaN || mayBe(greatest, values.get(0), order -> order >= 0);
            case LIKE -> {
                String start = ((String) values.get(0)).replaceFirst("(?s)[%_\\\\].*", "");
                yield mayBe(greatest, start, order -> order >= 0)
                        && (least == null || least.compare(Point.pastAllThatStartWith(start)) < 0);
            }
            default -> true;
        };
    }

    private static boolean mayBe(@Nullable Point bound, Object value, IntPredicate order) {
        Point point = Point.of(value);
        return bound == null || point == null || order.test(bound.compare(point));
    }
}
