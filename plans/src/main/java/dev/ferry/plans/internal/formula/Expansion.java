package dev.ferry.plans.internal.formula;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one call of a formula into an expression of the model. */
final class Expansion {
    private final Formulas formulas;
    private final Formulas.Conversions conversions;
    private final Function<String, Formulas.@Nullable Code> code;
    private final Function<Expr.Call, Expr> placed;
    private final List<Expr> given;

    /** The calls that are being expanded, the outermost first. */
    private final List<Open> open = new ArrayList<>();

    /** What a formula expands to depends on the literals among its arguments, and on the types of the others. */
    private record Open(String name, Formula formula, List<Expr> arguments) {
        boolean repeats(Open outer) {
            return formula.equals(outer.formula) && known().equals(outer.known());
        }

        private List<Object> known() {
            return arguments.stream()
                    .<Object>map(value -> value instanceof Expr.Literal ? value : value.type())
                    .toList();
        }
    }

    /** Variables count down from below those of the arguments, so that equal calls give equal expressions. */
    private int lastVariable;

    Expansion(
            Formulas formulas,
            Formulas.Conversions conversions,
            Function<String, Formulas.@Nullable Code> code,
            Function<Expr.Call, Expr> placed,
            List<Expr> given) {
        this.formulas = formulas;
        this.conversions = conversions;
        this.code = code;
        this.placed = placed;
        this.given = given;
    }

    Expr apply(String name, List<Expr> arguments) {
        List<Formula> overloads = formulas.named(name);
        for (Formulas.Conversions allowed : List.<Formulas.Conversions>of((value, type) -> null, conversions)) {
            for (Formula formula : overloads) {
                List<Expr> taken = formula.take(arguments, allowed);
                Open call = new Open(name, formula, arguments);
                // A formula that strips a type off its argument may be offered it again by an implicit cast.
                if (taken != null && open.stream().noneMatch(call::repeats)) {
                    open.add(call);
                    Expr value = body(formula, taken);
                    open.remove(open.size() - 1);
                    return value;
                }
            }
        }
        if (overloads.isEmpty()) {
            throw FerryException.internal("a formula calls " + name + ", which nothing defines", null);
        }
        if (name.startsWith("_")) {
            // The user knows the function that was called, and not its helpers.
            throw FerryException.lacking(
                    open.isEmpty()
                            ? text(name, arguments)
                            : text(open.get(0).name(), open.get(0).arguments()));
        }
        throw FerryException.unsupported(text(name, arguments) + " is not supported; it takes "
                + overloads.stream().map(Formula::toString).distinct().collect(Collectors.joining(" or ")));
    }

    private static String text(String name, List<Expr> arguments) {
        String values = arguments.stream()
                .map(value -> value instanceof Expr.Literal literal && literal.value() instanceof String text
                        ? "'" + text + "'"
                        : value.type().label())
                .collect(Collectors.joining(", "));
        return name.replaceFirst("^_", "") + "(" + values + ")";
    }

    /** An argument that a lambda reads is computed before it, and not for each item. */
    private Expr body(Formula formula, List<Expr> arguments) {
        Map<String, List<Expr>> scope = new HashMap<>();
        List<String> captured = new ArrayList<>();
        for (int i = 0; i < formula.parameters().size(); i++) {
            Parameter parameter = formula.parameters().get(i);
            List<Expr> values = parameter.gathers()
                    ? arguments.subList(Math.min(i, arguments.size()), arguments.size())
                    : List.of(
                            i < arguments.size()
                                    ? arguments.get(i)
                                    : value(Objects.requireNonNull(parameter.byDefault()), scope));
            scope.put(parameter.name(), values);
            if (formula.body().captures(parameter.name(), false) && !isAtHand(values.get(0))) {
                captured.add(parameter.name());
            }
        }
        return captured.isEmpty()
                ? value(formula.body(), scope)
                : once(
                        captured.stream().map(name -> named(name, scope).get(0)).toList(),
                        new Term.Lambda(captured, formula.body()),
                        scope);
    }

    private static boolean isAtHand(Expr value) {
        return value instanceof Expr.StructField field
                ? isAtHand(field.struct())
                : value instanceof Expr.Lambda
                        || (value.children().isEmpty()
                                && !(value instanceof Expr.Call
                                        || value instanceof Expr.Subquery
                                        || value instanceof Expr.Window));
    }

    private Expr once(List<Expr> values, Term.Lambda body, Map<String, List<Expr>> scope) {
        Expr value = values.size() == 1 ? values.get(0) : Expr.Nested.struct(values);
        return isAtHand(value)
                ? value(body.body(), with(scope, body.names(), value))
                : new Expr.ListElement(
                        Catalog.call("transform", Expr.Nested.list(List.of(value)), lambda(body, value.type(), scope)),
                        0);
    }

