package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Cell;
import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.FreeCells;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.batch.Batch;
import dev.ferry.consumer.calcite.internal.batch.BatchStream;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Parts;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import dev.ferry.consumer.calcite.internal.resource.Execution;
import dev.ferry.consumer.calcite.internal.resource.Once;
import dev.ferry.consumer.calcite.internal.store.HashIndex;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.JoinType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Every kind of join, as a hash join: one input is kept in an index, and the other streams past it. */
final class JoinOperator implements Operator {
    private final Execution execution;
    private final JoinType type;
    private final Operator streamed;
    private final JoinKeys streamedKeys;
    private final Supplier<HashIndex> index;
    private final Selection conditions;
    private final Matches.Search search;
    private final int streamedWidth;
    private final int[] output;
    private final boolean keepsStreamed;
    private final boolean keepsBuilt;
    private final boolean reusesIndex;
    private final Map<Cell, Integer> lateral = new HashMap<>();

    static Operator compile(Compiler compiler, Join join, ImmutableBitSet wanted) {
        JoinType type =
                switch (join.getJoinType()) {
                    case INNER -> JoinType.INNER;
                    case LEFT -> JoinType.LEFT;
                    case RIGHT -> JoinType.RIGHT;
                    case FULL -> JoinType.OUTER;
                    case SEMI -> JoinType.LEFT_SEMI;
                    case ANTI -> JoinType.LEFT_ANTI;
                    default ->
                        throw FerryException.internal("the planner made a " + join.getJoinType() + " join", null);
                };
        return new JoinOperator(compiler, join, new Step.Join(type, join.getCondition(), Map.of()), wanted);
    }

    JoinOperator(Compiler compiler, RelNode relation, Step.Join join, ImmutableBitSet wanted) {
        execution = compiler.execution();
        type = join.type();
        boolean marks = type == JoinType.LEFT_MARK;
        int leftWidth = relation.getInput(0).getRowType().getFieldCount();
        ImmutableBitSet passed = marks ? wanted.clear(leftWidth) : wanted;
        ImmutableBitSet read = passed.union(Conditions.columns(join.condition()))
                .union(ImmutableBitSet.of(join.lateral().keySet()));
        ImmutableBitSet left = read.intersect(ImmutableBitSet.range(leftWidth));
        ImmutableBitSet right = read.except(left);
        boolean isLateral = !join.lateral().isEmpty();
        boolean swap = !isLateral && buildsLeft(compiler, relation, type);
        ImmutableBitSet streamedColumns = swap ? right : left;
        ImmutableBitSet builtColumns = swap ? left : right;
        keepsStreamed = type == JoinType.OUTER || type == (swap ? JoinType.RIGHT : JoinType.LEFT);
        keepsBuilt = type == JoinType.OUTER || type == (swap ? JoinType.LEFT : JoinType.RIGHT);

        Positions pair = new Positions(
                IntStream.concat(Arrays.stream(streamedColumns.toArray()), Arrays.stream(builtColumns.toArray()))
                        .toArray());
        streamedWidth = streamedColumns.cardinality();
        // The mark has the place after the streamed columns.
        output = Arrays.stream(wanted.toArray())
                .map(column -> passed.get(column) ? pair.position(column) : streamedWidth)
                .toArray();
        join.lateral().forEach((column, cell) -> lateral.put(cell, pair.position(column)));

        List<RexNode> parts = new ArrayList<>(RelOptUtil.conjunctions(join.condition()));
        parts.sort(Comparator.comparing(Conditions::canFail));
        List<Conditions.Equality> keys = JoinKeys.equalities(isLateral ? List.of() : parts)
                .filter(key -> streamedColumns.contains(Conditions.columns(key.left()))
                        && builtColumns.contains(Conditions.columns(key.right())))
                .toList();
        boolean reopened = compiler.isCorrelated(relation);
        reusesIndex = reopened
                && !compiler.isCorrelated(relation.getInput(swap ? 0 : 1))
                && keys.stream().map(Conditions.Equality::right).noneMatch(FreeCells::isCorrelated);
        Operator leftRows = compiler.input(relation.getInput(0), reopened && !(swap && reusesIndex), left);
        Operator rightRows = compiler.input(
                relation.getInput(1), (reopened || isLateral) && (swap || !reusesIndex), right.shift(-leftWidth));
        streamed = isLateral ? compiler.serial(leftRows) : compiler.feeding(parts, swap ? rightRows : leftRows);
        Operator built = compiler.feeding(parts, swap ? leftRows : rightRows);

        conditions = compiler.expressions().selection(marks ? List.of(join.condition()) : parts, pair);
        search = new Matches.Search(
                execution,
                marks ? conditions.conditions().get(0) : conditions,
                Conditions.canFail(join.condition()),
                type == JoinType.LEFT_SINGLE);
        streamedKeys = JoinKeys.of(compiler, keys, Conditions.Equality::left, pair, marks);
        JoinKeys builtKeys =
                JoinKeys.of(compiler, keys, Conditions.Equality::right, new Positions(builtColumns), marks);
        Supplier<HashIndex> build = () -> builtKeys.index(execution, built, builtColumns.cardinality());
        index = reusesIndex ? new Once<>(execution, build) : build;
    }

