package dev.ferry.plans.read;

import com.google.protobuf.Message;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.repair.Resolved;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads an aggregate. */
final class AggregateReader {
    private final PlanPass pass;
    private final Host host;
    private final MessageReader aggregate;

    AggregateReader(Host host) {
        this.pass = host.pass;
        this.host = host;
        this.aggregate = host.node;
    }

    Rel read() {
        Rel input = host.input();
        Scope scope = host.overInputs(input.schema());
        boolean dataFusionSets = hasDataFusionSets();
        if (dataFusionSets && aggregate.has("grouping_expressions")) {
            pass.repairs.fire(Repair.REPEATED_KEYS, aggregate);
            aggregate.ignore("grouping_expressions");
        }
        List<MessageReader> listed = dataFusionSets ? List.of() : aggregate.list("grouping_expressions");
        List<Expr> keys = pass.exprs.all(listed, scope);
        List<List<Integer>> sets = groupingSets(listed, keys, scope, dataFusionSets);
        if (pass.repairs.origin().isDataFusion()
                && sets.size() == 1
                && Set.copyOf(keys).size() < keys.size()) {
            // DataFusion lists a key as often as the query does, and puts it out once.
            pass.repairs.fire(Repair.REPEATED_KEYS, aggregate);
            List<Expr> distinct = List.copyOf(new LinkedHashSet<>(keys));
            keys.clear();
            keys.addAll(distinct);
            sets = List.of(IntStream.range(0, keys.size()).boxed().toList());
        }
        // Telling the sets apart takes every key once more for each.
        pass.budget.charge((long) keys.size() * Math.max(0, sets.size() - 1));
        List<Measure> measures = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (MessageReader measure : aggregate.list("measures")) {
            MessageReader function = measure.child("measure");
            Resolved resolved = pass.calls.resolve(function, Signature.Role.AGGREGATE, scope);
            MessageReader filter = measure.optional("filter");
            boolean distinct = CallReader.isDistinct(function);
            List<SortKey> order = pass.exprs.sortKeys(function.list("sorts"), scope);
            Expr condition = filter == null ? null : pass.exprs.condition(filter, scope);
            values.add(resolved.place(call -> {
                measures.add(new Measure(call, distinct, order, condition));
                return new Expr.Column(keys.size() + measures.size() - 1, call.type());
            }));
        }
        if (sets.isEmpty() && values.isEmpty()) {
            throw FerryException.invalid("the aggregate has neither groupings nor measures");
        }
        Rel grouped = pass.placed(
                new Rel.Aggregate(input, keys, sets.isEmpty() ? List.of(List.of()) : sets, measures), aggregate);
        List<Expr> columns = new ArrayList<>(Expr.Column.all(grouped.schema()));
        columns.subList(keys.size(), keys.size() + measures.size()).clear();
        columns.addAll(keys.size(), values);
        if (sets.size() > 1 && pass.layout.omitsGroupingIndex()) {
            pass.repairs.fire(Repair.OMITTED_GROUPING_INDEX, aggregate);
            return new Rel.Project(grouped, columns.subList(0, columns.size() - 1));
        }
        if (dataFusionSets) {
            pass.repairs.fire(Repair.GROUPING_MASK, aggregate);
            columns.add(keys.size(), mask(columns.remove(columns.size() - 1), sets, keys.size()));
        }
        return columns.equals(Expr.Column.all(grouped.schema())) ? grouped : new Rel.Project(grouped, columns);
    }

    /** DataFusion had its own order of columns for several sets, until it began to write an emit for them. */
    private boolean hasDataFusionSets() {
        List<MessageReader> groupings = aggregate.list("groupings");
        MessageReader common = aggregate.optional("common");
        return pass.repairs.origin().isDataFusion()
                && groupings.size() > 1
                && groupings.stream().anyMatch(grouping -> grouping.has("grouping_expressions"))
                && (common == null || !common.has("emit"));
    }

    /** A bit for each key that the row's set leaves out, the last key's lowest. */
    private static Expr mask(Expr index, List<List<Integer>> sets, int keys) {
        List<Expr.IfThen.Clause> clauses = new ArrayList<>();
        for (List<Integer> set : sets) {
            Set<Integer> present = Set.copyOf(set);
            long bits = 0;
            for (int key = 0; key < keys; key++) {
                bits = 2 * bits + (present.contains(key) ? 0 : 1);
            }
            clauses.add(new Expr.IfThen.Clause(
                    Catalog.call("equal", index, Expr.Literal.of(clauses.size())), Expr.Literal.of(bits)));
        }
        Expr last = clauses.remove(clauses.size() - 1).result();
        return new Expr.IfThen(clauses, last);
    }

    /** Sets in the old spelling add their expressions to the keys, each once. */
    private List<List<Integer>> groupingSets(
            List<MessageReader> listed, List<Expr> keys, Scope scope, boolean onlyOld) {
        Map<Message, Integer> positions = new HashMap<>();

        Map<Expr.Column, Integer> columns = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (keys.get(i) instanceof Expr.Column column) {
                columns.putIfAbsent(column, i);
            }
        }
        List<List<Integer>> sets = new ArrayList<>();
        for (MessageReader grouping : aggregate.list("groupings")) {
            Set<Integer> set = new LinkedHashSet<>(grouping.integers("expression_references"));
            if (pass.old.uses(grouping, "grouping_expressions", "expression_references", Repair.OLD_GROUPING)
                    || onlyOld) {
                set.clear();
                if (positions.isEmpty()) {
                    for (int i = 0; i < listed.size(); i++) {
                        positions.putIfAbsent(listed.get(i).message(), i);
                    }
                }
                for (MessageReader expression : grouping.list("grouping_expressions")) {
                    Expr key = pass.exprs.read(expression, scope);
                    int position = key instanceof Expr.Column column && columns.containsKey(column)
                            ? columns.get(column)
                            : positions.getOrDefault(expression.message(), keys.size());
                    if (position == keys.size()) {
                        positions.put(expression.message(), position);
                        keys.add(key);
                        if (key instanceof Expr.Column column) {
                            columns.put(column, position);
                        }
                    }
                    set.add(position);
                }
            }
            sets.add(List.copyOf(set));
        }
        return sets;
    }
}
