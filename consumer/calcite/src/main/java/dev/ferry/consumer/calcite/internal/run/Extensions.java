package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Runs random columns and the user's transforms. */
final class Extensions {
    private Extensions() {}

    static Operator draw(Compiler compiler, OwnRel node, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.intersect(Compiler.allColumns(node.getInput(0)));
        Positions layout = new Positions(read);
        Eval random = row -> ThreadLocalRandom.current().nextDouble();
        return compiler.input(node, 0, read)
                .map(wanted.asList().stream()
                        .map(column -> read.get(column) ? layout.reader(column) : random)
                        .toArray(Eval[]::new));
    }

    static Operator transform(Compiler compiler, OwnRel node, Step.Transform step, ImmutableBitSet wanted) {
        Operator input = compiler.input(node, 0, Compiler.allColumns(node.getInput(0)));
        Rel.Transform source = step.source();
        int width = source.inputSchema().size();
        Comparator<@Nullable Object[]> byKeys = Sorts.byKeys(width, source.sortKeys());
        Execution execution = compiler.execution();
        Operator output = () -> {
            RowStream sorted = execution.own(new SpillingSort(input.open(), (left, right) -> {
                execution.stopIfCancelled();
                return byKeys.compare(left, right);
            }));
            Cursor rows = Objects.requireNonNull(step.code()).over(() -> {
                var row = sorted.next();
                return row == null ? null : Arrays.copyOf(row, width);
            });
            return () -> {
                execution.stopIfCancelled();
                try {
                    return rows.next();
                } catch (FerryException e) {
                    throw e.in(source);
                }
            };
        };
        return new Positions(Compiler.allColumns(node)).narrow(output, wanted);
    }
}
