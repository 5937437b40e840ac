package dev.ferry.plans.write;

import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.internal.consumer.Fit;
import dev.ferry.plans.internal.consumer.Selection;
import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.rewrite.Rewrite;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes a plan that only selects from a table as an extended expression. */
final class ExpressionsWriter {
    /** These mend what happens between relations, and an extended expression has none. */
    private static final Set<Rewrite> BETWEEN_RELATIONS =
            Set.of(Rewrite.PRUNE_COLUMNS, Rewrite.TYPED_UNIONS, Rewrite.COLUMN_ARGUMENTS);

    private ExpressionsWriter() {}

    /** A consumer need not have the type of an unused column. It is a boolean meanwhile, and stays one if it cannot be spelled. */
    static Fit fit(Plan plan, ConsumerProfile consumer, Target target) {
        Selection given = Selection.of(plan);
        BitSet used = given.usedColumns();
        List<Type> own = given.table().schema().types();
        List<Type> plain = IntStream.range(0, own.size())
                .mapToObj(i -> used.get(i) ? own.get(i) : Type.BOOLEAN)
                .toList();
        Fit fit = new Fit(plan.withInputs(input -> given.over(plain)), List.of()).within(consumer, BETWEEN_RELATIONS);
        Selection fitted = Selection.of(fit.plan());
        TypeWriter writer = new TypeWriter(new TargetForms(fit.plan(), target, false));
        List<Type> restored = IntStream.range(0, own.size())
                .mapToObj(i -> !used.get(i) && canSpell(own.get(i), writer)
                        ? own.get(i)
                        : fitted.table().schema().type(i))
                .toList();
        return new Fit(fit.plan().withInputs(input -> fitted.over(restored)), fit.rewrites());
    }

    private static boolean canSpell(Type type, TypeWriter writer) {
        try {
            writer.type(type);
            return true;
        } catch (TargetForms.TooOld lack) {
            return false;
        }
    }

    static MessageWriter write(Plan plan, Writing writing) {
        Selection selection = Selection.of(plan.withOwnValues());
        Rel.Aggregate aggregate = selection.aggregate();
        List<Expr> draws = Walk.expressions(aggregate == null ? selection.values() : aggregate.computed()).stream()
                .filter(Draws::isDraw)
                .toList();
        if (draws.stream().distinct().count() < draws.size()) {
            throw Selection.refusal("one value of random() that is used twice");
        }
        ExprWriter values = new RelWriter(writing).values(new Scope(new MessageWriter(), false));
        Schema output = plan.roots().get(0).schema();
        List<MessageWriter> entries = new ArrayList<>();
        for (Expr value : selection.values()) {
            MessageWriter entry;
            if (aggregate == null) {
                entry = MessageWriter.of("expression", values.write(value));
            } else if (value instanceof Expr.Column column) {
                entry = values.measure(aggregate.measures().get(column.index()));
            } else {
                throw Selection.refusal("a computation on the result of an aggregate function");
            }
            entries.add(entry.set(
                    "output_names", Schema.of(output.field(entries.size())).depthFirstNames()));
        }
        return MessageWriter.of("referred_expr", entries)
                .set(
                        "base_schema",
                        writing.types().namedStruct(selection.table().schema()));
    }
}
