package dev.ferry.consumer.calcite.internal.run;

import dev.ferry.consumer.calcite.internal.algebra.Cell;
import dev.ferry.consumer.calcite.internal.algebra.Conditions;
import dev.ferry.consumer.calcite.internal.algebra.FreeCells;
import dev.ferry.consumer.calcite.internal.algebra.Step;
import dev.ferry.consumer.calcite.internal.value.Eval;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.JoinType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Every kind of join, as a hash join: one input is kept in memory, and the other streams past it. */
final class JoinOperator implements Operator {
    private final Execution execution;
    private final JoinType type;
    private final Operator streamed;
    private final Operator built;
    private final HashIndex.Keys streamedKeys;
    private final HashIndex.Keys builtKeys;
    private final Eval condition;
    private final int streamedWidth;
    private final int width;
    private final int[] output;
    private final boolean keepsStreamed;
    private final boolean keepsBuilt;
    private final boolean reusesIndex;
    private final Map<Cell, Integer> lateral = new HashMap<>();
    private @Nullable HashIndex kept;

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
        return compile(compiler, join, new Step.Join(type, join.getCondition(), Map.of()), wanted);
    }

    static Operator compile(Compiler compiler, RelNode relation, Step.Join join, ImmutableBitSet wanted) {
        return new JoinOperator(compiler, relation, join, wanted);
    }

    private JoinOperator(Compiler compiler, RelNode relation, Step.Join join, ImmutableBitSet wanted) {
        execution = compiler.execution();
        type = join.type();
        int leftWidth = relation.getInput(0).getRowType().getFieldCount();
        ImmutableBitSet passed = type == JoinType.LEFT_MARK ? wanted.clear(leftWidth) : wanted;
        ImmutableBitSet read = passed.union(Conditions.columns(join.condition()))
                .union(ImmutableBitSet.of(join.lateral().keySet()));
        ImmutableBitSet left = read.intersect(ImmutableBitSet.range(leftWidth));
        ImmutableBitSet right = read.except(left);
        boolean reopened = compiler.isCorrelated(relation);
        Operator leftRows = compiler.input(relation, 0, left);
        Operator rightRows =
                compiler.input(relation.getInput(1), reopened || !join.lateral().isEmpty(), right.shift(-leftWidth));

        boolean swap = join.lateral().isEmpty() && buildsLeft(compiler, relation, type);
        ImmutableBitSet streamedColumns = swap ? right : left;
        ImmutableBitSet builtColumns = swap ? left : right;
        streamed = swap ? rightRows : leftRows;
        built = swap ? leftRows : rightRows;
        keepsStreamed = type == JoinType.OUTER
                || type == JoinType.LEFT_SINGLE
                || type == (swap ? JoinType.RIGHT : JoinType.LEFT);
        keepsBuilt = type == JoinType.OUTER || type == (swap ? JoinType.LEFT : JoinType.RIGHT);

        Positions pair = new Positions(
                IntStream.concat(Arrays.stream(streamedColumns.toArray()), Arrays.stream(builtColumns.toArray()))
                        .toArray());
        streamedWidth = streamedColumns.cardinality();
        width = read.cardinality();
        // The mark has the place after the pair.
        output = Arrays.stream(wanted.toArray())
                .map(column -> passed.get(column) ? pair.position(column) : width)
                .toArray();
        join.lateral().forEach((column, cell) -> lateral.put(cell, pair.position(column)));

        List<RexNode> conditions = new ArrayList<>(RelOptUtil.conjunctions(join.condition()));
        conditions.sort(Comparator.comparing(Conditions::canFail));
        if (type == JoinType.LEFT_MARK) {
            condition = compiler.compile(join.condition(), pair);
        } else {
            condition = Filters.all(compiler, conditions, pair)::test;
        }
        List<Conditions.Equality> keys =
                lateral.isEmpty() ? keys(conditions, streamedColumns, builtColumns) : List.of();
        List<RexNode> builtValues =
                keys.stream().map(Conditions.Equality::right).toList();
        streamedKeys = new HashIndex.Keys(
                compiler.compile(keys.stream().map(Conditions.Equality::left).toList(), pair),
                keys,
                type == JoinType.LEFT_MARK);
        builtKeys = new HashIndex.Keys(
                compiler.compile(builtValues, new Positions(builtColumns)), keys, type == JoinType.LEFT_MARK);
        reusesIndex = reopened
                && !compiler.isCorrelated(relation.getInput(swap ? 0 : 1))
                && builtValues.stream().noneMatch(FreeCells::isCorrelated);
    }

    private static boolean buildsLeft(Compiler compiler, RelNode join, JoinType type) {
        if (type != JoinType.INNER && type != JoinType.LEFT && type != JoinType.RIGHT && type != JoinType.OUTER) {
            return false;
        }
        RelNode left = join.getInput(0);
        RelNode right = join.getInput(1);
        return compiler.isCorrelated(left) == compiler.isCorrelated(right)
                ? compiler.estimatedRows(left) < compiler.estimatedRows(right)
                : compiler.isCorrelated(right);
    }

    private static List<Conditions.Equality> keys(
            List<RexNode> conditions, ImmutableBitSet streamed, ImmutableBitSet built) {
        return conditions.stream()
                .flatMap(part -> Conditions.equality(part).stream())
                .flatMap(equality -> Stream.of(equality, equality.flipped()))
                .filter(key -> streamed.contains(Conditions.columns(key.left()))
                        && built.contains(Conditions.columns(key.right())))
                .toList();
    }

    private HashIndex index() {
        HashIndex index = kept == null ? new HashIndex(built.open().toList(), builtKeys) : kept;
        kept = reusesIndex ? index : null;
        return index;
    }

    @Override
    public RowStream open() {
        HashIndex index = lateral.isEmpty() ? index() : new HashIndex(List.of(), builtKeys);
        if (lateral.isEmpty() && index.size() == 0 && (type == JoinType.INNER || type == JoinType.LEFT_SEMI)) {
            return () -> null;
        }
        // Through concat, which lets go of the index when the rows end.
        return RowStream.concat(List.<Operator>of(streamed), rows -> new Run(rows.open(), index));
    }

    private final class Run implements RowStream {
        private final RowStream input;
        private final @Nullable Object[] pair = new Object[width + 1];
        private final BitSet matchedBuilt = new BitSet();
        private HashIndex index;
        private HashIndex.Probe probe;
        private boolean probing;
        private boolean matched;
        private int leftover;

        Run(RowStream input, HashIndex index) {
            this.input = input;
            this.index = index;
            this.probe = index.new Probe();
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            while (probing || advance()) {
                if (step()) {
                    return emit();
                }
            }
            leftover = keepsBuilt ? matchedBuilt.nextClearBit(leftover) : index.size();
            if (leftover >= index.size()) {
                return null;
            }
            Arrays.fill(pair, null);
            load(leftover++);
            return emit();
        }

        private boolean advance() {
            var row = input.next();
            if (row == null) {
                return false;
            }
            System.arraycopy(row, 0, pair, 0, streamedWidth);
            if (!lateral.isEmpty()) {
                lateral.forEach((cell, position) -> cell.set(row[position]));
                index = index();
                probe = index.new Probe();
            }
            probe.start(streamedKeys, row);
            matched = false;
            return true;
        }

        /** Goes on with the current streamed row, and tells whether the pair now holds a row of the result. */
        private boolean step() {
            return switch (type) {
                case LEFT_SEMI -> nextMatch() >= 0;
                case LEFT_ANTI -> nextMatch() < 0;
                case LEFT_MARK -> {
                    pair[width] = mark();
                    yield true;
                }
                case LEFT_SINGLE -> {
                    int match = nextMatch();
                    if (match >= 0 && nextMatch() >= 0) {
                        throw FerryException.queryFailed("a single join found more than one match for a row");
                    }
                    load(match);
                    yield true;
                }
                default -> nextPair();
            };
        }

        private boolean nextPair() {
            int match = nextMatch();
            probing = match >= 0;
            if (probing) {
                matched = true;
                if (keepsBuilt) {
                    matchedBuilt.set(match);
                }
                return true;
            }
            load(-1);
            return keepsStreamed && !matched;
        }

        private int nextMatch() {
            for (int candidate = probe.next(); candidate >= 0; candidate = probe.next()) {
                load(candidate);
                if (condition.holds(pair)) {
                    return candidate;
                }
            }
            return -1;
        }

        private @Nullable Boolean mark() {
            boolean unknown = false;
            while (!(unknown && probe.onlyUnknownLeft())) {
                int candidate = probe.next();
                if (candidate < 0) {
                    break;
                }
                load(candidate);
                Object truth = condition.eval(pair);
                if (Objects.equals(truth, true)) {
                    return true;
                }
                unknown |= truth == null;
            }
            return unknown ? null : false;
        }

        /** Puts a kept row in the pair, or nulls for -1. */
        private void load(int candidate) {
            execution.stopIfCancelled();
            if (candidate < 0) {
                Arrays.fill(pair, streamedWidth, width, null);
            } else {
                System.arraycopy(index.row(candidate), 0, pair, streamedWidth, width - streamedWidth);
            }
        }

        private @Nullable Object[] emit() {
            @Nullable Object[] row = new Object[output.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = pair[output[i]];
            }
            return row;
        }
    }
}
