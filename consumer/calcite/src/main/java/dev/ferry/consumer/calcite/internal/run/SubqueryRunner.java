package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Cell;
import dev.ferry.consumer.calcite.internal.algebra.Opaque;
import dev.ferry.consumer.calcite.internal.function.Logic;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.consumer.calcite.internal.value.ValueSet;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Expr.Subquery.Comparison;
import dev.ferry.plans.model.Expr.Subquery.Form;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Runs a subquery when a row first needs it, and remembers its answer for rows with the same outer values. */
final class SubqueryRunner {
    /** How many answers, and values within them, are remembered at most. */
    private static final int MEMORY = 200_000;

    private final Expr.Subquery source;
    private final List<Cell> cells;
    private final Operator relation;
    private final Map<List<@Nullable Object>, Eval> answers = new HashMap<>();
    private long remembered;

    SubqueryRunner(Compiler compiler, Opaque.Subquery subquery) {
        source = subquery.source();
        cells = subquery.cells();
        relation = compiler.compileRoot(
                subquery.relation(),
                source.form() == Form.EXISTS ? ImmutableBitSet.of() : Compiler.allColumns(subquery.relation()));
    }

    Eval bind(Eval[] operands) {
        Eval[] compared = Arrays.copyOf(operands, source.operands().size());
        Eval[] outer = Arrays.copyOfRange(operands, compared.length, operands.length);
        return row -> answer(Arrays.asList(Eval.all(outer, row))).eval(Eval.all(compared, row));
    }

    /** The answer is a function of the compared values. Outer values match as in Java, where -0.0 is not 0.0. */
    private Eval answer(List<@Nullable Object> outer) {
        Eval answer = answers.get(outer);
        if (answer == null) {
            if (remembered++ > MEMORY) {
                answers.clear();
                remembered = 0;
            }
            for (int i = 0; i < cells.size(); i++) {
                cells.get(i).set(outer.get(i));
            }
            answer = run();
            if (!holdsMap(outer)) {
                answers.put(outer, answer);
            }
        }
        return answer;
    }

    /** Java's maps are equal in any order, and the plan's are not. */
    private static boolean holdsMap(@Nullable Object value) {
        return value instanceof Map<?, ?>
                || (value instanceof List<?> parts && parts.stream().anyMatch(SubqueryRunner::holdsMap));
    }

    private Eval run() {
        try {
            RowStream rows = relation.open();
            return switch (source.form()) {
                case SCALAR -> always(only(rows));
                case EXISTS -> always(rows.next() != null);
                case UNIQUE -> always(unique(rows));
                case IN, ANY -> any(rows, source.comparison());
                case ALL -> Logic.not(any(rows, opposite(source.comparison())));
            };
        } catch (FerryException e) {
            return compared -> {
                throw e;
            };
        }
    }

    private static Eval always(@Nullable Object value) {
        return compared -> value;
    }

    private static @Nullable Object only(RowStream rows) {
        var first = rows.next();
        if (first != null && rows.next() != null) {
            throw FerryException.queryFailed("a scalar subquery gave more than one row");
        }
        return first == null ? null : first[0];
    }

    private static boolean unique(RowStream rows) {
        Set<Key> seen = new HashSet<>();
        for (var row = rows.next(); row != null; row = rows.next()) {
            Key key = new Key(row);
            if (!key.hasNull() && !seen.add(key)) {
                return false;
            }
        }
        return true;
    }

    private Eval any(RowStream rows, Comparison comparison) {
        if (comparison != Comparison.EQ) {
            return anyExtreme(rows, comparison);
        }
        ValueSet values = new ValueSet();
        for (var row = rows.next(); row != null; row = rows.next()) {
            values.add(new Key(row));
        }
        remembered += values.size();
        return compared -> values.contains(new Key(compared));
    }

    /** If any value passes a comparison other than equality, the least or the greatest does. */
    private static Eval anyExtreme(RowStream rows, Comparison comparison) {
        Object least = null;
        Object greatest = null;
        boolean hasNull = false;
        for (var row = rows.next(); row != null; row = rows.next()) {
            hasNull |= row[0] == null;
            least = Order.compare(row[0], least) < 0 ? row[0] : least;
            greatest = greatest == null || (row[0] != null && Order.compare(row[0], greatest) > 0) ? row[0] : greatest;
        }
        if (least == null || greatest == null) {
            return always(hasNull ? null : false);
        }
        List<Object> extremes = List.of(least, greatest);
        Boolean otherwise = hasNull ? null : false;
        return compared -> {
            if (compared[0] == null) {
                return null;
            }
            return extremes.stream().anyMatch(value -> holds(comparison, Order.compare(compared[0], value)))
                    ? Boolean.TRUE
                    : otherwise;
        };
    }

    private static boolean holds(Comparison comparison, int order) {
        return switch (comparison) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case LT -> order < 0;
            case GT -> order > 0;
            case LE -> order <= 0;
            case GE -> order >= 0;
        };
    }

    private static Comparison opposite(Comparison comparison) {
        return switch (comparison) {
            case EQ -> Comparison.NE;
            case NE -> Comparison.EQ;
            case LT -> Comparison.GE;
            case GT -> Comparison.LE;
            case LE -> Comparison.GT;
            case GE -> Comparison.LT;
        };
    }
}