    private Expr.Lambda lambda(Term.Lambda lambda, Type parameter, Map<String, List<Expr>> scope) {
        if (lastVariable == 0) {
            lastVariable = Formulas.unusedVariable(given) + 1;
        }
        Expr.Variable variable = new Expr.Variable(--lastVariable, parameter);
        return new Expr.Lambda(List.of(variable), value(lambda.body(), with(scope, lambda.names(), variable)));
    }

    private static Map<String, List<Expr>> with(Map<String, List<Expr>> scope, List<String> names, Expr value) {
        Map<String, List<Expr>> inner = new HashMap<>(scope);
        for (int i = 0; i < names.size(); i++) {
            inner.put(names.get(i), List.of(names.size() == 1 ? value : new Expr.StructField(value, i)));
        }
        return inner;
    }

    private static List<Expr> named(String name, Map<String, List<Expr>> scope) {
        return Objects.requireNonNull(scope.get(name), name);
    }

    private Expr value(Term term, Map<String, List<Expr>> scope) {
        if (!(term instanceof Term.Call call)) {
            return term instanceof Term.Name name ? named(name.name(), scope).get(0) : ((Term.Constant) term).value();
        }
        List<Term> terms = call.arguments();
        return switch (call.name()) {
            case "if" -> choice(terms, scope);
            case "let" -> once(List.of(value(terms.get(0), scope)), (Term.Lambda) terms.get(1), scope);
            default -> call(call, scope);
        };
    }

    /** A branch that constants rule out is not expanded, so it may refuse the call. */
    private Expr choice(List<Term> terms, Map<String, List<Expr>> scope) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        Term otherwise = terms.get(terms.size() - 1);
        for (int i = 0; i + 1 < terms.size(); i += 2) {
            Expr condition = value(terms.get(i), scope);
            if (!(condition instanceof Expr.Literal known)) {
                conditions.add(condition);
                results.add(value(terms.get(i + 1), scope));
            } else if (Objects.equals(known.value(), true)) {
                otherwise = terms.get(i + 1);
                break;
            }
        }
        results.add(value(otherwise, scope));
        if (conditions.isEmpty()) {
            return results.get(0);
        }
        List<Expr> unified = Casts.unify(results, "the values");
        return new Expr.IfThen(
                IntStream.range(0, conditions.size())
                        .mapToObj(i -> new Expr.IfThen.Clause(conditions.get(i), unified.get(i)))
                        .toList(),
                unified.get(conditions.size()));
    }

    private Expr call(Term.Call call, Map<String, List<Expr>> scope) {
        List<String> enums = new ArrayList<>();
        List<Term.Option> options = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Term term : call.arguments()) {
            if (term instanceof Term.Name name
                    && Character.isUpperCase(name.name().charAt(0))) {
                enums.add(name.name());
            } else if (term instanceof Term.Option option) {
                options.add(option);
            } else if (term instanceof Term.Spread spread) {
                values.addAll(named(spread.name(), scope));
            } else if (term instanceof Term.Lambda lambda) {
                Type item = values.get(0).type().child(0);
                values.add(lambda(
                        lambda,
                        lambda.names().size() == 1
                                ? item
                                : Type.struct(List.of(values.get(1).type().withNullable(true), item)),
                        scope));
            } else {
                values.add(value(term, scope));
            }
        }
        if (scope.containsKey(call.name()) && named(call.name(), scope).get(0) instanceof Expr.Lambda lambda) {
            return invoke(lambda, values);
        }
        if (Catalog.signatures(call.name()).isEmpty()) {
            Formulas.Code own = code.apply(call.name());
            own = own == null ? Builtins.named(call.name()) : own;
            return own == null ? apply(call.name(), values) : own.apply(values);
        }
        Expr.Call bound = Catalog.call(call.name(), enums, values);
        for (Term.Option option : options) {
            bound = bound.withOption(option.name(), List.of(option.value()));
        }
        return bound.signature().role() == Signature.Role.SCALAR ? Folding.call(bound) : placed.apply(bound);
    }

    /** A lambda that was an argument may leave the last values unused. */
    private static Expr invoke(Expr.Lambda lambda, List<Expr> values) {
        List<Integer> ids = lambda.parameters().stream().map(Expr.Variable::id).toList();
        return new Rewriter() {
            @Override
            protected Expr replace(Expr expr) {
                return expr instanceof Expr.Variable variable && ids.contains(variable.id())
                        ? Casts.to(values.get(ids.indexOf(variable.id())), variable.type())
                        : expr;
            }
        }.rewrite(lambda.body());
    }
}
