package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads an expand, as the product of its input with the numbers of its duplicates. */
final class ExpandReader {
    private ExpandReader() {}

    static Rel read(Host host) {
        PlanPass pass = host.pass;
        Rel input = host.input();
        Scope scope = host.overInputs(input.schema());
        Type numberType = Type.I32.required();
        Expr number = new Expr.Column(input.schema().size(), numberType);
        List<MessageReader> fields = host.node.list("fields");
        int duplicates = Math.max(
                1,
                fields.stream()
                        .flatMap(field -> field.list("switching_field").stream())
                        .mapToInt(field -> field.list("duplicates").size())
                        .max()
                        .orElse(1));

        List<Expr> columns = new ArrayList<>();
        for (MessageReader field : fields) {
            MessageReader switching = field.optional("switching_field");
            columns.add(
                    switching == null
                            ? pass.exprs.read(field.child("consistent_field"), scope)
                            : choose(
                                    number,
                                    pass.unify(
                                            pass.exprs.all(switching.list("duplicates"), scope),
                                            "a field's duplicates",
                                            switching),
                                    duplicates));
        }
        if (pass.layout.expandsReplace() && fields.size() < input.schema().size()) {
            pass.repairs.fire(Repair.REPLACING_EXPAND, host.node);
        }
        for (int i = fields.size(); i < input.schema().size() && !pass.layout.expandsReplace(); i++) {
            columns.add(Expr.Column.of(input.schema(), i));
        }
        columns.add(number);
        List<List<Expr>> numbers = IntStream.range(0, duplicates)
                .mapToObj(i -> List.<Expr>of(Expr.Literal.of(i)))
                .toList();
        Rel copies = new Rel.VirtualTable(numbers, Schema.of(new Field("duplicate", numberType)));
        return new Rel.Project(new Rel.Join(input, copies, JoinType.INNER, Expr.Literal.TRUE), columns);
    }

    /** A field with too few values is null in the remaining duplicates. */
    private static Expr choose(Expr number, List<Expr> values, int duplicates) {
        if (values.isEmpty()) {
            throw FerryException.invalid("a switching field has no duplicates");
        }
        boolean complete = values.size() == duplicates;
        List<Expr.IfThen.Clause> clauses = new ArrayList<>();
        for (int i = 0; i < values.size() - (complete ? 1 : 0); i++) {
            clauses.add(new Expr.IfThen.Clause(Catalog.call("equal", number, Expr.Literal.of(i)), values.get(i)));
        }
        Expr last = complete
                ? values.get(duplicates - 1)
                : Expr.Literal.nullOf(values.get(0).type());
        return clauses.isEmpty() ? last : new Expr.IfThen(clauses, last);
    }
}
