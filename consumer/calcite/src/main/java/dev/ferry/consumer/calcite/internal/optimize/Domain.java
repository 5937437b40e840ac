package dev.ferry.consumer.calcite.internal.optimize;

import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** About how many distinct values a column has in the table that it comes from, and how many rows that table has. */
record Domain(double distinct, double tableRows) {
    private static final int SAMPLE_ROWS = 4096;

    /** The domain in which two columns are compared. */
    Domain meet(Domain other) {
        return new Domain(Math.max(distinct, other.distinct), Math.min(tableRows, other.tableRows));
    }

    /** The distinct values of a key of several columns. Its parts are rarely independent, so the tables bound it. */
    static double combinations(List<Domain> parts) {
        double product = 1;
        double bound = 1;
        for (Domain part : parts) {
            product *= part.distinct;
            bound = Math.max(bound, Math.max(part.distinct, part.tableRows));
        }
        return Math.min(product, bound);
    }

    /** Judges by the table's first rows. */
    static Domain sample(BatchSource source, int column) {
        double total = Math.max(1, source.estimatedRows());
        Map<Key, Integer> counts = new HashMap<>();
        int seen = 0;
        int runs = 0;
        try (Parts parts = source.scan(new int[] {column})) {
            Key last = null;
            for (BatchStream part; seen < SAMPLE_ROWS && (part = parts.next(false)) != null; ) {
                try (RowStream rows = part.rows()) {
                    for (@Nullable Object[] row; seen < SAMPLE_ROWS && (row = rows.next()) != null; seen++) {
                        Key key = new Key(row);
                        counts.merge(key, 1, Integer::sum);
                        runs += key.equals(last) ? 0 : 1;
                        last = key;
                    }
                }
            }
        } catch (FerryException raisedAgainIfTheQueryReadsThatFar) {
            return new Domain(total, total);
        }
        double distinct = counts.size();
        if (seen == SAMPLE_ROWS && runs == counts.size()) {
            // No value came back after another, so the table is likely sorted by this column.
            distinct *= total / seen;
        } else if (seen == SAMPLE_ROWS) {
            // Chao's estimator of the values not yet seen.
            double once = Collections.frequency(counts.values(), 1);
            distinct += once * once / (2.0 * (Collections.frequency(counts.values(), 2) + 1));
        }
        return new Domain(Math.max(1, Math.min(distinct, total)), total);
    }
}
