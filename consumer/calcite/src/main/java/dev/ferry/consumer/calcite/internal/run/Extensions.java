package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.store.RowOrder;
import dev.ferry.consumer.calcite.internal.store.Sorter;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.util.ImmutableBitSet;

/** Runs random columns and the user's transforms. */
final class Extensions {
    private Extensions() {}

    static Operator draw(Compiler compiler, OwnRel node, ImmutableBitSet wanted) {
        ImmutableBitSet read = wanted.intersect(Compiler.allColumns(node.getInput(0)));
        Positions layout = new Positions(read);
        Kernel random = batch ->
                Column.of(batch.size(), row -> ThreadLocalRandom.current().nextDouble());
        return compiler.input(node, 0, read)
                .project(wanted.asList().stream()
                        .map(column -> read.get(column) ? new Kernel.Reference(layout.position(column)) : random)
                        .toArray(Kernel[]::new));
    }

    static Operator transform(Compiler compiler, OwnRel node, Step.Transform step, ImmutableBitSet wanted) {
        Operator input = compiler.input(node, 0, Compiler.allColumns(node.getInput(0)));
        Rel.Transform source = step.source();
        int width = source.inputSchema().size();
        RowOrder byKeys = RowOrder.of(width, source.sortKeys());
        Execution execution = compiler.execution();
        Operator output = Operator.serial(() -> {
            RowStream sorted = new Sorter(execution, byKeys)
                    .sort(execution.gather(input.open()))
                    .map(batch -> batch.leading(width))
                    .rows();
            Cursor rows = Objects.requireNonNull(step.code()).over(sorted::next);
            return BatchStream.ofRows(() -> {
                        execution.stopIfCancelled();
                        try {
                            return rows.next();
                        } catch (FerryException e) {
                            throw e.in(source);
                        }
                    })
                    .closing(sorted::close);
        });
        return new Positions(Compiler.allColumns(node)).narrow(output, wanted);
    }
}