    private static boolean buildsLeft(Compiler compiler, RelNode join, JoinType type) {
        if (!givesPairs(type)) {
            return false;
        }
        RelNode left = join.getInput(0);
        RelNode right = join.getInput(1);
        return compiler.isCorrelated(left) == compiler.isCorrelated(right)
                ? compiler.estimatedRows(left) < compiler.estimatedRows(right)
                : compiler.isCorrelated(right);
    }

    private static boolean givesPairs(JoinType type) {
        return type == JoinType.INNER || type == JoinType.LEFT || type == JoinType.RIGHT || type == JoinType.OUTER;
    }

    @Override
    public Parts open() {
        return lateral.isEmpty() ? join(streamed) : streamed.open().map(Lateral::new);
    }

    private Parts join(Operator rows) {
        HashIndex kept = index.get();
        Runnable release = reusesIndex ? () -> {} : kept::close;
        if (kept.size() == 0 && (type == JoinType.INNER || type == JoinType.LEFT_SEMI)) {
            release.run();
            return Parts.serial(() -> BatchStream.NONE);
        }
        BitSet matched = new BitSet(0);
        Operator probed = rows.compute(streamedKeys::hashed).map(part -> probe(part, kept.reader(), matched));
        Operator others = Operator.serial(() -> kept.others(matched).map(batch -> {
            List<Column> nulls = Collections.nCopies(streamedWidth, Column.constant(null, batch.size()));
            return Batch.of(batch.size(), nulls).beside(batch);
        }));
        return (keepsBuilt ? Parts.concat(List.of(probed, others), Operator::open) : probed.open())
                .map(part -> part.map(batch -> batch.select(output)))
                .closing(release);
    }

    private BatchStream probe(BatchStream hashed, HashIndex.Reader kept, BitSet matched) {
        if (!givesPairs(type)) {
            return hashed.compute(batch -> decide(batch, kept), kept.mostRows());
        }
        BatchStream pairs = new Candidates(hashed, kept, keepsStreamed)
                .compute(batch -> batch.keep(keepsStreamed ? matchesAndPads(batch) : conditions.rows(batch)));
        if (keepsStreamed) {
            pairs = pairs.map(new NeededPads());
        }
        return keepsBuilt ? pairs.map(batch -> note(batch, matched)) : pairs;
    }

    private Batch decide(Batch hashed, HashIndex.Reader kept) {
        Matches matches = new Matches(search, hashed, kept);
        Batch rows = hashed.leading(streamedWidth);
        return switch (type) {
            case LEFT_MARK -> rows.with(matches.marks());
            case LEFT_SINGLE -> rows.beside(kept.rows(matches.positions()));
            default -> rows.keep(matches.rows(type == JoinType.LEFT_SEMI));
        };
    }

    private int[] matchesAndPads(Batch pairs) {
        Column positions = pairs.last();
        int[] real = Picks.where(pairs.size(), row -> !positions.isNull(row));
        boolean[] holds = new boolean[pairs.size()];
        for (int row : conditions.rows(pairs.keep(real))) {
            holds[real[row]] = true;
        }
        return Picks.where(pairs.size(), row -> holds[row] || positions.isNull(row));
    }

    /** Drops the pair of nulls that follows a row's matches, if it has any. */
    private static final class NeededPads implements UnaryOperator<Batch> {
        private boolean afterMatch;

        @Override
        public Batch apply(Batch pairs) {
            Column positions = pairs.last();
            return pairs.keep(Picks.where(pairs.size(), row -> {
                boolean needed = !positions.isNull(row) || !afterMatch;
                afterMatch = !positions.isNull(row);
                return needed;
            }));
        }
    }

    private static Batch note(Batch pairs, BitSet matched) {
        Column positions = pairs.last();
        synchronized (matched) {
            for (int row = 0; row < pairs.size(); row++) {
                if (!positions.isNull(row)) {
                    matched.set((int) positions.numbers()[row]);
                }
            }
        }
        return pairs;
    }

    /** Joins each left row by itself, with the right input as it is for that row. */
    private final class Lateral implements BatchStream {
        private final BatchStream left;
        private final RowStream rows;
        private BatchStream joined = NONE;

        Lateral(BatchStream left) {
            this.left = left;
            rows = left.rows();
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = joined.next();
            if (batch != null) {
                return batch;
            }
            var row = rows.next();
            if (row == null) {
                return null;
            }
            lateral.forEach((cell, position) -> cell.set(row[position]));
            Batch one = Batch.ofRows(Collections.singletonList(row));
            joined = execution.stream(join(Operator.serial(() -> BatchStream.of(one))));
            return Batch.EMPTY;
        }

        @Override
        public void close() {
            joined.close();
            left.close();
        }
    }
}
