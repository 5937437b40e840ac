package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.ArrowValues;
import dev.ferry.plans.internal.repair.Between;
import dev.ferry.plans.internal.repair.DataFusionDoubts;
import dev.ferry.plans.internal.repair.IbisPlans;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.repair.TypeVariations;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads expressions. One with a fault is reported, and replaced by an {@link Unreadable}. */
final class ExprReader {
    private final PlanPass pass;
    private final ReferenceReader references;
    private final SubqueryReader subqueries;

    ExprReader(PlanPass pass) {
        this.pass = pass;
        this.references = new ReferenceReader(pass);
        this.subqueries = new SubqueryReader(pass);
    }

    Expr read(MessageReader expression, Scope scope) {
        Budget.Mark start = pass.budget.enter();
        Expr expr;
        try {
            expr = plain(expression, scope);
        } catch (FerryException fault) {
            pass.report(fault, expression);
            expr = Unreadable.of("?");
        }
        pass.budget.leave(start, expr);
        return expr instanceof Expr.Column ? expr : pass.placed(expr, expression);
    }

    List<Expr> all(List<MessageReader> expressions, Scope scope) {
        List<Expr> exprs = new ArrayList<>(expressions.size());
        for (MessageReader expression : expressions) {
            exprs.add(read(expression, scope));
        }
        return exprs;
    }

    /** A condition of another type is reported here, so that the relation around it can still be read. */
    Expr condition(MessageReader expression, Scope scope) {
        Expr condition = read(expression, scope);
        if (condition.type().is(Kind.BOOLEAN) || condition.type().is(Kind.UNBOUND)) {
            return condition;
        }
        pass.report(
                FerryException.invalid("a condition must be boolean, but this one is "
                        + condition.type().label()),
                expression);
        return new Expr.Cast(condition, Type.UNBOUND, false);
    }

    Expr reference(MessageReader reference, Scope scope) {
        return references.read(reference, scope);
    }

    List<SortKey> sortKeys(List<MessageReader> fields, Scope scope) {
        List<SortKey> keys = new ArrayList<>();
        for (MessageReader field : fields) {
            Expr expr = read(field.child("expr"), scope);
            String direction = field.enumName("direction", "SORT_DIRECTION_");
            if (field.has("comparison_function_reference")) {
                pass.report(
                        FerryException.unsupported("Ferry does not sort by a comparison function; give a direction"),
                        field);
            } else if (direction.equals("UNSPECIFIED")) {
                pass.report(FerryException.invalid("the sort key has no direction"), field);
            }
            // Any order clusters equal values.
            DataFusionDoubts doubts = pass.repairs.doubts();
            SortKey key = new SortKey(
                    doubts == null ? expr : doubts.ordered(expr),
                    direction.startsWith("DESC"),
                    direction.endsWith("FIRST"));
            IbisPlans ibis = pass.repairs.ibis();
            keys.add(ibis == null || expr.type().is(Kind.UNBOUND) ? key : ibis.sortKey(key));
        }
        return keys;
    }

    private Expr plain(MessageReader expression, Scope scope) {
        String kind = expression.choice("rex_type");
        if (kind.isEmpty() || kind.equals("enum")) {
            throw expression.badChoice("rex_type", "expression");
        }
        MessageReader body = expression.child(kind);
        Expr arrows = ArrowValues.isArrow(pass.repairs.origin()) ? ofArrow(kind, body, scope) : null;
        return arrows != null ? arrows : standard(kind, expression, body, scope);
    }

    /** Null for the kinds of expression by which Arrow means what the spec does. */
    private @Nullable Expr ofArrow(String kind, MessageReader body, Scope scope) {
        Expr value =
                switch (kind) {
                    case "if_then" -> {
                        Expr read = ifThen(body, scope);
                        yield read instanceof Expr.IfThen choice ? ArrowValues.choice(choice) : read;
                    }
                    case "singular_or_list" -> ArrowValues.isIn(inList(body, scope));
                    case "cast" -> {
                        if (body.enumName("failure_behavior", "FAILURE_BEHAVIOR_")
                                .equals("RETURN_NULL")) {
                            yield null;
                        }
                        TypeReader.Spelled to =
                                pass.types.spelled(body.child("type")).usable();
                        yield pass.types
                                .foreign()
                                .cast(
                                        read(body.child("input"), scope),
                                        to.type(),
                                        to.foreign(),
                                        false,
                                        ArrowValues::cast);
                    }
                    default -> null;
                };
        if (value != null) {
            pass.repairs.fire(Repair.PRODUCER_FUNCTION, body);
        }
        return value;
    }

    private Expr standard(String kind, MessageReader expression, MessageReader body, Scope scope) {
        return switch (kind) {
            case "literal" -> pass.literals.read(body, null);
            case "selection" -> references.read(body, scope);
            case "scalar_function" -> threeValued(pass.calls.scalar(body, scope));
            case "window_function" ->
                pass.calls.window(
                        body, all(body.list("partitions"), scope), sortKeys(body.list("sorts"), scope), scope);
            case "if_then" -> ifThen(body, scope);
            case "switch_expression" ->
                caseOf(body.child("match"), body.list("ifs"), value -> pass.literals.read(value, null), body, scope);
            case "singular_or_list" -> inList(body, scope);
            case "multi_or_list" -> multiOrList(body, scope);
            case "cast" -> CastReader.read(pass, body, scope);
            case "subquery" -> subqueries.read(body, scope);
            case "nested" -> nested(body, scope);
            case "lambda" -> pass.lambdas.inline(body, scope);
            case "named_lambda_reference" -> pass.lambdas.reference(body);
            case "lambda_invocation" -> pass.lambdas.invocation(body, scope);
            case "dynamic_parameter" -> pass.parameters.parameter(body);
            case "execution_context_variable" -> pass.parameters.context(body);
            default -> throw expression.badChoice("rex_type", "expression");
        };
    }

