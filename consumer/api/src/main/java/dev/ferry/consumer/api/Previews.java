package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks a query less than all of its rows. */
final class Previews {
    private Previews() {}

    static void show(Session session, Plan plan, int count, OutputStream out) {
        if (count < 0) {
            throw FerryException.usage("the number of rows to show cannot be negative, but is " + count);
        }
        Root root = only(plan);
        Rel first = new Rel.Fetch(root.input(), Rel.Fetch.NO_OFFSET, Expr.Literal.of(count + 1L), false);
        List<List<@Nullable Object>> rows =
                run(session, plan, first).stream().map(Row::values).toList();
        session.held(root.schema(), rows.subList(0, Math.min(count, rows.size())))
                .writeTo(out, Format.TABLE);
        try {
            if (rows.size() > count) {
                out.write("There are more rows.\n".getBytes(StandardCharsets.UTF_8));
            }
            out.flush();
        } catch (IOException e) {
            throw IoErrors.writing("the result", e);
        }
    }

    static long count(Session session, Plan plan) {
        Rel count = new Rel.Aggregate(only(plan).input(), List.of(), List.of(new Measure(Catalog.call("count"))));
        return run(session, plan, count).get(0).getLong(0);
    }

    private static Root only(Plan plan) {
        if (plan.roots().size() != 1 || PlanRunner.changesTables(plan.relations())) {
            throw FerryException.usage("only a plan that is one query is shown or counted; use runAll");
        }
        return plan.roots().get(0);
    }

    private static List<Row> run(Session session, Plan plan, Rel relation) {
        try (Result result =
                session.run(new Plan(List.of(new Root(relation)), plan.bindings(), node -> Optional.empty()))) {
            return result.toList();
        } catch (FerryException e) {
            throw plan.locate(e);
        }
    }
}
