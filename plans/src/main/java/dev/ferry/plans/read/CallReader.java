package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.repair.ArrowFunctions;
import dev.ferry.plans.internal.repair.Extensions;
import dev.ferry.plans.internal.repair.ForeignType;
import dev.ferry.plans.internal.repair.PendingCall;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.repair.Resolved;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads calls of scalar, aggregate and window functions. */
final class CallReader {
    private final PlanPass pass;

    CallReader(PlanPass pass) {
        this.pass = pass;
    }

    Expr scalar(MessageReader function, Scope scope) {
        return resolve(function, Signature.Role.SCALAR, scope).place(call -> call);
    }

    Expr window(MessageReader function, List<Expr> partition, List<SortKey> order, Scope scope) {
        return resolve(function, Signature.Role.WINDOW, scope)
                .place(call -> over(call, function, partition, order, scope));
    }

    private Expr over(Expr.Call call, MessageReader function, List<Expr> partition, List<SortKey> order, Scope scope) {
        WindowFrame.Bound lower = bound(function.optional("lower_bound"), scope);
        WindowFrame.Bound upper = bound(function.optional("upper_bound"), scope);
        String written = function.enumName("bounds_type", "BOUNDS_TYPE_");
        boolean unbounded = lower.side() == WindowFrame.Side.UNBOUNDED && upper.side() == WindowFrame.Side.UNBOUNDED;
        List<SortKey> keys = new ArrayList<>(order);
        WindowFrame frame = WindowFrame.WHOLE_PARTITION;
        if (!unbounded && !Expr.Window.ignoresFrame(call)) {
            WindowFrame.Unit unit =
                    written.equals("UNSPECIFIED") ? pass.old.windowUnit(function) : WindowFrame.Unit.valueOf(written);
            frame = new WindowFrame(unit, typed(lower, unit, keys, function), typed(upper, unit, keys, function));
        }
        return new Expr.Window(call, isDistinct(function), partition, keys, frame);
    }

    static boolean isDistinct(MessageReader function) {
        return function.enumName("invocation", "AGGREGATION_INVOCATION_").equals("DISTINCT");
    }

    /** A call that cannot be bound is reported and kept as it is written. */
    Resolved resolve(MessageReader function, Signature.Role role, Scope scope) {
        Extensions.Declared declared = pass.extensions.function(function.integer("function_reference"));
        pass.budget.chargeText(declared.written().length());
        MessageReader output = function.optional("output_type");
        TypeReader.Spelled type = output == null || output.isEmpty()
                ? null
                : pass.types.spelled(output).usable();
        Phases phases = new Phases(pass, function, role, declared);
        PendingCall draft = new PendingCall(function, phases.function(), type == null ? null : type.type());
        boolean oldArguments =
                function.defines("args") && pass.old.uses(function, "args", "arguments", Repair.OLD_ARGUMENTS);
        for (MessageReader argument : function.list(oldArguments ? "args" : "arguments")) {
            addArgument(draft, argument, oldArguments, scope);
        }
        for (MessageReader option : function.list("options")) {
            draft.addOption(option.string("name"), option.strings("preference"));
        }
        try {
            if (!draft.hasUnboundArgument()
                    || Catalog.signatures(declared.name()).isEmpty()) {
                ForeignType foreign = type == null ? null : type.foreign();
                Resolved resolved = phases.inParts(draft)
                        .or(() -> pass.ownExtensions.resolve(draft, role))
                        .orElseGet(() -> role == Signature.Role.SCALAR
                                        && ArrowFunctions.covers(declared, foreign, pass.repairs.origin())
                                ? ArrowFunctions.resolve(draft, foreign, pass.repairs)
                                : pass.types.foreign().call(draft, role, foreign));
                return placed -> resolved.place(call -> placed.apply(pass.placed(call, function)));
            }
        } catch (FerryException fault) {
            pass.report(fault, function);
        }
        return Resolved.of(draft.asWritten(role));
    }