    /** The model's {@code between} is null if a bound is, as the spec's was until it became two comparisons. */
    private Expr threeValued(Expr value) {
        if (value instanceof Expr.Cast cast && cast.input() instanceof Expr.Call call && Between.differs(call)) {
            return new Expr.Cast(threeValued(call), cast.type(), cast.nullOnFailure());
        }
        return value instanceof Expr.Call call
                        && Between.differs(call)
                        && call.arguments().stream()
                                .noneMatch(operand -> operand.type().is(Kind.UNBOUND))
                        && (!pass.repairs.origin().before(Between.THREE_VALUED_SINCE)
                                || pass.repairs.origin().isDuckDb())
                ? Between.comparisons(call)
                : value;
    }

    private Expr ifThen(MessageReader ifThen, Scope scope) {
        List<MessageReader> clauses = ifThen.list("ifs");
        if (clauses.size() > 1 && !clauses.get(0).has("then")) {
            pass.repairs.fire(Repair.CASE_OPERAND, ifThen);
            return caseOf(
                    clauses.get(0).child("if"),
                    clauses.subList(1, clauses.size()),
                    value -> read(value, scope),
                    ifThen,
                    scope);
        }
        return branches(
                clauses.stream()
                        .map(clause -> condition(clause.child("if"), scope))
                        .toList(),
                clauses,
                ifThen,
                scope);
    }

    private Expr caseOf(
            MessageReader operand,
            List<MessageReader> clauses,
            Function<MessageReader, Expr> values,
            MessageReader owner,
            Scope scope) {
        Expr value = read(operand, scope);
        List<Expr> conditions = clauses.stream()
                .map(clause -> pass.calls.equal(value, values.apply(clause.child("if"))))
                .toList();
        return branches(conditions, clauses, owner, scope);
    }

    private Expr branches(List<Expr> conditions, List<MessageReader> clauses, MessageReader owner, Scope scope) {
        if (clauses.isEmpty()) {
            return read(owner.child("else"), scope);
        }
        List<Expr> results =
                all(clauses.stream().map(clause -> clause.child("then")).toList(), scope);
        MessageReader otherwise = owner.optional("else");
        results.add(otherwise == null ? Expr.Literal.nullOf(results.get(0).type()) : read(otherwise, scope));
        List<Expr> unified = pass.unify(results, "the branches", owner);
        List<Expr.IfThen.Clause> all = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            all.add(new Expr.IfThen.Clause(conditions.get(i), unified.get(i)));
        }
        return new Expr.IfThen(all, unified.get(conditions.size()));
    }

    private Expr.InList inList(MessageReader list, Scope scope) {
        List<Expr> values = all(
                Stream.concat(Stream.of(list.child("value")), list.list("options").stream())
                        .toList(),
                scope);
        List<Expr> unified = pass.unify(values, "a value and the list that it is sought in", list);
        return new Expr.InList(unified.get(0), unified.subList(1, unified.size()));
    }

    private Expr multiOrList(MessageReader list, Scope scope) {
        List<MessageReader> options = list.list("options");
        List<Expr> values = all(list.list("value"), scope);
        List<Expr> matches = new ArrayList<>();
        for (MessageReader option : options) {
            List<Expr> fields = all(option.list("fields"), scope);
            if (fields.size() != values.size()) {
                throw FerryException.invalid(
                                "the option has " + fields.size() + " fields for " + values.size() + " values")
                        .at(option.place().toString());
            }
            matches.add(pass.calls.connect(
                    "and",
                    IntStream.range(0, fields.size())
                            .mapToObj(i -> pass.calls.equal(values.get(i), fields.get(i)))
                            .toList()));
        }
        return pass.calls.connect("or", matches);
    }

    private Expr nested(MessageReader nested, Scope scope) {
        String kind = nested.choice("nested_type");
        Expr.Nested value =
                switch (kind) {
                    case "struct" -> Expr.Nested.struct(all(nested.child(kind).list("fields"), scope));
                    case "list" ->
                        Expr.Nested.list(
                                pass.unify(all(nested.child(kind).list("values"), scope), "a list's items", nested));
                    case "map" -> Expr.Nested.map(mapSide(nested, "key", scope), mapSide(nested, "value", scope));
                    default -> throw nested.badChoice("nested_type", "nested expression");
                };
        Type type = TypeVariations.apply(value.type(), false, nested, pass.extensions, pass.repairs);
        return new Expr.Nested(value.parts(), type.withNullable(nested.bool("nullable")));
    }

    private List<Expr> mapSide(MessageReader nested, String side, Scope scope) {
        List<MessageReader> parts = nested.child("map").list("key_values").stream()
                .map(pair -> pair.child(side))
                .toList();
        return pass.unify(all(parts, scope), "a map's " + side + "s", nested);
    }
}
