package dev.ferry.consumer.sql;

import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rebuilder;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.rewrite.RedundantForms;
import java.util.ArrayList;
import java.util.List;

/** Writes relations and expressions as SQL. What a dialect cannot compute exactly is {@code unsupported}. */
public final class SqlGenerator {
    private final Dialect dialect;

    public SqlGenerator(Dialect dialect) {
        this.dialect = dialect;
    }

    /** One query that gives the root's rows, in its order if it has one. Without columns, it has one of nulls. */
    public String query(Root root, Scans scans) {
        return DeepStack.call(() -> {
            Statement statement = new Statement(dialect, scans);
            Select select = statement.relations().select(RedundantForms.removed(root.input()));
            List<Sql> results = new ArrayList<>(select.columns.size());
            for (int i = 0; i < select.columns.size(); i++) {
                results.add(
                        dialect.exported(select.columns.get(i), root.schema().type(i)));
            }
            select.columns = results;
            return statement.withSharedTables(select.asResult(root.schema())).toString();
        });
    }

    /** A value computed from the columns, each of which is an SQL expression. Its subqueries read the scans. */
    public String expression(Expr expr, List<String> columns, Scans scans) {
        return DeepStack.call(() -> {
            Statement statement = new Statement(dialect, scans);
            List<Sql> row = new ArrayList<>();
            columns.forEach(column -> row.add(Sql.atom(column)));
            Rebuilder subqueries = new Rebuilder(RedundantForms::removed, operand -> operand);
            Expr plain =
                    Rebuilder.replacing(expr, part -> part instanceof Expr.Subquery ? subqueries.rebuild(part) : part);
            Sql value =
                    dialect.exported(Expressions.overStoredRow(statement, row).of(plain), expr.type());
            return statement.hasSharedTables()
                    ? "(" + statement.withSharedTables(Sql.loose("SELECT ", value)) + ")"
                    : value.operand().toString();
        });
    }
}
