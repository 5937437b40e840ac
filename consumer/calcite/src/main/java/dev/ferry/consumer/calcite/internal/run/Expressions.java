package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.algebra.Cell;
import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.Opaque;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Stage;
import dev.ferry.consumer.calcite.internal.function.Bulk;
import dev.ferry.consumer.calcite.internal.function.BulkLogic;
import dev.ferry.consumer.calcite.internal.function.Forms;
import dev.ferry.consumer.calcite.internal.function.Logic;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.plans.FerryException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions. What has a {@link Bulk} form is computed a column at a time, and all else a row at a time. Either
 * way an operand is computed for just the rows that need it.
 */
final class Expressions {
    private static final long MOST_BYTES = 16L * Batch.FULL_BYTES;

    private final Compiler compiler;
    private final Map<Opaque.Subquery, SubqueryRunner> subqueries = new HashMap<>();

    Expressions(Compiler compiler) {
        this.compiler = compiler;
    }

    /** Whether it reads or sets a cell, which only one thread may do. */
    static boolean usesCells(RexNode expression) {
        if (expression instanceof RexCall call) {
            return (call.getOperator() instanceof Opaque.Subquery subquery
                            && !subquery.cells().isEmpty())
                    || call.operands.stream().anyMatch(Expressions::usesCells);
        }
        return expression instanceof Cell cell && !cell.isConstant();
    }

    /** Whether it is computed by columns throughout, and so costs little. */
    static boolean isCheap(RexNode expression) {
        return !(expression instanceof RexCall call)
                || ((!(call.getOperator() instanceof Opaque) || bulk(call) != null)
                        && call.operands.stream().allMatch(Expressions::isCheap));
    }

    private static @Nullable Bulk bulk(RexCall call) {
        return call.getOperator() instanceof Opaque.Code code ? code.scalar().bulk() : BulkLogic.of(call.getKind());
    }

    Kernel[] kernels(List<RexNode> expressions, Positions layout) {
        return expressions.stream()
                .map(expression -> kernel(expression, layout))
                .toArray(Kernel[]::new);
    }

    Selection selection(List<RexNode> conditions, Positions layout) {
        return new Selection(List.of(kernels(conditions, layout)));
    }

    Kernel kernel(RexNode expression, Positions layout) {
        if (expression instanceof RexInputRef column) {
            return new Kernel.Reference(layout.position(column.getIndex()));
        }
        if (!(expression instanceof RexCall call)) {
            Eval value = eval(expression, layout);
            return batch -> Column.constant(value.eval(new Object[0]), batch.size());
        }
        Bulk bulk = bulk(call);
        if (bulk != null) {
            return inBulk(call, bulk, kernels(call.operands, layout));
        }
        if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
            return Branches.connective(call.isA(SqlKind.OR), kernels(call.operands, layout));
        }
        if (call.getOperator() instanceof Opaque.Code code && code.scalar().equals(Forms.IF_THEN)) {
            return Branches.ifThen(kernels(call.operands, layout));
        }
        if (call.getOperator() instanceof Opaque.Subquery subquery
                && subquery.cells().isEmpty()) {
            return runner(subquery).bind(kernels(call.operands, layout));
        }
        Kernel byRows = byRows(call, layout);
        return Conditions.isTentative(call) ? orElse(kernel(call.operands.get(0), layout), byRows) : byRows;
    }

    private static Kernel orElse(Kernel first, Kernel second) {
        return batch -> {
            try {
                return first.apply(batch);
            } catch (FerryException inSomeRow) {
                return second.apply(batch);
            }
        };
    }

    private Kernel inBulk(RexCall call, Bulk bulk, Kernel[] operands) {
        Eval[] readers = new Eval[operands.length];
        Arrays.setAll(readers, i -> row -> row[i]);
        Eval function = apply(call, readers);
        return batch -> {
            Column[] arguments = new Column[operands.length];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = operands[i].apply(batch);
            }
            Column result = bulk.apply(arguments, batch.size());
            return result != null ? result : eachRow(function, Batch.of(batch.size(), arguments), false);
        };
    }

    private Kernel byRows(RexCall call, Positions layout) {
        int[] read = Conditions.columns(call).toArray();
        int[] positions = Arrays.stream(read).map(layout::position).toArray();
        Eval value = eval(call, new Positions(read));
        boolean mayGrow = Conditions.canFail(call);
        return batch -> eachRow(value, batch.select(positions), mayGrow);
    }

    private Column eachRow(Eval value, Batch batch, boolean mayGrow) {
        @Nullable Object[] results = new Object[batch.size()];
        long bytes = 0;
        for (int row = 0; row < results.length; row++) {
            if (bytes > MOST_BYTES) {
                throw new Stage.TooLarge(row);
            }
            compiler.execution().stopIfCancelled();
            results[row] = value.eval(batch.row(row));
            bytes += mayGrow ? RowBuffer.size(results[row]) : 0;
        }
        return Column.of(results);
    }

    Eval[] evals(List<RexNode> expressions, Positions layout) {
        return expressions.stream().map(expression -> eval(expression, layout)).toArray(Eval[]::new);
    }

    private Eval eval(RexNode expression, Positions layout) {
        if (expression instanceof RexInputRef column) {
            int position = layout.position(column.getIndex());
            return row -> row[position];
        }
        if (expression instanceof Cell cell) {
            return row -> cell.get();
        }
        if (expression instanceof RexLiteral madeByCalcite) {
            Boolean truth = madeByCalcite.getValueAs(Boolean.class);
            return row -> truth;
        }
        RexCall call = (RexCall) expression;
        return apply(call, evals(call.operands, layout));
    }

    private Eval apply(RexCall call, Eval[] operands) {
        if (call.getOperator() instanceof Opaque.Code code) {
            return code.scalar().code().apply(operands);
        }
        if (call.getOperator() instanceof Opaque.Subquery subquery) {
            return runner(subquery).bind(operands);
        }
        return Logic.standard(call.getKind(), operands);
    }

    private SubqueryRunner runner(Opaque.Subquery subquery) {
        SubqueryRunner runner = subqueries.get(subquery);
        if (runner == null) {
            runner = new SubqueryRunner(compiler, subquery);
            subqueries.put(subquery, runner);
        }
        return runner;
    }
}
