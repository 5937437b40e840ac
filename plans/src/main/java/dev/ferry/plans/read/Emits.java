package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses and names the columns that a relation puts out, as its common part says. */
final class Emits {
    private final PlanPass pass;

    Emits(PlanPass pass) {
        this.pass = pass;
    }

    Rel apply(Rel direct, @Nullable MessageReader common) {
        return common == null ? direct : labelled(emit(direct, common), common);
    }

    private Rel emit(Rel direct, MessageReader common) {
        MessageReader emit = common.optional("emit");
        if (emit == null) {
            return direct;
        }
        if (pass.repairs.ibis() != null
                && direct instanceof Rel.Project project
                && project.isAppending()
                && !isInput(project)) {
            // Ibis emits just its expressions, and miscounts the columns of a join before them.
            emit.abandon();
            return new Rel.Project(project.input(), project.computed());
        }
        List<Expr> columns = new ArrayList<>();
        Schema schema = direct.schema();
        boolean identity = true;
        for (int index : emit.integers("output_mapping")) {
            identity &= index == columns.size();
            if (index >= 0 && index < schema.size()) {
                columns.add(Expr.Column.of(schema, index));
            } else {
                pass.report(
                        FerryException.invalid("emit index " + index + " is out of range: the relation has "
                                + schema.size() + " columns"),
                        emit);
                columns.add(Unreadable.of("$" + index));
            }
        }
        pass.dropsComputedValue |= direct instanceof Rel.Project appending
                && appending.isAppending()
                && !appending.computed().isEmpty()
                && !isInput(appending)
                && !emit.integers("output_mapping").contains(schema.size() - 1);
        if (pass.current().isBlind() || (identity && columns.size() == schema.size())) {
            return direct;
        }
        return direct instanceof Rel.Project project && !isInput(project) && !repeatsValue(project, columns)
                ? select(project, columns)
                : new Rel.Project(direct, columns);
    }

    /** A hint's names are labels for people, so ones that do not fit are passed over. */
    private Rel labelled(Rel relation, MessageReader common) {
        if (!common.has("hint") || relation instanceof Rel.Change) {
            return relation;
        }
        List<String> names = common.aside("hint").strings("output_names");
        Schema schema = relation.schema();
        if (names.size() != Schema.depthFirstCount(schema.types()) || names.equals(schema.depthFirstNames())) {
            return relation;
        }
        List<String> labels =
                pass.budget.declared(Schema.ofDepthFirst(names, schema.types())).names();
        return relation instanceof Rel.Project project && !isInput(project)
                ? new Rel.Project(project.input(), project.expressions(), labels)
                : new Rel.Project(relation, Expr.Column.all(schema), labels);
    }

    private boolean isInput(Rel relation) {
        return pass.current().children().stream()
                .anyMatch(child ->
                        child.relation().filter(input -> input == relation).isPresent());
    }

    /** Folding such an emit would compute the value twice, and double the plan at each level of subqueries. */
    private static boolean repeatsValue(Rel.Project project, List<Expr> columns) {
        BitSet emitted = new BitSet();
        for (Expr expr : columns) {
            if (expr instanceof Expr.Column column) {
                if (emitted.get(column.index())
                        && !(project.expressions().get(column.index()) instanceof Expr.Column)) {
                    return true;
                }
                emitted.set(column.index());
            }
        }
        return false;
    }

    /** Folds an emit into the projection that the same relation became. */
    private static Rel select(Rel.Project project, List<Expr> columns) {
        List<Expr> expressions = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expr expr : columns) {
            expressions.add(
                    expr instanceof Expr.Column column ? project.expressions().get(column.index()) : expr);
            names.add(expr instanceof Expr.Column column ? project.schema().name(column.index()) : "value");
        }
        return new Rel.Project(project.input(), expressions, names);
    }
}
