package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.algebra.Cell;
import dev.ferry.consumer.calcite.internal.algebra.Opaque;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.function.BulkLogic;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Once;
import dev.ferry.consumer.calcite.internal.store.Firsts;
import dev.ferry.consumer.calcite.internal.store.HashIndex;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.Key;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Expr.Subquery.Comparison;
import dev.ferry.plans.model.Expr.Subquery.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Runs a subquery when a row first needs it, and remembers its answer for rows with the same outer values. */
final class SubqueryRunner {
    /** About the most that the remembered answers take, apart from the rows of their indexes. */
    private static final long MOST_BYTES = 8 << 20;

    private static final int ANSWER_BYTES = 128;
    private static final int INDEX_BYTES = 8192;

    private final Execution execution;
    private final Expr.Subquery source;
    private final List<Cell> cells;
    private final Operator relation;
    private final Supplier<Answer> uncorrelated;
    private final Map<List<@Nullable Object>, Answer> answers = new HashMap<>();
    private final List<HashIndex> indexes = new ArrayList<>();
    private long bytes;

    /** A function of the compared values. */
    @FunctionalInterface
    private interface Answer {
        @Nullable
        Object of(@Nullable Object[] compared);

        default Column ofAll(Batch compared) {
            return compared.width() == 0
                    ? Column.constant(of(new Object[0]), compared.size())
                    : Column.of(compared.size(), row -> of(compared.row(row)));
        }
    }

    SubqueryRunner(Compiler compiler, Opaque.Subquery subquery) {
        execution = compiler.execution();
        source = subquery.source();
        cells = subquery.cells();
        relation = compiler.compileRoot(
                subquery.relation(),
                source.form() == Form.EXISTS ? ImmutableBitSet.of() : Compiler.allColumns(subquery.relation()));
        uncorrelated = new Once<>(execution, this::run);
    }

    /** For one that reads no outer value. */
    Kernel bind(Kernel[] compared) {
        return batch -> uncorrelated.get().ofAll(Kernel.all(compared, batch));
    }

    Eval bind(Eval[] operands) {
        Eval[] compared = Arrays.copyOf(operands, source.operands().size());
        Eval[] outer = Arrays.copyOfRange(operands, compared.length, operands.length);
        return row -> (cells.isEmpty() ? uncorrelated.get() : answer(Eval.all(outer, row))).of(Eval.all(compared, row));
    }

    /** Outer values match as in Java, where -0.0 is not 0.0. */
    private Answer answer(@Nullable Object[] values) {
        List<@Nullable Object> outer = Arrays.asList(values);
        Answer answer = answers.get(outer);
        if (answer == null) {
            if (bytes > MOST_BYTES) {
                answers.clear();
                indexes.forEach(HashIndex::close);
                indexes.clear();
                bytes = 0;
            }
            for (int i = 0; i < cells.size(); i++) {
                cells.get(i).set(outer.get(i));
            }
            answer = run();
            bytes += ANSWER_BYTES + RowBuffer.sizeOfRow(values);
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

    private Answer run() {
        try (BatchStream rows = execution.stream(relation.open())) {
            return switch (source.form()) {
                case SCALAR -> always(only(rows.rows()));
                case EXISTS -> always(rows.next() != null);
                case UNIQUE -> always(unique(rows));
                case IN, ANY -> any(rows, source.comparison());
                case ALL -> not(any(rows, opposite(source.comparison())));
            };
        } catch (FerryException e) {
            return compared -> {
                throw e;
            };
        }
    }

    private Answer always(@Nullable Object value) {
        bytes += RowBuffer.size(value);
        return compared -> value;
    }

    private static Answer not(Answer answer) {
        return compared -> answer.of(compared) instanceof Boolean truth ? Boolean.valueOf(!truth) : null;
    }

    private static @Nullable Object only(RowStream rows) {
        var first = rows.next();
        if (first != null && rows.next() != null) {
            throw FerryException.queryFailed("a scalar subquery gave more than one row");
        }
        return first == null ? null : first[0];
    }

    private boolean unique(BatchStream batches) {
        int width = source.relation().schema().size();
        try (RowStream rows = new Firsts(execution, batches, Picks.range(0, width)).rows()) {
            for (var row = rows.next(); row != null; row = rows.next()) {
                if (Objects.equals(row[width], false) && !new Key(row).hasNull()) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Equality is a mark join with the distinct rows. */
    private Answer any(BatchStream rows, Comparison comparison) {
        if (comparison != Comparison.EQ) {
            return anyExtreme(rows.rows(), comparison);
        }
        int width = source.operands().size();
        Kernel[] columns = new Kernel[width];
        Arrays.setAll(columns, Kernel.Reference::new);
        JoinKeys keys = new JoinKeys(columns, Collections.nCopies(width, false), true);
        HashIndex index = keys.index(execution, Operator.serial(() -> Firsts.distinct(execution, rows, width)), width);
        indexes.add(index);
        bytes += INDEX_BYTES + (long) ANSWER_BYTES / 4 * index.size();
        Kernel[] equalities = new Kernel[width];
        Arrays.setAll(
                equalities, i -> pairs -> BulkLogic.equal(pairs.column(i), pairs.column(width + i), pairs.size()));
        Matches.Search search = new Matches.Search(execution, Branches.connective(false, equalities), false, false);
        return new Answer() {
            @Override
            public @Nullable Object of(@Nullable Object[] compared) {
                return ofAll(Batch.ofRows(Collections.singletonList(compared))).get(0);
            }

            @Override
            public Column ofAll(Batch compared) {
                Batch hashed = keys.hashed(compared.loaded());
                HashIndex.Reader reader = index.reader();
                List<Batch> marks = new ArrayList<>();
                BatchStream.of(hashed)
                        .compute(
                                some -> Batch.of(some.size(), new Matches(search, some, reader).marks()),
                                reader.mostRows())
                        .drain(marks::add);
                return Batch.concat(marks).last();
            }
        };
    }

    /** If any value passes a comparison other than equality, the least or the greatest does. */
    private Answer anyExtreme(RowStream rows, Comparison comparison) {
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
