package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.ArrowValues;
import dev.ferry.plans.internal.repair.Resolved;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;

/** Reads an extended expression as a projection, or an aggregate, of the table {@link PlanReader#INPUT}. */
final class ExpressionsReader {
    private final PlanPass pass;
    private final MessageReader top;
    private final Outline outline;

    ExpressionsReader(PlanPass pass, MessageReader top) {
        this.pass = pass;
        this.top = top;
        this.outline = new Outline("expressions", top.place());
    }

    List<Outline> outline() {
        return List.of(outline);
    }

    List<Root> roots() {
        List<Root> roots = new ArrayList<>();
        pass.enter(outline);
        pass.attempt(top, () -> roots.add(root()));
        pass.leave();
        return roots;
    }

    private Root root() {
        Rel table = table();
        Scope scope = new Host(pass, top, 0, null).over(table);
        List<MessageReader> entries = top.list("referred_expr");
        pass.budget.checkWidth(entries.size());
        boolean aggregates = entries.get(0).has("measure");
        List<Measure> measures = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (MessageReader entry : entries) {
            if (entry.choice("expr_type").isEmpty()) {
                throw entry.badChoice("expr_type", "referred expression");
            }
            if (entry.has("measure") != aggregates) {
                throw FerryException.unsupported(
                        "the file has both values of a row and aggregates, which no one result can hold; put them in two files");
            }
            Expr value = aggregates
                    ? measure(entry.child("measure"), scope, measures)
                    : pass.exprs.read(entry.child("expression"), scope);
            values.add(value);
            fields.add(named(entry, value));
        }
        Schema output = pass.budget.declared(new Schema(fields));
        Rel rows = aggregates ? new Rel.Aggregate(table, List.of(), List.of(List.of()), measures) : table;
        Rel result = new Rel.Project(rows, values, output);
        outline.finish(result, output);
        return new Root(result, output);
    }

    private Rel table() {
        MessageReader named = top.child("base_schema");
        Rel table = pass.types.table(named, schema -> pass.placed(new Rel.Read(PlanReader.INPUT, schema), named));
        Outline read = new Outline("read", named.place());
        read.finish(table, table.schema());
        outline.add(read);
        return table;
    }

    /** Adds the measure, and gives its value over the aggregate. */
    private Expr measure(MessageReader function, Scope scope, List<Measure> measures) {
        Resolved resolved = pass.calls.resolve(function, Signature.Role.AGGREGATE, scope);
        boolean distinct = CallReader.isDistinct(function);
        List<SortKey> order = pass.exprs.sortKeys(function.list("sorts"), scope);
        return resolved.place(call -> {
            measures.add(new Measure(call, distinct, order, null));
            return new Expr.Column(measures.size() - 1, call.type());
        });
    }

    private Field named(MessageReader entry, Expr value) {
        List<String> names = entry.strings("output_names");
        // Arrow puts the column's name last, after those that its parts have from the schema anyway.
        if (names.size() == 1 || value.type().is(Kind.UNBOUND) || ArrowValues.isArrow(pass.repairs.origin())) {
            return new Field(names.isEmpty() ? "" : names.get(names.size() - 1), value.type());
        }
        try {
            return Schema.ofDepthFirst(names, List.of(value.type())).field(0);
        } catch (FerryException fault) {
            throw fault.at(entry.place().toString());
        }
    }
}
