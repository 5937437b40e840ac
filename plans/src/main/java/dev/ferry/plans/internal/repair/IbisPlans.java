package dev.ferry.plans.internal.repair;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.sql.AggregateFunctions;
import dev.ferry.plans.internal.sql.Arithmetic;
import dev.ferry.plans.internal.sql.Logic;
import dev.ferry.plans.internal.sql.ScalarFunctions;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the plans of Ibis as Ibis runs its queries on DuckDB. */
public final class IbisPlans {
    private static final Map<String, String> OPERATORS =
            Map.of("add", "+", "subtract", "-", "multiply", "*", "divide", "/");

    private final Repairs repairs;

    /** Ibis declares a decimal's type for each step, but computes exactly, and gives only the result that type. */
    private final Lineage<Type> declared = new Lineage<>(types -> types.get(0), value -> null);

    IbisPlans(Repairs repairs) {
        this.repairs = repairs;
    }

    /** The result is null for a call that the standard function computes. */
    @Nullable
    Resolved resolve(PendingCall call, Signature.Role role) {
        List<Expr> arguments = ImplicitCasts.readText(List.copyOf(call.arguments), call.node, repairs);
        if (call.name.equals("coalesce") && arguments.isEmpty()) {
            throw FerryException.unsupported("Ibis has left the arguments of coalesce out of the plan");
        }
        if (role == Signature.Role.WINDOW
                && (call.name.matches("std_dev|variance") || (call.name.equals("count") && !arguments.isEmpty()))) {
            repairs.untold()
                    .refuse(
                            call.name.equals("count")
                                    ? "the nunique of a count over a window"
                                    : "how='pop' over a window");
        }
        Type type = call.outputType;
        boolean inDecimals = type != null && type.is(Kind.DECIMAL);
        Resolved exact =
                switch (call.name) {
                    case "add", "subtract", "multiply", "divide" ->
                        arguments.stream().anyMatch(value -> value.type().is(Kind.DECIMAL))
                                ? scalar(Objects.requireNonNull(OPERATORS.get(call.name)), arguments)
                                : null;
                    case "sum", "avg", "min", "max" ->
                        inDecimals
                                ? placed -> AggregateFunctions.apply(
                                        call.name, arguments, measure -> placed.apply(declared.mark(measure, type)))
                                : null;
                    case "round" -> scalar("round", arguments);
                    case "between" -> placed -> Between.comparisons(Catalog.call("between", List.of(), arguments));
                    case "substring" -> scalar("substring", fromOne(arguments));
                    case "capitalize" -> placed -> Catalog.call("capitalize", Catalog.call("lower", arguments.get(0)));
                    default -> null;
                };
        if (exact == null) {
            return null;
        }
        repairs.fire(Repair.PRODUCER_FUNCTION, call.node);
        return placed -> type == null || inDecimals
                ? declared.mark(exact.place(placed), type)
                : Casts.to(exact.place(placed), type);
    }

    private static Resolved scalar(String function, List<Expr> arguments) {
        Expr value = ScalarFunctions.named(function).apply(arguments);
        return placed -> value;
    }

    /** A start counts from 0, or from the end if it is negative. */
    private static List<Expr> fromOne(List<Expr> arguments) {
        List<Expr> moved = new ArrayList<>(arguments);
        moved.replaceAll(value -> value instanceof Expr.Cast cast && cast.input() instanceof Expr.Literal
                ? Casts.to(cast.input(), cast.type())
                : value);
        if (moved.size() > 1) {
            Expr start = moved.get(1);
            Expr next = Arithmetic.add(start, Expr.Literal.of(1));
            moved.set(
                    1,
                    next instanceof Expr.Literal literal
                                    && literal.value() instanceof Number known
                                    && known.longValue() > 0
                            ? next
                            : Logic.choice(
                                    Logic.compare("lt", start, Expr.Literal.of(0)),
                                    Arithmetic.add(next, Catalog.call("char_length", moved.get(0))),
                                    next));
        }
        return moved;
    }

    /** Ibis casts the operands of an operator to one type, though it does not when it runs the query. */
    public Expr cast(Expr value, Type type, MessageReader node) {
        boolean isOperand = node.place().toString().matches(".*scalar_function\\.arguments\\[\\d]\\.value\\.cast");
        boolean computed = value.type().is(Kind.DECIMAL) || value.type().kind().isFloat();
        return isOperand
                        && type.is(Kind.DECIMAL)
                        && computed
                        && (declared.of(value) != null || type.precision() == Type.MAX_DECIMAL_PRECISION)
                ? value
                : ImplicitCasts.asInDuckDb(value, type, false);
    }

