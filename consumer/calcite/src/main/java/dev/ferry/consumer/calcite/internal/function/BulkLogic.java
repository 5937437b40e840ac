package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import java.util.function.IntPredicate;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Comparisons, negation and null tests of whole columns. */
public final class BulkLogic {
    private BulkLogic() {}

    /** For one of Calcite's operators, or null if it has none. */
    public static @Nullable Bulk of(SqlKind kind) {
        return switch (kind) {
            case EQUALS -> (of, size) -> equal(of[0], of[1], size);
            case NOT_EQUALS -> (of, size) -> equal(of[0], of[1], size, 1);
            case LESS_THAN -> (of, size) -> less(of[0], of[1], size, 0);
            case GREATER_THAN -> (of, size) -> less(of[1], of[0], size, 0);
            case LESS_THAN_OR_EQUAL -> (of, size) -> less(of[1], of[0], size, 1);
            case GREATER_THAN_OR_EQUAL -> (of, size) -> less(of[0], of[1], size, 1);
            case IS_NOT_DISTINCT_FROM -> (of, size) -> truths(size, row -> of[0].equal(row, of[1], row), null);
            case IS_NULL -> (of, size) -> truths(size, of[0]::isNull, null);
            case IS_NOT_NULL -> (of, size) -> truths(size, row -> !of[0].isNull(row), null);
            case NOT -> (of, size) -> not(of[0], size);
            default -> null;
        };
    }

    public static Column equal(Column left, Column right, int size) {
        return equal(left, right, size, 0);
    }

    private static Column not(Column column, int size) {
        return truths(size, row -> !column.isTrue(row), nulls(column, column, size));
    }

    private static Column truths(int size, IntPredicate test, boolean @Nullable [] nulls) {
        long[] truths = new long[size];
        for (int row = 0; row < size; row++) {
            truths[row] = test.test(row) ? 1 : 0;
        }
        return new Column(Packing.BOOLEAN, truths, nulls);
    }

    private static boolean @Nullable [] nulls(Column left, Column right, int size) {
        if (left.packing() != null && right.packing() != null) {
            return Bulk.nulls(left, right, size);
        }
        boolean[] nulls = null;
        for (int row = 0; row < size; row++) {
            if (left.isNull(row) || right.isNull(row)) {
                nulls = nulls == null ? new boolean[size] : nulls;
                nulls[row] = true;
            }
        }
        return nulls;
    }

    private static boolean compareAsLongs(Column left, Column right) {
        Packing packing = left.packing();
        return packing != null && packing == right.packing() && !packing.isFloat();
    }

    /** {@code negated} is 1 or 0. */
    private static Column equal(Column left, Column right, int size, int negated) {
        long[] truths = new long[size];
        if (compareAsLongs(left, right)) {
            long[] these = left.numbers();
            long[] those = right.numbers();
            for (int row = 0; row < size; row++) {
                long difference = these[row] ^ those[row];
                truths[row] = (~(difference | -difference) >>> (Long.SIZE - 1)) ^ negated;
            }
        } else {
            for (int row = 0; row < size; row++) {
                truths[row] = (left.equal(row, right, row) ? 1 : 0) ^ negated;
            }
        }
        return new Column(Packing.BOOLEAN, truths, nulls(left, right, size));
    }

    private static Column less(Column left, Column right, int size, int negated) {
        long[] truths = new long[size];
        if (compareAsLongs(left, right)) {
            long[] these = left.numbers();
            long[] those = right.numbers();
            for (int row = 0; row < size; row++) {
                // The sign of the difference, corrected for overflow. A branch here would be mispredicted.
                long difference = these[row] - those[row];
                long sign = difference ^ ((these[row] ^ those[row]) & (difference ^ these[row]));
                truths[row] = (sign >>> (Long.SIZE - 1)) ^ negated;
            }
        } else {
            for (int row = 0; row < size; row++) {
                truths[row] = (left.compare(row, right, row) < 0 ? 1 : 0) ^ negated;
            }
        }
        return new Column(Packing.BOOLEAN, truths, nulls(left, right, size));
    }
}
