package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.DataFusionDoubts;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads relations. One with a fault is reported, and replaced by an empty table whose columns count as unknown. */
final class RelReader {
    private final PlanPass pass;
    private final Map<Integer, MessageReader> anchored = new HashMap<>();
    private final ExtensionReader extensions = new ExtensionReader();

    RelReader(PlanPass pass) {
        this.pass = pass;
    }

    Rel read(MessageReader relation, @Nullable Outer outer) {
        Budget.Mark start = pass.budget.enter();
        String kind = relation.choice("rel_type");
        Outline outline = new Outline(kind.isEmpty() ? "unknown" : kind, relation.place());
        pass.current().add(outline);
        pass.enter(outline);
        Rel result = new Rel.VirtualTable(List.of(), Schema.EMPTY);
        try {
            if (kind.isEmpty()) {
                throw relation.badChoice("rel_type", "relation");
            }
            MessageReader body = relation.child(kind);
            MessageReader common = common(body);
            Rel direct = pass.placed(direct(kind, relation, new Host(pass, body, anchorOf(relation), outer)), body);
            boolean typed = !outline.isBlind()
                    && (!kind.equals("reference") || pass.subtrees.isTyped(body.integer("subtree_ordinal")));
            result = pass.placed(new Emits(pass).apply(direct, common), body);
            outline.finish(result, typed ? result.schema() : null);
        } catch (FerryException fault) {
            pass.report(fault, kind.isEmpty() ? relation : relation.child(kind));
            outline.finish(result, null);
        }
        pass.budget.leave(start, result);
        pass.leave();
        return result;
    }

    /** The relation's anchor, or 0. */
    int anchorOf(MessageReader relation) {
        String kind = relation.choice("rel_type");
        MessageReader common = kind.isEmpty() || kind.equals("reference")
                ? null
                : relation.child(kind).optional("common");
        return common == null ? 0 : common.integer("rel_anchor");
    }

    private @Nullable MessageReader common(MessageReader body) {
        if (body.defines("advanced_extension")) {
            pass.refuseEnhancement(body, "advanced_extension");
        }
        MessageReader common = body.defines("common") ? body.optional("common") : null;
        if (common != null) {
            common.ignore("hint", "direct");
            pass.refuseEnhancement(common, "advanced_extension");
            int anchor = common.integer("rel_anchor");
            if (anchor != 0 && !anchored.computeIfAbsent(anchor, key -> common).equals(common)) {
                pass.report(
                        FerryException.invalid("two relations have the anchor " + Integer.toUnsignedString(anchor)),
                        common);
            }
        }
        return common;
    }

    private Rel direct(String kind, MessageReader relation, Host host) {
        return switch (kind) {
            case "read" -> new ReadRelReader(host).read();
            case "filter" -> filter(host);
            case "project" -> project(host);
            case "window" -> window(host);
            case "sort" -> OrderReader.sort(host);
            case "fetch" -> OrderReader.fetch(host);
            case "top_n" -> OrderReader.topN(host);
            case "set" -> SetReader.read(host);
            case "aggregate" -> new AggregateReader(host).read();
            case "cross", "join", "lateral_join", "hash_join", "merge_join", "nested_loop_join" ->
                new JoinReader(host).read(kind);
            case "expand" -> ExpandReader.read(host);
            case "exchange" -> exchange(host);
            case "reference" -> reference(host);
            case "write" -> new ChangeReader(host).write();
            case "update" -> new ChangeReader(host).update();
            case "ddl" -> new ChangeReader(host).ddl();
            default -> extensions.read(kind, relation, host);
        };
    }

    /** The relation itself if no column is cast. */
    static Rel withCasts(Rel relation, List<Expr> columns) {
        return columns.stream().allMatch(Expr.Column.class::isInstance) ? relation : new Rel.Project(relation, columns);
    }

    private Rel filter(Host host) {
        Rel input = host.input();
        Expr condition = pass.exprs.condition(host.node.child("condition"), host.overInputs(input.schema()));
        DataFusionDoubts doubts = pass.repairs.doubts();
        return new Rel.Filter(input, doubts == null ? condition : doubts.condition(condition, true));
    }

    private Rel project(Host host) {
        Rel input = host.input();
        List<Expr> added = pass.exprs.all(host.node.list("expressions"), host.overInputs(input.schema()));
        if (pass.repairs.doubts() != null) {
            added.replaceAll(DataFusionDoubts::projected);
        }
        if (pass.layout.projectsReplace()) {
            pass.repairs.fire(Repair.REPLACING_PROJECT, host.node);
            return new Rel.Project(input, added);
        }
        return Rel.Project.appending(input, added);
    }

    private Rel window(Host host) {
        Rel input = host.input();
        Scope scope = host.overInputs(input.schema());
        long start = pass.budget.parts();
        List<Expr> partition = pass.exprs.all(host.node.list("partition_expressions"), scope);
        List<SortKey> order = pass.exprs.sortKeys(host.node.list("sorts"), scope);
        List<MessageReader> functions = host.node.list("window_functions");
        // Each function holds the keys.
        pass.budget.charge((pass.budget.parts() - start) * functions.size());
        return Rel.Project.appending(
                input,
                functions.stream()
                        .map(function -> pass.calls.window(function, partition, order, scope))
                        .toList());
    }

    /** All partitions are in one process, so moving rows between them changes nothing. */
    private Rel exchange(Host host) {
        Rel input = host.input();
        MessageReader exchange = host.node;
        Scope scope = host.overInputs(input.schema());
        String kind = exchange.choice("exchange_kind");
        pass.current().note(kind.replace('_', ' '));
        exchange.ignore("partition_count", "round_robin", "broadcast");
        if (exchange.has("targets")) {
            throw FerryException.unsupported("Ferry does not send rows to an exchange's targets");
        }
        switch (kind) {
            case "scatter_by_fields" ->
                exchange.child(kind).list("fields").forEach(field -> pass.exprs.reference(field, scope));
            case "single_target" -> pass.exprs.read(exchange.child(kind).child("expression"), scope);
            case "multi_target" ->
                throw FerryException.unsupported(
                        "a multi-bucket exchange copies and drops rows between partitions, which Ferry does not have");
            default -> {}
        }
        return input;
    }

    private Rel reference(Host host) {
        int ordinal = host.node.integer("subtree_ordinal");
        pass.current().note("#" + ordinal);
        return pass.subtrees.reference(ordinal, host.outer);
    }
}
