package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.HashIndex;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Computes from one side's rows the hashes by which a {@link HashIndex} finds the other side's. */
final class JoinKeys {
    private final Kernel[] values;
    private final List<Boolean> nullSafe;
    private final int whenNull;

    /** {@code nullSafe} tells for each key whether null matches null. */
    JoinKeys(Kernel[] values, List<Boolean> nullSafe, boolean nullIsUnknown) {
        this.values = values;
        this.nullSafe = nullSafe;
        whenNull = nullIsUnknown ? HashIndex.UNKNOWN : HashIndex.NO_MATCH;
    }

    static JoinKeys of(
            Compiler compiler,
            List<Conditions.Equality> keys,
            Function<Conditions.Equality, RexNode> side,
            Positions layout,
            boolean nullIsUnknown) {
        return new JoinKeys(
                compiler.expressions().kernels(keys.stream().map(side).toList(), layout),
                keys.stream().map(Conditions.Equality::nullSafe).toList(),
                nullIsUnknown);
    }

    /** The equalities among the conditions, each both ways round. */
    static Stream<Conditions.Equality> equalities(List<RexNode> conditions) {
        return conditions.stream()
                .flatMap(part -> Conditions.equality(part).stream())
                .flatMap(equality -> Stream.of(equality, equality.flipped()));
    }

    HashIndex index(Execution execution, Operator rows, int width) {
        try (BatchStream hashed = execution.gather(rows.compute(this::hashed).open())) {
            return HashIndex.of(execution, hashed, width);
        }
    }

    /** The rows, with their hashes after their columns. Of several rows, one whose key fails makes it throw. */
    Batch hashed(Batch rows) {
        if (rows.size() == 1) {
            return rows.with(Column.ofLongs(new long[] {hashOfOne(rows)}));
        }
        Batch keys = Kernel.all(values, rows);
        long[] hashes = keys.hashes();
        for (int i = 0; i < values.length; i++) {
            Column key = keys.column(i);
            boolean mayLack = !nullSafe.get(i) && (key.packing() == null || key.nulls() != null);
            for (int row = 0; mayLack && row < hashes.length; row++) {
                hashes[row] = key.isNull(row) ? whenNull : hashes[row];
            }
        }
        return rows.with(Column.ofLongs(hashes));
    }

    private long hashOfOne(Batch row) {
        Column[] keys = new Column[values.length];
        try {
            for (int i = 0; i < values.length; i++) {
                keys[i] = values[i].apply(row);
                if (!nullSafe.get(i) && keys[i].isNull(0)) {
                    return whenNull;
                }
            }
        } catch (FerryException raisedAgainIfTheConditionGetsThatFar) {
            return HashIndex.UNKNOWN;
        }
        return Batch.of(1, keys).hashes()[0];
    }
}
