package dev.ferry.consumer.spark.internal.dialect;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Expr.Subquery;
import dev.ferry.plans.model.Expr.Subquery.Comparison;
import dev.ferry.plans.model.Expr.Subquery.Form;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Spells IN, ANY, ALL and marks in three values. Spark has no ANY or ALL, and its IN is false where it should be null. */
final class Quantifiers {
    private static final Map<Comparison, String> FUNCTIONS = Map.of(
            Comparison.EQ,
            "equal",
            Comparison.NE,
            "not_equal",
            Comparison.LT,
            "lt",
            Comparison.GT,
            "gt",
            Comparison.LE,
            "lte",
            Comparison.GE,
            "gte");

    private static final Map<Comparison, Comparison> OPPOSITES = Map.of(
            Comparison.EQ,
            Comparison.NE,
            Comparison.NE,
            Comparison.EQ,
            Comparison.LT,
            Comparison.GE,
            Comparison.GE,
            Comparison.LT,
            Comparison.GT,
            Comparison.LE,
            Comparison.LE,
            Comparison.GT);

    private Quantifiers() {}

    static boolean isSimpleIn(Subquery subquery) {
        return subquery.form() == Form.IN && isSimple(subquery.operands());
    }

    private static boolean isSimple(List<Expr> operands) {
        return operands.size() == 1 && !operands.get(0).type().kind().isNested();
    }

    static Expr comparison(Subquery subquery) {
        if (subquery.operands().size() > 1 && subquery.comparison() != Comparison.EQ) {
            throw FerryException.unsupported("several values can be compared with a subquery only for equality")
                    .in(subquery);
        }
        boolean all = subquery.form() == Form.ALL;
        Rel rows = subquery.relation();
        Correlation correlation = subquery.correlation();
        if (isSimple(subquery.operands())) {
            Expr any = any(
                    subquery.operands().get(0),
                    all ? Objects.requireNonNull(OPPOSITES.get(subquery.comparison())) : subquery.comparison(),
                    rows,
                    correlation);
            return all ? Catalog.call("not", any) : any;
        }
        List<Expr> tests = new ArrayList<>();
        for (Expr operand : subquery.operands()) {
            Expr outer = moved(operand, column -> new Expr.OuterColumn(correlation, column.index(), column.type()));
            tests.add(compare(outer, subquery.comparison(), Expr.Column.of(rows.schema(), tests.size())));
        }
        Expr test = Catalog.call("and", List.of(), tests);
        return all
                ? Catalog.call("not", anyRow(rows, Catalog.call("not", test), correlation))
                : anyRow(rows, test, correlation);
    }

    /** Needs no outer column: an equality is hashed, and any other comparison is decided by the least or the greatest. */
    private static Expr any(Expr value, Comparison comparison, Rel rows, Correlation correlation) {
        Expr column = Expr.Column.of(rows.schema(), 0);
        Function<String, Expr> beats = extreme -> compare(value, comparison, extreme(extreme, rows, correlation));
        Expr found =
                switch (comparison) {
                    case EQ -> new Subquery(Form.IN, List.of(value), Comparison.EQ, rows, correlation);
                    case NE -> Catalog.call("or", beats.apply("min"), beats.apply("max"));
                    case LT, LE -> beats.apply("max");
                    case GT, GE -> beats.apply("min");
                };
        return threeValued(
                found,
                Catalog.call(
                        "or",
                        Catalog.call(
                                "and", Catalog.call("is_null", value), new Subquery(Form.EXISTS, rows, correlation)),
                        exists(rows, Catalog.call("is_null", column), correlation)));
    }

    /** The catalog has no min and max of some types, but Spark does. */
    private static Expr extreme(String name, Rel rows, Correlation correlation) {
        Expr column = Expr.Column.of(rows.schema(), 0);
        Expr.Call call = Catalog.call(name, Expr.Literal.of(0))
                .withArguments(List.of(column))
                .withType(column.type().withNullable(true));
        return new Subquery(Form.SCALAR, new Rel.Aggregate(rows, List.of(), List.of(new Measure(call))), correlation);
    }

    private static Expr compare(Expr left, Comparison comparison, Expr right) {
        return Catalog.call(Objects.requireNonNull(FUNCTIONS.get(comparison)), left, right);
    }

    private static Expr anyRow(Rel rows, Expr test, Correlation correlation) {
        return threeValued(exists(rows, test, correlation), exists(rows, Catalog.call("is_null", test), correlation));
    }

    private static Expr exists(Rel rows, Expr condition, Correlation correlation) {
        Limits.checkRepeatable(rows);
        return new Subquery(Form.EXISTS, new Rel.Filter(rows, condition), correlation);
    }

    private static Expr threeValued(Expr holds, Expr unknown) {
        return new Expr.IfThen(
                List.of(
                        new Expr.IfThen.Clause(holds, Expr.Literal.TRUE),
                        new Expr.IfThen.Clause(unknown, Expr.Literal.nullOf(Type.BOOLEAN))),
                Expr.Literal.FALSE);
    }

    static Rel mark(Rel.Join join) {
        boolean left = join.type() == JoinType.LEFT_MARK;
        Rel kept = left ? join.left() : join.right();
        Rel other = left ? join.right() : join.left();
        int width = join.left().schema().size();
        Correlation correlation = Objects.requireNonNullElseGet(join.lateral(), Correlation::new);
        Expr test = moved(join.condition(), column -> {
            int index = column.index() < width ? column.index() : column.index() - width;
            return (column.index() < width) == left
                    ? new Expr.OuterColumn(correlation, index, column.type())
                    : new Expr.Column(index, column.type());
        });
        Expr mark = anyRow(other, test, correlation);
        for (int side = 0; side < 2 && Rewrites.is(test, "comparison", "equal"); side++) {
            if (test.children().get(side) instanceof Expr.OuterColumn outer
                    && outer.correlation().equals(correlation)
                    && isSimple(List.of(outer))) {
                Rel values = new Rel.Project(other, List.of(test.children().get(1 - side)));
                mark = any(new Expr.Column(outer.index(), outer.type()), Comparison.EQ, values, correlation);
            }
        }
        List<Expr> columns = new ArrayList<>(Expr.Column.all(kept.schema()));
        columns.add(mark);
        return new Rel.Project(kept, columns, join.schema());
    }

    /** The expression as a subquery computes it. */
    private static Expr moved(Expr whole, Function<Expr.Column, Expr> place) {
        if (Walk.expressions(List.of(whole)).stream()
                .anyMatch(part -> part instanceof Subquery || part instanceof Expr.Window)) {
            throw FerryException.unsupported(
                            "Spark cannot compute a subquery or a window in this comparison; project it first")
                    .in(whole);
        }
        return new Rewriter() {
            @Override
            protected Expr replace(Expr expr) {
                return expr instanceof Expr.Column column ? place.apply(column) : expr;
            }
        }.rewrite(whole);
    }
}
