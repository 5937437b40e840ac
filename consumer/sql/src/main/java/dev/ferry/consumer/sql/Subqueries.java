package dev.ferry.consumer.sql;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;

/** Writes a relation that is used as a value. */
final class Subqueries {
    private Subqueries() {}

    /** What becomes of the value. */
    enum Place {
        VALUE,
        /** It only decides whether a row is kept. */
        CONDITION,
        /** It may go unused for a row, and must then raise no error. */
        BRANCH
    }

    static Sql write(Statement statement, Expr.Subquery subquery, List<Sql> operands, Place place) {
        int outerReads = statement.outerReads;
        Select select = statement.relations().select(subquery.relation());
        boolean correlated = statement.outerReads > outerReads;
        return switch (subquery.form()) {
            case SCALAR ->
                place == Place.BRANCH && !hasOneRowAtMost(subquery.relation()) ? gathered(select) : select.asSubquery();
            case EXISTS ->
                Sql.of(Sql.Shape.COMPARISON, "EXISTS ", select.keep(0).asSubquery());
            case UNIQUE ->
                Sql.of(
                        Sql.Shape.COMPARISON,
                        "NOT EXISTS ",
                        duplicates(select.wrap()).asSubquery());
            case IN, ANY, ALL -> quantified(subquery, operands, select, correlated, place);
        };
    }

    private static boolean hasOneRowAtMost(Rel relation) {
        if (relation instanceof Rel.Aggregate aggregate) {
            return aggregate.keys().isEmpty() && aggregate.groupingSets().size() == 1;
        }
        return (relation instanceof Rel.Project || relation instanceof Rel.Filter)
                && hasOneRowAtMost(relation.inputs().get(0));
    }

    private static Sql gathered(Select input) {
        Dialect dialect = input.statement.dialect;
        Select select = input.named();
        select.columns = List.of(dialect.gather(select.columns.get(0)));
        return dialect.onlyValue(select.asSubquery()).with(Sql.Trait.FALLIBLE);
    }

    private static Select duplicates(Select select) {
        for (Sql column : select.columns) {
            select.where.add(Sql.compare(column, "IS NOT", Sql.atom("NULL")));
        }
        select.grouped = true;
        select.groupBy = select.columns.isEmpty() ? null : Sql.list(select.columns);
        select.having.add(Sql.loose("count(*) > 1"));
        return select.keep(0);
    }

    /**
     * Engines get the nulls of SQL's own predicates wrong within nested values, and in a correlated subquery, where one
     * outer row's null may reach another. There, each pair is compared by itself.
     */
    private static Sql quantified(
            Expr.Subquery subquery, List<Sql> operands, Select select, boolean correlated, Place place) {
        String operator = subquery.comparison().symbol();
        boolean all = subquery.form() == Expr.Subquery.Form.ALL;
        boolean in = !all && operator.equals("=");
        boolean nested = subquery.operands().stream()
                .anyMatch(operand -> operand.type().kind().isNested());
        if (!nested && operands.size() == 1 && (!correlated || (!all && place == Place.CONDITION))) {
            return Sql.compare(operands.get(0), in ? "IN" : operator + (all ? " ALL" : " ANY"), select.asSubquery());
        }
        if (!nested && in && !correlated) {
            return in(operands, select);
        }
        if (operands.size() > 1 && !operator.equals("=")) {
            throw FerryException.unsupported("several values can be compared with a subquery only for equality");
        }
        Select pairs = select.wrap();
        List<Sql> tests = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).has(Sql.Trait.WINDOW)) {
                throw FerryException.unsupported(
                        "a window function cannot be compared with this subquery; project it first");
            }
            tests.add(pairs.statement.dialect.compare(
                    operands.get(i),
                    operator,
                    pairs.columns.get(i),
                    subquery.operands().get(i).type()));
        }
        pairs.statement.outerReads++;
        return all
                ? Template.fill("NOT $0", any(pairs, Template.fill("NOT $0", Sql.and(tests))))
                : any(pairs, Sql.and(tests));
    }

    static Sql in(List<Sql> operands, Select select) {
        return Sql.compare(operands.size() == 1 ? operands.get(0) : Sql.call("", operands), "IN", select.asSubquery());
    }

    /** True if the test is for any of the rows, else null if it is ever null, else false. */
    static Sql any(Select rows, Sql test) {
        rows.columns = List.of(test);
        rows.order = List.of();
        rows.schema = Schema.EMPTY;
        Select select = rows.wrap();
        select.columns = List.of(Template.fill(
                "CASE WHEN bool_or($0) THEN TRUE WHEN count($0) = count(*) THEN FALSE END", select.columns.get(0)));
        return select.asSubquery();
    }
}
