package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Heap;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.IdentityHashMap;

/**
 * Measures a plan while it is read, and stops at a limit. A small file can stand for a huge plan, so a part counts as
 * often as the model holds it, which is how often later steps will visit it.
 */
final class Budget {
    static final int MAX_TYPE_DEPTH = 100;

    private static final int MAX_DEPTH = 10_000;
    private static final int MAX_WIDTH = 100_000;
    private static final long MAX_PARTS = 3_000_000;
    private static final long MAX_COLUMNS = 50_000_000;

    // The most that a later step was seen to keep for each.
    private static final int BYTES_PER_PART = 800;
    private static final int BYTES_PER_COLUMN = 250;
    private static final int CHARACTERS_PER_PART = 16;
    private static final int PARTS_PER_REPEATED_RELATION = 10;

    /** Anything smaller is quicker to measure again than to remember. */
    private static final int LEAST_REMEMBERED = 16;

    /** The counts where a relation or an expression starts. */
    record Mark(long parts, int deepest) {}

    /** What a relation or an expression took. */
    record Cost(long parts, int height) {}

    private final Faults faults;
    private final IdentityHashMap<Expr, Cost> costs = new IdentityHashMap<>();
    private long parts;
    private long columns;

    private int depth;
    private int deepest;

    /** Until a large type or a long name turns up, a relation is measured by its width alone. */
    private boolean heavyColumns;

    Budget(Faults faults) {
        this.faults = faults;
    }

    long parts() {
        return parts;
    }

    void charge(long amount) {
        parts += amount;
        check(parts, MAX_PARTS, "the plan expands to more than", "relations, expressions and types");
        try {
            Heap.require(parts * BYTES_PER_PART + columns * BYTES_PER_COLUMN, "what the plan expands to");
        } catch (FerryException fault) {
            throw faults.stop(fault);
        }
    }

    void chargeText(int length) {
        charge(length / CHARACTERS_PER_PART);
    }

    /** Goes down one level. */
    Mark enter() {
        Mark start = new Mark(parts, deepest);
        deepest = 0;
        depth++;
        reach(0);
        charge(1);
        return start;
    }

    Cost leave(Mark start) {
        depth--;
        Cost cost = new Cost(parts - start.parts(), deepest - depth);
        deepest = Math.max(deepest, start.deepest());
        return cost;
    }

    /** Leaves an expression, and charges for any operand that it holds more often than it was read. */
    void leave(Mark start, Expr expr) {
        Cost earlier = costs.get(expr);
        if (earlier != null) {
            reach(earlier.height() - 1);
        }
        charge(Math.max(0, start.parts() + size(expr) - parts));
        Cost cost = leave(start);
        if (earlier == null && (cost.parts() >= LEAST_REMEMBERED || expr instanceof Expr.Subquery)) {
            costs.put(expr, cost);
        }
    }

    Cost leave(Mark start, Rel relation) {
        checkWidth(relation.schema().size());

        chargeColumns(relation.schema());
        return leave(start);
    }

    void checkWidth(int width) {
        check(width, MAX_WIDTH, "a relation has more than", "columns");
    }

    /** A further use of a shared subtree. It is written once, but its depth counts at each use. */
    void reuse(Cost subtree) {
        reach(subtree.height());
    }

    /** Each root is a query of its own, so one that it shares with another root is written again. */
    void repeat(Rel relation) {
        charge(PARTS_PER_REPEATED_RELATION
                + Walk.expressions(relation.computed()).size());
        chargeColumns(relation.schema());
    }

    /** Notes the columns that a plan declares or renames. */
    Schema declared(Schema schema) {
        for (Field field : schema.fields()) {
            chargeText(field.name().length());
            heavyColumns |= size(field) >= LEAST_REMEMBERED;
        }
        return schema;
    }

    private void chargeColumns(Schema schema) {
        for (int i = 0; heavyColumns && i < schema.size() && columns <= MAX_COLUMNS; i++) {
            columns += size(schema.field(i)) - 1;
        }
        columns += schema.size();
        check(columns, MAX_COLUMNS, "the plan's relations together have more than", "columns");
        charge(0);
    }

    private void reach(int height) {
        deepest = Math.max(deepest, depth + height);
        check(deepest, MAX_DEPTH, "the plan is deeper than", "relations and expressions");
    }

    private long size(Expr expr) {
        Cost known = costs.get(expr);
        if (known != null) {
            return known.parts();
        }
        long size = size(expr.type(), 1);
        heavyColumns |= size >= LEAST_REMEMBERED;
        for (Expr child : expr.children()) {
            size += size(child);
        }
        return size;
    }

    private long size(Field field) {
        return size(field.type(), 1) + field.name().length() / CHARACTERS_PER_PART;
    }

    private long size(Type type, int level) {
        check(level, MAX_TYPE_DEPTH, "a type is nested deeper than", "levels");
        long size = 1;
        for (Type child : type.children()) {
            size += size(child, level + 1);
        }
        for (String name : type.fieldNames()) {
            size += name.length() / CHARACTERS_PER_PART;
        }
        return size;
    }

    private void check(long value, long limit, String subject, String unit) {
        if (value > limit) {
            throw faults.stop(FerryException.unsupported(subject + " the limit of " + limit + " " + unit));
        }
    }
}
