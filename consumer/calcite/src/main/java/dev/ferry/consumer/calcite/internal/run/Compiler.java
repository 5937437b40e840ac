package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.FreeCells;
import dev.ferry.consumer.calcite.internal.algebra.OwnRel;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.optimize.Optimizer;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.value.Eval;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Turns RelNodes into operators. Each is asked for the columns that are read above it, and computes no others. */
public final class Compiler {
    private final Execution execution;
    private final Optimizer optimizer = new Optimizer();
    private final FreeCells freeCells = new FreeCells();
    private final Expressions expressions = new Expressions(this);
    private final TreeMap<Integer, SharedRows> shared = new TreeMap<>();

    private @Nullable Meter meter;

    private Compiler(Execution execution, @Nullable Meter meter) {
        this.execution = execution;
        this.meter = meter;
    }

    /** The relation's rows. With a meter, each operator is counted and timed below it. */
    public static BatchStream run(RelNode relation, Execution execution, @Nullable Meter meter) {
        Compiler compiler = new Compiler(execution, meter);
        Operator root = compiler.compileRoot(relation, allColumns(relation));
        // From the highest rank down, so that all uses of a shared relation have asked for their columns.
        while (!compiler.shared.isEmpty()) {
            compiler.shared.pollLastEntry().getValue().compile(compiler);
        }
        return execution.stream(root.open());
    }

    static ImmutableBitSet allColumns(RelNode relation) {
        return ImmutableBitSet.range(relation.getRowType().getFieldCount());
    }

    Execution execution() {
        return execution;
    }

    Expressions expressions() {
        return expressions;
    }

    /** The same rows, of which no part is given to another thread. */
    Operator serial(Operator rows) {
        return () -> {
            Parts parts = rows.open();
            return parts.isSerial() ? parts : Parts.serial(() -> execution.stream(parts));
        };
    }

    /** The rows as these expressions need them. */
    Operator feeding(List<RexNode> computed, Operator rows) {
        return computed.stream().anyMatch(Expressions::usesCells) ? serial(rows) : rows;
    }

    double estimatedRows(RelNode relation) {
        return optimizer.estimates().rows(relation);
    }

    boolean isCorrelated(RelNode relation) {
        return freeCells.isCorrelated(relation);
    }

    Operator compileRoot(RelNode relation, ImmutableBitSet wanted) {
        return compile(optimizer.optimize(relation), wanted);
    }

    /** An input, which is computed only once if its parent runs for each outer row and it reads no outer column. */
    Operator input(RelNode parent, int index, ImmutableBitSet wanted) {
        return input(parent.getInput(index), isCorrelated(parent), wanted);
    }

    Operator input(RelNode input, boolean reopened, ImmutableBitSet wanted) {
        Operator rows = compile(input, wanted);
        return reopened && !isCorrelated(input) ? new Spool(execution, rows) : rows;
    }

    Operator compile(RelNode relation, ImmutableBitSet wanted) {
        Meter parent = meter;
        if (parent == null) {
            return operator(relation, wanted);
        }
        Meter own = parent.below(relation);
        meter = own;
        Operator rows = own.measure(operator(relation, wanted));
        meter = parent;
        return rows;
    }

    private Operator operator(RelNode relation, ImmutableBitSet wanted) {
        if (relation instanceof OwnRel node) {
            return step(node, wanted);
        }
        if (relation instanceof Filter filter) {
            return Filters.compile(this, filter, RelOptUtil.conjunctions(filter.getCondition()), wanted);
        }
        if (relation instanceof Project project) {
            List<RexNode> values =
                    wanted.asList().stream().map(project.getProjects()::get).toList();
            ImmutableBitSet read = Conditions.columns(values);
            Operator input = input(project, 0, read);
            boolean unchanged = values.stream()
                    .map(value -> value instanceof RexInputRef column ? column.getIndex() : -1)
                    .toList()
                    .equals(read.toList());
            return unchanged ? input : feeding(values, input).project(expressions.kernels(values, new Positions(read)));
        }
        if (relation instanceof Join join) {
            return JoinOperator.compile(this, join, wanted);
        }
        if (relation instanceof Aggregate aggregate) {
            return AggregateOperator.compile(this, aggregate, wanted);
        }
        if (relation instanceof SetOp setOp) {
            return SetOperators.compile(this, setOp, wanted);
        }
        return Sorts.sort(this, (Sort) relation, wanted);
    }

    private Operator step(OwnRel node, ImmutableBitSet wanted) {
        Step step = node.step();
        if (step instanceof Step.Scan scan) {
            return () -> execution.own(scan.source().scan(wanted.toArray()));
        }
        if (step instanceof Step.Rows values) {

            List<Eval[]> rows = values.rows().stream()
                    .map(row -> expressions.evals(
                            wanted.asList().stream().map(row::get).toList(), Positions.NONE))
                    .toList();
            return Operator.serial(() -> {
                Iterator<Eval[]> pending = rows.iterator();
                return BatchStream.ofRows(() -> pending.hasNext() ? Eval.all(pending.next(), new Object[0]) : null);
            });
        }
        if (step instanceof Step.Shared use) {
            return shared.computeIfAbsent(use.rank(), rank -> new SharedRows(use.relation()))
                    .use(wanted);
        }
        if (step instanceof Step.Check check) {
            return Filters.compile(this, node, check.expressions(), wanted);
        }
        if (step instanceof Step.Draw) {
            return Extensions.draw(this, node, wanted);
        }
        if (step instanceof Step.Transform transform) {
            return Extensions.transform(this, node, transform, wanted);
        }
        if (step instanceof Step.AsOfJoin join) {
            return new AsOfJoinOperator(this, node, join.shape(), wanted);
        }
        if (step instanceof Step.Unnest unnest) {
            return new UnnestOperator(this, node, unnest, wanted);
        }
        if (step instanceof Step.Recursive recursive) {
            return RecursiveOperator.compile(this, node, recursive, wanted);
        }
        if (step instanceof Step.Previous previous) {
            return RecursiveOperator.previous(previous, wanted);
        }
        if (step instanceof Step.Limit limit) {
            return Sorts.limit(this, node, limit, wanted);
        }
        if (step instanceof Step.Window window) {
            return WindowOperator.compile(this, node, window, wanted);
        }
        return new JoinOperator(this, node, (Step.Join) step, wanted);
    }
}
