package dev.ferry.tests.random;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Nested expressions of a wanted type, on whose every bit the engines must agree. */
final class RandomExpressions {
    private static final int ATTEMPTS = 4;
    private static final List<Expr.Subquery.Form> PREDICATES =
            List.copyOf(EnumSet.complementOf(EnumSet.of(Expr.Subquery.Form.SCALAR)));
    private static final List<String> COMPARISONS =
            List.of("equal", "equal", "lt", "gte", "not_equal", "is_not_distinct_from");

    /**
     * What an expression can read.
     *
     * @param outer the outer columns
     * @param subqueries how deep the relation of a subquery may be, or negative where there can be none
     */
    record Scope(List<Expr> own, List<Expr> outer, int subqueries) {
        Scope(Schema input, List<Expr> outer, int subqueries) {
            this(Expr.Column.all(input), outer, subqueries);
        }

        List<Expr> all() {
            return Stream.concat(own.stream(), outer.stream()).toList();
        }
    }

    private final Choices choose;
    private final RandomValues values;
    private final RandomCalls calls;
    private final RandomRelations relations;
    private final boolean mayFail;
    private int variables;

    RandomExpressions(Choices choose, RandomRelations relations, boolean mayFail) {
        this.choose = choose;
        this.values = new RandomValues(choose);
        this.calls = new RandomCalls(choose, values);
        this.relations = relations;
        this.mayFail = mayFail;
    }

    /** Mostly the type of something in scope, so that expressions depend on the rows. */
    Type type(Scope scope) {
        return scope.all().isEmpty() || choose.oneIn(5)
                ? values.type()
                : choose.of(scope.all()).type().withNullable(true);
    }

    Expr any(Scope scope, int depth) {
        return of(type(scope), scope, depth);
    }

    Expr of(Type type, Scope scope, int depth) {
        return choose.part("expression", () -> {
            if (type.is(Kind.BOOLEAN) && depth > 0 && choose.below(4) > 0) {
                return predicate(scope, depth - 1);
            }
            return switch (depth == 0 || type.kind().isNested() ? 0 : choose.below(12)) {
                case 4, 5, 6 -> computed(type, scope, depth - 1);
                case 7 ->
                    new Expr.IfThen(
                            choose.several(
                                    1,
                                    2,
                                    () -> new Expr.IfThen.Clause(
                                            of(Type.BOOLEAN, scope, depth - 1), of(type, scope, depth - 1))),
                            of(type, scope, depth - 1));
                case 8 -> calls.cast(type, !mayFail || choose.oneIn(2), true, operands(scope, depth - 1));
                case 9 -> pickedFromNested(type, scope, depth - 1);
                case 10, 11 ->
                    scope.subqueries() < 0
                            ? leaf(type, scope)
                            : subquery(Expr.Subquery.Form.SCALAR, List.of(type), scope);
                default -> leaf(type, scope);
            };
        });
    }

    private Expr leaf(Type type, Scope scope) {
        List<Expr> fitting = scope.all().stream()
                .filter(column -> column.type().matches(type))
                .toList();
        return fitting.isEmpty() || choose.oneIn(5)
                ? values.literal(type.withNullable(true), false)
                : choose.of(fitting);
    }

    /** Compares a value of each scope, as a join's keys or a subquery's correlation do. */
    Expr link(Scope one, Scope other) {
        List<Expr> shared = one.all().stream()
                .filter(column ->
                        other.all().stream().anyMatch(each -> each.type().matches(column.type())))
                .toList();
        Type type = shared.isEmpty() ? type(one) : choose.of(shared).type();
        return compare(choose.of(COMPARISONS), leaf(type, one), leaf(type, other));
    }

    static Expr compare(String name, Expr left, Expr right) {
        return Catalog.bind(
                        Catalog.signatures(FunctionId.standard("comparison", name)), List.of(), List.of(left, right))
                .orElseThrow();
    }