    /** The plan always puts nulls first, and the query puts them last unless it says otherwise. */
    public SortKey sortKey(SortKey key) {
        Expr value = key.expr();
        return new SortKey(
                value.type().nullable()
                        ? repairs.untold().whereAlike(Catalog.call("is_not_null", value), "a sort's nulls_first", value)
                        : value,
                key.descending(),
                false);
    }

    /** Ibis writes a column of the outer query as if it were one of the subquery's own. */
    public void checkSubquery(Rel relation) {
        boolean comparesColumns = Walk.relations(List.of(relation)).stream()
                .filter(Rel.Filter.class::isInstance)
                .flatMap(filter -> Walk.expressions(filter.expressions()).stream())
                .anyMatch(part -> part.type().is(Kind.BOOLEAN)
                        && part.children().stream()
                                        .filter(operand -> !operand.type().is(Kind.BOOLEAN)
                                                && Walk.expressions(List.of(operand)).stream()
                                                        .anyMatch(Expr.Column.class::isInstance))
                                        .count()
                                > 1);

        if (comparesColumns) {
            repairs.untold().refuse("a subquery's reference to the outer query");
        }
    }

    /** With and without {@code distinct}, an intersection or a difference is the same where the left rows all differ. */
    public Rel setOperation(Rel.SetOp set) {
        if (set.operation().name().startsWith("UNION") || repairs.untold().isTakenAsWritten()) {
            return set;
        }
        Rel left = set.inputs().get(0);
        Rel counted =
                new Rel.Aggregate(left, Expr.Column.all(left.schema()), List.of(new Measure(Catalog.call("count"))));
        Expr repeats = Catalog.call(
                "gt", Expr.Column.of(counted.schema(), left.schema().size()), Expr.Literal.of(1L));
        Expr differ = Catalog.call(
                "not",
                new Expr.Subquery(Expr.Subquery.Form.EXISTS, new Rel.Filter(counted, repeats), new Correlation()));
        // The result may have no row to check on.
        Rel checked = new Rel.Filter(
                left, repairs.untold().whereAlike(differ, "the distinct=False of a set operation", Expr.Literal.TRUE));
        return new Rel.SetOp(
                set.operation(),
                Stream.concat(Stream.of(checked), set.inputs().stream().skip(1)).toList());
    }

    /** Ibis checks its queries, so what does not fit in a plan is its own doing. */
    public static FerryException blamed(FerryException fault) {
        return fault.kind() != ErrorKind.INVALID_PLAN
                ? fault
                : FerryException.unsupported(
                        "Ibis leaves out a select that follows a join, and a subquery's reference to "
                                + "the outer query, so this plan's columns do not fit: " + fault.reason());
    }

    /** Above a join whose select was left out, a filter or a sort passes on other columns than Ibis counts. */
    private void checkJoins(Rel top, List<String> names) {
        List<Rel> relations = Walk.relations(List.of(top));
        if (relations.stream().anyMatch(relation -> relation instanceof Rel.Join join && comparesWithinOneSide(join))) {
            repairs.untold().refuse("which of a table and its view() a join's column is of");
        }
        List<Rel> passedOn = Stream.concat(
                        Stream.of(top),
                        relations.stream()
                                .filter(Lineage::passesRowsOn)
                                .map(relation -> relation.inputs().get(0)))
                .filter(Rel.Join.class::isInstance)
                .toList();
        for (Rel join : passedOn) {
            List<String> columns = join.schema().names();
            boolean misnamed = names.size() == top.schema().size()
                    && IntStream.range(0, names.size())
                            .anyMatch(i -> !names.get(i).equals(top.schema().name(i))
                                    && columns.contains(names.get(i))
                                    && columns.contains(top.schema().name(i)));
            if (misnamed || (join != top && Set.copyOf(columns).size() < columns.size())) {
                repairs.untold().refuse("a select that follows a join");
            }
        }
    }

    private static boolean comparesWithinOneSide(Rel.Join join) {
        List<Boolean> sides = Walk.expressions(join.expressions()).stream()
                .flatMap(part -> part instanceof Expr.Column column
                        ? Stream.of(column.index() < join.left().schema().size())
                        : Stream.empty())
                .toList();
        return sides.size() > 1 && Set.copyOf(sides).size() == 1;
    }

    /** The result with the types that its columns were declared to have. */
    public Rel result(Rel relation, List<String> names) {
        checkJoins(relation, names);
        List<Expr> columns = new ArrayList<>();
        for (Expr column : Expr.Column.all(relation.schema())) {
            Type type = declared.of(List.of(relation), columns.size());
            columns.add(type == null ? column : Casts.to(column, type));
        }
        return columns.stream().allMatch(Expr.Column.class::isInstance)
                ? relation
                : new Rel.Project(relation, columns, relation.schema().names());
    }
}
