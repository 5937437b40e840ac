package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.repair.DataFusionDoubts;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads field references: into the input, an outer row, a lambda's parameters or another expression. */
final class ReferenceReader {
    private final PlanPass pass;

    ReferenceReader(PlanPass pass) {
        this.pass = pass;
    }

    Expr read(MessageReader reference, Scope scope) {
        IntFunction<Expr> root = root(reference, scope);
        MessageReader mask = reference.optional("masked_reference");
        if (mask != null) {
            return new Masks(mask).value(root);
        }
        MessageReader segment = reference.optional("direct_reference");
        if (segment == null) {
            throw reference.badChoice("reference_type", "field reference");
        }
        MessageReader base = reference.optional("expression");
        if (base != null) {
            return follow(pass.exprs.read(base, scope), segment);
        }
        MessageReader field = segment.optional("struct_field");
        if (field == null) {
            throw FerryException.invalid("a reference into a row must start with a struct field");
        }
        return follow(root.apply(field.integer("field")), field.optional("child"));
    }

    /** The fields of what the reference starts from. */
    private IntFunction<Expr> root(MessageReader reference, Scope scope) {
        String kind = reference.choice("root_type");
        if (kind.isEmpty()) {
            pass.repairs.fire(Repair.MISSING_ROOT_REFERENCE, reference);
            return index -> column(scope, index);
        }
        MessageReader root = reference.child(kind);
        return switch (kind) {
            case "outer_reference" -> outer(root, scope);
            case "lambda_parameter_reference" -> parameters(root.integer("steps_out"), scope);
            case "expression" -> index -> new Expr.StructField(pass.exprs.read(root, scope), index);
            default -> index -> column(scope, index);
        };
    }

    private Expr column(Scope scope, int index) {
        if (scope.blind()) {
            return Unreadable.of("$" + index);
        }
        Expr.Column column = Expr.Column.of(scope.row(), index);
        pass.types.lacking.referTo(scope.inputs(), column);
        Expr value = pass.types.foreign().column(scope.inputs(), column);
        DataFusionDoubts doubts = pass.repairs.doubts();
        return doubts == null ? value : doubts.column(scope.inputs(), index, value);
    }

    private IntFunction<Expr> outer(MessageReader reference, Scope scope) {
        int anchor = reference.integer("rel_reference");
        int steps = reference.integer("steps_out");
        if (anchor == 0 && steps == 0) {
            throw FerryException.invalid("an outer reference needs a rel_reference, or a steps_out of at least 1");
        }
        int remaining = steps;
        for (Outer row = scope.outer(); row != null; row = row.parent()) {
            remaining -= row.lateral() ? 0 : 1;
            Integer offset = row.scope().offsets().get(anchor);
            if (anchor != 0 ? offset != null : remaining == 0) {
                return outerColumns(row, anchor != 0 && offset != null ? offset : 0);
            }
        }
        throw FerryException.invalid(
                anchor != 0
                        ? "the outer reference is to anchor " + Integer.toUnsignedString(anchor)
                                + ", which no enclosing relation has"
                        : "the outer reference steps out of " + Integer.toUnsignedString(steps)
                                + " subqueries, but is not inside so many");
    }

    private IntFunction<Expr> outerColumns(Outer row, int offset) {
        pass.subtrees.used(row);
        return index -> {
            Expr column = column(row.scope(), index < 0 ? index : offset + index);
            return column instanceof Expr.Column found
                    ? pass.types
                            .foreign()
                            .like(found, new Expr.OuterColumn(row.correlation(), found.index(), found.type()))
                    : column;
        };
    }

    private IntFunction<Expr> parameters(int steps, Scope scope) {
        if (steps < 0 || steps >= scope.lambdas().size()) {
            throw FerryException.invalid("the reference steps out of " + Integer.toUnsignedString(steps)
                    + " lambdas, but only " + scope.lambdas().size() + " are around it in this relation");
        }
        List<Expr> parameters = scope.lambdas().get(scope.lambdas().size() - 1 - steps);
        return index -> {
            if (index < 0 || index >= parameters.size()) {
                throw FerryException.invalid(
                        "parameter " + index + " is out of range: the lambda has " + parameters.size());
            }

            return parameters.get(index);
        };
    }

    private Expr follow(Expr value, @Nullable MessageReader segment) {
        if (segment == null) {
            return value;
        }
        if (value.type().is(Kind.UNBOUND)) {
            segment.abandon();
            return value;
        }
        String kind = segment.choice("reference_type");
        if (kind.isEmpty()) {
            throw segment.badChoice("reference_type", "reference segment");
        }
        MessageReader step = segment.child(kind);
        Expr inner =
                switch (kind) {
                    case "struct_field" -> new Expr.StructField(value, step.integer("field"));
                    case "list_element" -> new Expr.ListElement(value, step.integer("offset"));
                    default -> mapValue(value, pass.literals.read(step.child("map_key"), null));
                };
        return follow(inner, step.optional("child"));
    }

    private static Expr mapValue(Expr map, Expr.Literal key) {
        boolean fits = map.type().is(Kind.MAP) && Casts.to(key, map.type().child(0)) instanceof Expr.Literal;
        return new Expr.MapValue(
                map, fits ? (Expr.Literal) Casts.to(key, map.type().child(0)) : key);
    }
}