    private Expr predicate(Scope scope, int depth) {
        Type type = type(scope);
        int form = choose.below(scope.subqueries() < 0 ? 7 : 12);
        return switch (form) {
            case 0, 1, 2 -> compare(choose.of(COMPARISONS), of(type, scope, depth), of(type, scope, depth));
            case 3 -> Catalog.call(choose.of(List.of("is_null", "is_not_null")), of(type, scope, depth));
            case 4 ->
                Catalog.call(
                        choose.of(List.of("and", "or")),
                        of(Type.BOOLEAN, scope, depth + 1),
                        of(Type.BOOLEAN, scope, depth));
            case 5 -> Catalog.call("not", of(Type.BOOLEAN, scope, depth + 1));
            case 6 -> new Expr.InList(of(type, scope, depth), choose.several(1, 3, () -> leaf(type, scope)));
            default -> {
                Expr.Subquery.Form kind = PREDICATES.get(form - 7);
                yield subquery(
                        kind,
                        kind == Expr.Subquery.Form.IN && choose.oneIn(3) ? List.of(type, type(scope)) : List.of(type),
                        scope);
            }
        };
    }

    private Expr subquery(Expr.Subquery.Form form, List<Type> columns, Scope scope) {
        Correlation correlation = new Correlation();
        Rel relation = relations.correlated(correlation, scope, columns);
        return switch (form) {
            case SCALAR ->
                new Expr.Subquery(
                        form, mayFail && choose.oneIn(3) ? relation : relations.oneRow(relation), correlation);
            case EXISTS, UNIQUE -> new Expr.Subquery(form, relation, correlation);
            case IN, ANY, ALL ->
                new Expr.Subquery(
                        form,
                        columns.stream().map(type -> leaf(type, scope)).toList(),
                        form == Expr.Subquery.Form.IN
                                ? Expr.Subquery.Comparison.EQ
                                : choose.of(List.of(Expr.Subquery.Comparison.values())),
                        relation,
                        correlation);
        };
    }

    private Expr pickedFromNested(Type type, Scope scope, int depth) {
        List<Expr> parts = choose.several(1, 2, () -> of(type, scope, depth));
        return switch (choose.below(3)) {
            case 0 -> new Expr.StructField(Expr.Nested.struct(parts), choose.below(parts.size()));
            case 1 -> new Expr.ListElement(Expr.Nested.list(parts), choose.of(List.of(0, 1, -1, -3)));
            default ->
                new Expr.MapValue(
                        Expr.Nested.map(List.of(Expr.Literal.of(0)), parts.subList(0, 1)),
                        Expr.Literal.of(choose.below(2)));
        };
    }

    private Expr computed(Type type, Scope scope, int depth) {
        return call(() -> calls.returning(type), type.is(Kind.BOOLEAN) ? type(scope) : type, scope, depth)
                .filter(call -> call.type().is(type.kind()))
                .<Expr>map(call -> call.type().matches(type) ? call : new Expr.Cast(call, type, true))
                .orElseGet(() -> leaf(type, scope));
    }

    /** A call of an aggregate or window function, mostly over a type that is in scope. */
    Expr.Call folding(Signature.Role role, Scope scope) {
        return call(() -> calls.signature(role), type(scope), scope, 1)
                .filter(call -> !call.type().kind().isNested())
                .orElseGet(() -> Catalog.call("count", any(scope, 0)));
    }

    private Optional<Expr.Call> call(Supplier<Signature> signatures, Type any, Scope scope, int depth) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Expr.Call call = choose.part("call", () -> calls.call(signatures.get(), any, operands(scope, depth)));
            boolean constant =
                    Walk.expressions(call.arguments()).stream().allMatch(part -> part instanceof Expr.Literal);
            if (FunctionTraits.isExact(call)
                    && (mayFail || FunctionTraits.isTotal(call))
                    && (!constant || call.arguments().isEmpty() || attempt == ATTEMPTS - 1)) {
                return Optional.of(call);
            }
        }
        return Optional.empty();
    }

    private RandomCalls.Operands operands(Scope scope, int depth) {
        return new RandomCalls.Operands() {
            @Override
            public Expr of(Type type) {
                return RandomExpressions.this.of(type, scope, depth);
            }

            @Override
            public Expr.Lambda lambda(Type parameter, Type result) {
                return RandomExpressions.this.lambda(parameter, result, scope.all());
            }
        };
    }

    Expr.Lambda lambda(Type parameter, Type result, List<Expr> captured) {
        Expr.Variable variable = new Expr.Variable(variables++, parameter.withNullable(true));
        return new Expr.Lambda(List.of(variable), of(result, new Scope(List.of(variable), captured, -1), 1));
    }
}
