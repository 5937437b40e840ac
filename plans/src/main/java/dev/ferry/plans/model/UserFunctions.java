package dev.ferry.plans.model;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The user's own functions and transforms. A plan holds their names and types, and the consumer their code. */
public final class UserFunctions {
    /** The extension that has no list of functions: each call says what it takes and gives. */
    public static final String URN = "extension:dev.ferry:functions_user";

    private UserFunctions() {}

    public static Expr.Call call(String name, List<Expr> arguments, Type result) {
        return call(name, Signature.Role.SCALAR, arguments, result);
    }

    /** The call of a measure or of a window. */
    public static Expr.Call aggregate(String name, List<Expr> arguments, Type result) {
        return call(name, Signature.Role.AGGREGATE, arguments, result);
    }

    private static Expr.Call call(String name, Signature.Role role, List<Expr> arguments, Type result) {
        for (Type type :
                Stream.concat(Expr.types(arguments).stream(), Stream.of(result)).toList()) {
            if (type.contains(part -> part.is(Kind.UNBOUND) || part.is(Kind.FUNCTION))) {
                throw FerryException.invalid(
                        "the user function " + name + " takes and gives typed values, not " + type.label());
            }
        }
        Signature signature =
                Signature.undeclared(new FunctionId(URN, checkedName(name)), role, 0, Expr.types(arguments), result);
        return new Expr.Call(signature, List.of(), arguments, Map.of(), result);
    }

    public static boolean isCall(Expr expr) {
        return expr instanceof Expr.Call call && isUsers(call.function().urn());
    }

    /** Whether this is {@link #URN} or an extension of the user's own, so that the user must give the code. */
    public static boolean isUsers(String urn) {
        return !urn.isEmpty() && !urn.startsWith("extension:io.substrait:") && !urn.equals(FunctionId.FERRY_URN);
    }

    public static boolean isAggregate(Expr.Call call) {
        return isCall(call) && call.signature().role() != Signature.Role.SCALAR;
    }

    /**
     * The types of what an engine passes for the call. For an aggregate, those are the arguments of all of a group's rows,
     * in order and with duplicates, and whether to drop the duplicates.
     */
    public static List<Type> passed(Expr.Call call) {
        checkRunnable(call);
        List<Type> arguments = Expr.types(call.arguments());
        return isAggregate(call) ? List.of(Type.list(Type.struct(arguments)), Type.BOOLEAN) : arguments;
    }

    /** An extension file can declare more than user code can be given. */
    public static void checkRunnable(Expr.Call call) {
        if (!call.enums().isEmpty()
                || !call.options().isEmpty()
                || call.arguments().stream().anyMatch(value -> value.type().is(Kind.FUNCTION))) {
            throw FerryException.unsupported("user code gets only values, and this call of '"
                            + call.function().name() + "' has an enum argument, an option or a lambda")
                    .in(call);
        }
    }

    /** The calls in the relation's own expressions, windows and measures. */
    public static List<Expr.Call> callsIn(Rel relation) {
        List<Measure> measures = relation instanceof Rel.Aggregate aggregate ? aggregate.measures() : List.of();
        return Stream.concat(
                        Walk.expressions(relation.computed()).stream(),
                        measures.stream().map(Measure::call))
                .map(expr -> expr instanceof Expr.Window window ? window.call() : expr)
                .filter(UserFunctions::isCall)
                .map(Expr.Call.class::cast)
                .toList();
    }

    /** The spec matches the names of functions ignoring case, so there is only one way to write each. */
    public static String checkedName(String name) {
        if (!name.matches("[a-z][a-z0-9_.]{0,127}")) {
            throw FerryException.invalid("'" + name + "' cannot name user code: use up to 128 lower-case letters, "
                    + "digits, _ and ., starting with a letter");
        }
        return name;
    }
}