    private void addArgument(PendingCall draft, MessageReader argument, boolean isExpression, Scope scope) {
        MessageReader value = isExpression ? argument : argument.optional("value");
        String choice = value != null
                ? pass.old.enumExpression(value)
                : argument.has("enum") ? pass.old.enumArgument(argument) : null;
        if (choice != null) {
            draft.addEnum(choice);
        } else if (value != null) {
            draft.addArgument(pass.types.lacking.usable(pass.exprs.read(value, scope)));
        } else {
            throw argument.badChoice("arg_type", "function argument");
        }
    }

    private WindowFrame.Bound bound(@Nullable MessageReader bound, Scope scope) {
        String kind = bound == null ? "" : bound.choice("kind");
        if (bound == null || kind.isEmpty()) {
            return WindowFrame.Bound.UNBOUNDED;
        }
        MessageReader body = bound.child(kind);
        WindowFrame.Side side = WindowFrame.Side.valueOf(kind.toUpperCase(Locale.ROOT));
        if (!body.defines("offset")) {
            return new WindowFrame.Bound(side, null);
        }
        long number = body.longValue("offset");
        MessageReader computed = body.optional("offset_expr");
        if (computed == null && number == 0 && pass.repairs.origin().writesZeroBounds()) {
            pass.repairs.fire(Repair.ZERO_BOUND, body);
            return new WindowFrame.Bound(WindowFrame.Side.CURRENT_ROW, null);
        }
        if (computed == null && number <= 0) {
            throw FerryException.invalid("a window bound's offset must be positive, not " + number)
                    .at(body.place().toString());
        }
        return new WindowFrame.Bound(
                side, computed == null ? Expr.Literal.of(number) : pass.exprs.read(computed, scope));
    }

    /** Gives an offset the type that its frame needs. For a RANGE, the sort key is widened where that takes it. */
    private WindowFrame.Bound typed(
            WindowFrame.Bound bound, WindowFrame.Unit unit, List<SortKey> keys, MessageReader function) {
        Expr offset = bound.offset();
        if (offset == null || (unit == WindowFrame.Unit.RANGE && keys.size() != 1)) {
            return bound;
        }
        if (unit == WindowFrame.Unit.ROWS) {
            return new WindowFrame.Bound(
                    bound.side(), pass.conform(offset, Type.I64, "the offset of a ROWS frame", function));
        }
        Expr key = keys.get(0).expr();
        if (key.type().kind().isNumeric() && offset.type().kind().isNumeric()) {
            List<Expr> pair = Casts.unify(List.of(key, offset), "a sort key and its offset");
            keys.set(0, keys.get(0).withExpr(pair.get(0)));
            return new WindowFrame.Bound(bound.side(), pair.get(1));
        }
        boolean known = !key.type().is(Kind.UNBOUND) && !offset.type().is(Kind.UNBOUND);
        if (known
                && !(offset.type().kind().isInterval()
                        && (key.type().is(Kind.DATE) || key.type().kind().hasSubseconds()))) {
            throw FerryException.invalid("a RANGE frame over " + key.type().label() + " cannot have an offset of "
                    + offset.type().label());
        }
        return bound;
    }

    Expr equal(Expr left, Expr right) {
        return standard("equal", List.of(left, right));
    }

    /** The {@code and} or the {@code or} of any number of conditions. */
    Expr connect(String connective, List<Expr> conditions) {
        return conditions.isEmpty()
                ? Expr.Literal.of(connective.equals("and"))
                : conditions.size() == 1 ? conditions.get(0) : standard(connective, conditions);
    }

    /** A call that the plan implies. */
    Expr standard(String name, List<Expr> arguments) {
        if (arguments.stream().noneMatch(argument -> argument.type().is(Kind.UNBOUND))) {
            return Catalog.call(name, List.of(), arguments);
        }
        return new Expr.Call(Catalog.signatures(name).get(0), List.of(), arguments, Map.of(), Type.BOOLEAN);
    }
}
