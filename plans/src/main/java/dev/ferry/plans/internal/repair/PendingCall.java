package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A call as the plan has it, while rules bring it into a form that the catalog knows. */
public final class PendingCall {
    final MessageReader node;
    final Extensions.Declared declared;
    final List<String> enums = new ArrayList<>();
    final List<Expr> arguments = new ArrayList<>();
    final Map<String, List<String>> options = new LinkedHashMap<>();
    final @Nullable Type outputType;
    String name;

    /** Turns the call's result into the result of what the plan asked for. */
    UnaryOperator<Expr> finish = UnaryOperator.identity();

    public PendingCall(MessageReader node, Extensions.Declared declared, @Nullable Type outputType) {
        this.node = node;
        this.declared = declared;
        this.outputType = outputType;
        this.name = declared.name();
    }

    public void addEnum(String value) {
        enums.add(value);
    }

    public void addArgument(Expr value) {
        arguments.add(value);
    }

    public void addOption(String option, List<String> preference) {
        if (options.put(option.toLowerCase(Locale.ROOT), preference) != null) {
            throw FerryException.invalid("the option " + option + " is given twice");
        }
    }

    /** Whether an argument's type is unknown because of a fault in it. */
    public boolean hasUnboundArgument() {
        return arguments.stream().anyMatch(argument -> argument.type().contains(type -> type.is(Kind.UNBOUND)));
    }

    /** The call just as it is written, to show where it cannot be bound. */
    public Expr.Call asWritten(Signature.Role role) {
        Type type = outputType == null ? Type.UNBOUND : outputType;
        FunctionId id = new FunctionId(declared.urn(), declared.name());
        return new Expr.Call(
                Signature.undeclared(id, role, enums.size(), Expr.types(arguments), type),
                enums,
                arguments,
                options,
                type);
    }

    Kind kind(int index) {
        return arguments.get(index).type().kind();
    }

    void prefer(String option, String value) {
        options.putIfAbsent(option, List.of(value));
    }

    void then(UnaryOperator<Expr> step) {
        UnaryOperator<Expr> earlier = finish;
        finish = result -> earlier.apply(step.apply(result));
    }

    @Nullable
    String textLiteral(int index) {
        Expr argument = arguments.get(index);
        while (argument instanceof Expr.Cast cast && cast.type().is(Kind.STRING)) {
            argument = cast.input();
        }
        return argument instanceof Expr.Literal literal && literal.value() instanceof String text ? text : null;
    }
}
