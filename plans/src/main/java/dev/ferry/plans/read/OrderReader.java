package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;

/** Reads sorts, and the relations that keep some of the rows in an order. */
final class OrderReader {
    private OrderReader() {}

    static Rel sort(Host host) {
        Rel input = host.input();
        return new Rel.Sort(input, host.pass.exprs.sortKeys(host.node.list("sorts"), host.overInputs(input.schema())));
    }

    static Rel fetch(Host host) {
        Rel input = host.input();
        return new Rel.Fetch(
                input,
                rowCount(host, "offset_expr", host.pass.old.fetchOffset(host.node)),
                rowCount(host, "count_expr", host.pass.old.fetchCount(host.node)),
                false);
    }

    static Rel topN(Host host) {
        Rel sorted = sort(host);
        boolean withTies = host.node.enumName("mode", "FETCH_MODE_").equals("WITH_TIES");
        return new Rel.Fetch(
                sorted,
                rowCount(host, "offset", Rel.Fetch.NO_OFFSET),
                rowCount(host, "count", Rel.Fetch.ALL_ROWS),
                withTies);
    }

    private static Expr rowCount(Host host, String field, Expr otherwise) {
        MessageReader expression = host.node.optional(field);
        if (expression == null) {
            return otherwise;
        }
        Expr count = host.pass.exprs.read(expression, host.over(Schema.EMPTY));
        if (!count.type().kind().isInteger() && !count.type().is(Kind.UNBOUND)) {
            throw FerryException.invalid("a number of rows must be an integer, but is "
                            + count.type().label())
                    .at(expression.place().toString());
        }
        return Casts.to(count, Type.I64);
    }
}
