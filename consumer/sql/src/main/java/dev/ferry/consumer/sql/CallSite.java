package dev.ferry.consumer.sql;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a function, as its {@link FunctionRow} sees it. */
public final class CallSite {
    /**
     * The rows that an aggregate or window function runs over.
     *
     * @param order the order in which an aggregate takes its rows
     * @param ambiguousOrder whether distinct values are sorted by something else, which may differ among their copies
     * @param window the partition and order of a window
     */
    record Rows(
            boolean distinct,
            List<OrderKey> order,
            boolean ambiguousOrder,
            @Nullable Sql filter,
            @Nullable Sql window,
            @Nullable Sql frame) {
        static final Rows NONE = new Rows(false, List.of(), false, null, null, null);
    }

    private final Dialect dialect;
    private final Expr.Call call;
    private final FunctionRow row;
    private final List<Sql> arguments;
    private final Rows rows;
    private final boolean condition;

    private CallSite(
            Dialect dialect, Expr.Call call, FunctionRow row, List<Sql> arguments, Rows rows, boolean condition) {
        this.dialect = dialect;
        this.call = call;
        this.row = row;
        this.arguments = arguments;
        this.rows = rows;
        this.condition = condition;
    }

    static Sql write(Statement statement, Expr.Call call, List<Sql> arguments, Rows rows, boolean condition) {
        Dialect dialect = statement.dialect;
        Optional<FunctionRow> row = UserFunctions.isAggregate(call)
                ? Optional.of(UserCalls.aggregate(statement, call))
                : dialect.function(call.function());
        if (row.isEmpty()) {
            throw FerryException.unsupported(
                            dialect + " has no function " + call.signature().compoundName() + " of "
                                    + call.function().urn())
                    .in(call);
        }
        CallSite site = new CallSite(dialect, call, row.get(), arguments, rows, condition);
        try {
            dialect.type(call.type());
            for (String option : call.options().keySet()) {
                site.option(option);
            }
            return row.get().sql().apply(site);
        } catch (FerryException e) {
            throw e.in(call);
        }
    }

    Dialect dialect() {
        return dialect;
    }

    public String name() {
        return call.function().name();
    }

    public List<Sql> arguments() {
        return arguments;
    }

    public Sql argument(int index) {
        return arguments.get(index);
    }

    /** The same call with other SQL for its arguments, such as variables that are bound to them. */
    public CallSite withArguments(List<Sql> others) {
        return new CallSite(dialect, call, row, others, rows, condition);
    }

    public Type type(int argument) {
        return call.argument(argument).type();
    }

    public Type result() {
        return call.type();
    }

    public boolean givesFloat() {
        return result().kind().isFloat();
    }

    public List<String> enums() {
        return call.enums();
    }

    /** Whether the result only decides if a row is kept, so that false and null are alike. */
    public boolean isCondition() {
        return condition;
    }

    /** The first value that the plan prefers and the row honours, or the row's default. */
    public String option(String name) {
        return option(name, row.options().getOrDefault(name, List.of()));
    }

    /** As {@link #option(String)}, for arguments with which only these values are honoured. */
    public String option(String name, List<String> honoured) {
        List<String> preferred = call.options().getOrDefault(name, honoured);
        for (String value : preferred) {
            if (honoured.contains(value)) {
                return value;
            }
        }
        throw unsupported(name + " " + String.join(" or ", preferred)
                + (honoured.isEmpty() ? "" : "; ask for " + String.join(" or ", honoured)));
    }

    public boolean chooses(String option, String value) {
        return option(option).equals(value);
    }

    /** A refusal of this call with {@code what}. */
    public FerryException unsupported(String what) {
        return FerryException.unsupported(call.function().name() + " cannot be computed with " + what);
    }

    /** Whether the plan gives an aggregate its rows in an order. */
    public boolean isOrdered() {
        return !rows.order().isEmpty() || rows.window() != null;
    }

    /** An SQL aggregate, whose result does not depend on the order, over this call's rows. */
    public Sql aggregate(String function, Sql... values) {
        return overRows(function, values, null);
    }

    /** An SQL aggregate or a function of a window's frame, over this call's rows in their order. */
    public Sql orderedAggregate(String function, Sql... values) {
        return overRows(function, values, order().isEmpty() ? null : OrderKey.list(order()));
    }

    private Sql overRows(String function, Sql[] values, @Nullable Sql order) {
        Sql filter = rows.filter();
        Sql result = Sql.of(
                Sql.Shape.ATOM,
                function,
                rows.distinct() ? "(DISTINCT " : "(",
                Sql.list(Arrays.asList(values)),
                order == null ? "" : Sql.loose(" ORDER BY ", order),
                ")",
                filter == null ? "" : Sql.loose(" FILTER (WHERE ", filter, ")"));
        return rows.frame() == null ? result.with(Sql.Trait.AGGREGATE) : over(result, rows.window(), rows.frame());
    }

    /** An SQL window function that sees the whole partition, whatever the frame. */
    public Sql overPartition(String function, List<Sql> values) {
        return over(Sql.call(function, values), rows.window(), null);
    }

    /** The order in which an aggregate takes its rows. A window's own order is not among it. */
    public List<OrderKey> order() {
        if (rows.ambiguousOrder()) {
            throw unsupported("distinct values that are sorted by anything but themselves");
        }
        return rows.order();
    }

    public boolean isWindow() {
        return rows.frame() != null;
    }

    /** The same call over all of its rows, for a dialect that drops the duplicates by other means. */
    public CallSite withDuplicates() {
        Rows all = new Rows(false, rows.order(), rows.ambiguousOrder(), rows.filter(), rows.window(), rows.frame());
        return new CallSite(dialect, call, row, arguments, all, condition);
    }

    /** The same call, of a window function that is no aggregate. */
    public CallSite refusingDistinct() {
        if (isDistinct()) {
            throw unsupported("DISTINCT, which is for aggregates");
        }
        return this;
    }

    public boolean isDistinct() {
        return rows.distinct();
    }

    static Sql over(Sql function, @Nullable Sql window, @Nullable Sql frame) {
        List<Sql> clauses = Stream.of(window, frame).filter(Objects::nonNull).toList();
        return Sql.of(Sql.Shape.ATOM, function, " OVER (", Sql.join(" ", clauses), ")")
                .with(Sql.Trait.WINDOW);
    }
}
