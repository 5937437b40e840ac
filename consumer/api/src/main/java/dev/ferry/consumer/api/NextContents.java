package dev.ferry.consumer.api;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The queries that give a table's rows after a change. */
final class NextContents {
    private NextContents() {}

    static Rel updated(Rel table, Rel.Update update) {
        List<Expr> columns = new ArrayList<>(Expr.Column.all(table.schema()));
        for (Rel.Update.Assignment set : update.assignments()) {
            columns.set(
                    set.column(),
                    new Expr.IfThen(
                            List.of(new Expr.IfThen.Clause(update.condition(), set.value())),
                            columns.get(set.column())));
        }
        return new Rel.Project(table, columns);
    }

    /** The table's rows and then the others, which have nulls in the columns that they do not name. */
    static Rel appended(Rel table, Rel rows, List<String> names) {
        List<Expr> columns = table.schema().fields().stream()
                .<Expr>map(field -> names.contains(field.name())
                        ? Expr.Column.of(rows.schema(), names.indexOf(field.name()))
                        : Expr.Literal.nullOf(field.type()))
                .toList();
        Rel whole = names.equals(table.schema().names()) ? rows : new Rel.Project(rows, columns);
        return new Rel.SetOp(SetOperation.UNION_ALL, List.of(table, whole));
    }

    static Rel count(Rel table, Rel.Update update) {
        return new Rel.Aggregate(
                new Rel.Filter(table, update.condition()),
                List.of(),
                List.of(new Measure(Catalog.call("count"), false, List.of(), null)));
    }

    /** A semi or anti join on every column, in which null equals null. */
    static Rel matching(Rel table, Rel rows, JoinType type) {
        Schema both = table.schema().concat(rows.schema());
        int width = table.schema().size();
        List<Expr> equalities = IntStream.range(0, width)
                .<Expr>mapToObj(i ->
                        Catalog.call("is_not_distinct_from", Expr.Column.of(both, i), Expr.Column.of(both, width + i)))
                .toList();
        return new Rel.Join(table, rows, type, Catalog.call("and", List.of(), equalities));
    }
}
