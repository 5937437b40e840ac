package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.repair.Repair;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.wire.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads relations. One with a fault is reported, and replaced by an empty table whose columns count as unknown. */
final class RelReader {

    private final PlanPass pass;
    private final Map<Integer, Node> anchored = new HashMap<>();

    RelReader(PlanPass pass) {
        this.pass = pass;
    }

    Rel read(Node relation, @Nullable Outer outer) {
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
            Node body = relation.child(kind);
            Node common = common(body);
            Rel direct = pass.placed(direct(kind, relation, new Host(pass, body, anchorOf(relation), outer)), body);
            boolean typed = !outline.isBlind()
                    && (!kind.equals("reference") || pass.subtrees.isTyped(body.integer("subtree_ordinal")));
            result = pass.placed(labelled(emit(direct, common), common), body);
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
    int anchorOf(Node relation) {
        String kind = relation.choice("rel_type");
        Node common = kind.isEmpty() || kind.equals("reference")
                ? null
                : relation.child(kind).optional("common");
        return common == null ? 0 : common.integer("rel_anchor");
    }

    private @Nullable Node common(Node body) {
        if (body.defines("advanced_extension")) {
            pass.refuseEnhancement(body, "advanced_extension");
        }
        Node common = body.defines("common") ? body.optional("common") : null;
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

    private Rel direct(String kind, Node relation, Host host) {
        return switch (kind) {
            case "read" -> new ReadRelReader(host).read();
            case "filter" -> filter(host);
            case "project" -> project(host);
            case "window" -> window(host);
            case "sort" -> sort(host);
            case "fetch" -> fetch(host);
            case "top_n" -> topN(host);
            case "set" -> setOp(host);
            case "aggregate" -> new AggregateReader(host).read();
            case "cross", "join", "lateral_join", "hash_join", "merge_join", "nested_loop_join" ->
                new JoinReader(host).read(kind);
            case "expand" -> ExpandReader.read(host);
            case "exchange" -> exchange(host);
            case "reference" -> reference(host);
            case "write" -> new ChangeReader(host).write();
            case "update" -> new ChangeReader(host).update();
            case "ddl" -> new ChangeReader(host).ddl();
            default -> ExtensionReader.read(kind, relation, host);
        };
    }

    private Rel emit(Rel direct, @Nullable Node common) {
        Node emit = common == null ? null : common.optional("emit");
        if (emit == null) {
            return direct;
        }
        List<Expr> columns = new ArrayList<>();
        Schema schema = direct.schema();
        boolean identity = true;
        for (int index : emit.integers("output_mapping")) {
            identity &= index == columns.size();
            if (index >= 0 && index < schema.size()) {
                columns.add(Expr.Column.of(schema, index));
            } else {
                pass.report(
                        FerryException.invalid("emit index " + index + " is out of range: the relation has "
                                + schema.size() + " columns"),
                        emit);
                columns.add(Unreadable.of("$" + index));
            }
        }
        if (pass.current().isBlind() || (identity && columns.size() == schema.size())) {
            return direct;
        }
        return direct instanceof Rel.Project project && !isInput(project) && !repeatsValue(project, columns)
                ? select(project, columns)
                : new Rel.Project(direct, columns);
    }

    /** A hint's names are labels for people, so ones that do not fit are passed over. */
    private Rel labelled(Rel relation, @Nullable Node common) {
        if (common == null || !common.has("hint") || relation instanceof Rel.Change) {
            return relation;
        }
        List<String> names = common.aside("hint").strings("output_names");
        Schema schema = relation.schema();
        if (names.size() != Schema.depthFirstCount(schema.types()) || names.equals(schema.depthFirstNames())) {
            return relation;
        }
        List<String> labels =
                pass.budget.declared(Schema.ofDepthFirst(names, schema.types())).names();
        return relation instanceof Rel.Project project && !isInput(project)
                ? new Rel.Project(project.input(), project.expressions(), labels)
                : new Rel.Project(relation, Expr.Column.all(schema), labels);
    }

    private boolean isInput(Rel relation) {
        return pass.current().children().stream()
                .anyMatch(child ->
                        child.relation().filter(input -> input == relation).isPresent());
    }

    /** Folding such an emit would compute the value twice, and double the plan at each level of subqueries. */
    private static boolean repeatsValue(Rel.Project project, List<Expr> columns) {
        BitSet emitted = new BitSet();
        for (Expr expr : columns) {
            if (expr instanceof Expr.Column column) {
                if (emitted.get(column.index())
                        && !(project.expressions().get(column.index()) instanceof Expr.Column)) {
                    return true;
                }
                emitted.set(column.index());
            }
        }
        return false;
    }

    /** Folds an emit into the projection that the same relation became. */
    private static Rel select(Rel.Project project, List<Expr> columns) {
        List<Expr> expressions = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expr expr : columns) {
            expressions.add(
                    expr instanceof Expr.Column column ? project.expressions().get(column.index()) : expr);
            names.add(expr instanceof Expr.Column column ? project.schema().name(column.index()) : "value");
        }
        return new Rel.Project(project.input(), expressions, names);
    }

    /** The relation itself if no column is cast. */
    static Rel withCasts(Rel relation, List<Expr> columns) {
        return columns.stream().allMatch(Expr.Column.class::isInstance) ? relation : new Rel.Project(relation, columns);
    }

    private Rel filter(Host host) {
        Rel input = host.input();
        return new Rel.Filter(
                input, pass.exprs.condition(host.node.child("condition"), host.overInputs(input.schema())));
    }

    private Rel project(Host host) {
        Rel input = host.input();
        List<Expr> added = pass.exprs.all(host.node.list("expressions"), host.overInputs(input.schema()));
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
        List<Node> functions = host.node.list("window_functions");
        // Each function holds the keys.
        pass.budget.charge((pass.budget.parts() - start) * functions.size());
        return Rel.Project.appending(
                input,
                functions.stream()
                        .map(function -> pass.calls.window(function, partition, order, scope))
                        .toList());
    }

    private Rel sort(Host host) {
        Rel input = host.input();
        return new Rel.Sort(input, pass.exprs.sortKeys(host.node.list("sorts"), host.overInputs(input.schema())));
    }

    private Rel fetch(Host host) {
        Rel input = host.input();
        return new Rel.Fetch(
                input,
                rowCount(host, "offset_expr", pass.old.fetchOffset(host.node)),
                rowCount(host, "count_expr", pass.old.fetchCount(host.node)),
                false);
    }

    private Rel topN(Host host) {
        Rel sorted = sort(host);
        boolean withTies = host.node.enumName("mode", "FETCH_MODE_").equals("WITH_TIES");
        return new Rel.Fetch(
                sorted,
                rowCount(host, "offset", Rel.Fetch.NO_OFFSET),
                rowCount(host, "count", Rel.Fetch.ALL_ROWS),
                withTies);
    }

    private Expr rowCount(Host host, String field, Expr otherwise) {
        Node expression = host.node.optional(field);
        if (expression == null) {
            return otherwise;
        }
        Expr count = pass.exprs.read(expression, host.over(Schema.EMPTY));
        if (!count.type().kind().isInteger() && !count.type().is(Kind.UNBOUND)) {
            throw FerryException.invalid("a number of rows must be an integer, but is "
                            + count.type().label())
                    .at(expression.place().toString());
        }
        return Casts.to(count, Type.I64);
    }

    private Rel setOp(Host host) {
        List<Rel> inputs = host.node.list("inputs").stream()
                .map(input -> host.input(input, host.outer))
                .toList();
        SetOperation operation = Enums.of(SetOperation.class, host.node, "op", "SET_OP_");
        if (inputs.stream().map(input -> input.schema().size()).distinct().count() != 1) {
            return new Rel.SetOp(operation, inputs);
        }
        List<List<Expr>> columns = new ArrayList<>();
        for (int i = 0; i < inputs.get(0).schema().size(); i++) {
            int index = i;
            List<Expr> column =
                    inputs.stream().map(input -> columnOrNull(input, index)).toList();
            columns.add(pass.unify(column, "in column " + i + ", the inputs of a set operation", host.node));
        }
        return new Rel.SetOp(
                operation,
                IntStream.range(0, inputs.size())
                        .mapToObj(i -> withCasts(
                                inputs.get(i),
                                columns.stream().map(column -> column.get(i)).toList()))
                        .toList());
    }

    /** DuckDB gives a null no type, so a column of nothing else takes that of the other inputs. */
    private Expr columnOrNull(Rel input, int index) {
        return pass.repairs.origin().isDuckDb()
                        && input instanceof Rel.Project project
                        && project.expressions().get(index) instanceof Expr.Literal literal
                        && literal.value() == null
                ? literal
                : Expr.Column.of(input.schema(), index);
    }

    /** All partitions are in one process, so moving rows between them changes nothing. */
    private Rel exchange(Host host) {
        Rel input = host.input();
        Node exchange = host.node;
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
