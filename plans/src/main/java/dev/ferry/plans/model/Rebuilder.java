package dev.ferry.plans.model;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes one node again from other parts. It goes no deeper by itself, and a relation keeps its output columns. */
public final class Rebuilder {
    private final UnaryOperator<Rel> newRelation;
    private final UnaryOperator<Expr> newExpr;
    private final Relations relations = new Relations();
    private final Expressions expressions = new Expressions();

    /** The functions give what stands in place of an input or a subquery's relation, and of an expression. */
    public Rebuilder(UnaryOperator<Rel> newRelation, UnaryOperator<Expr> newExpr) {
        this.newRelation = newRelation;
        this.newExpr = newExpr;
    }

    /** The expression with each node replaced from the leaves up. It does not enter a subquery's relation. */
    public static Expr replacing(Expr expr, UnaryOperator<Expr> replace) {
        return replace.apply(withOperands(expr, operand -> replacing(operand, replace)));
    }

    /** The expression with other operands. It stays the same object if they do. */
    @SuppressWarnings("ReferenceEquality")
    public static Expr withOperands(Expr expr, UnaryOperator<Expr> newOperand) {
        if (expr.children().isEmpty()) {
            return expr;
        }
        boolean[] changed = {false};
        Expr rebuilt = new Rebuilder(relation -> relation, operand -> {
                    Expr other = newOperand.apply(operand);
                    changed[0] |= other != operand;
                    return other;
                })
                .rebuild(expr);
        return changed[0] ? rebuilt : expr;
    }

    public Rel rebuild(Rel relation) {
        return relation.accept(relations);
    }

    public Expr rebuild(Expr expr) {
        return expr.accept(expressions);
    }

    private Rel rewrite(Rel relation) {
        return newRelation.apply(relation);
    }

    private Expr rewrite(Expr expr) {
        return newExpr.apply(expr);
    }

    private List<Expr> all(List<Expr> exprs) {
        return exprs.stream().map(this::rewrite).toList();
    }

    private @Nullable Expr optional(@Nullable Expr expr) {
        return expr == null ? null : rewrite(expr);
    }

    private List<SortKey> keys(List<SortKey> keys) {
        return keys.stream().map(key -> key.withExpr(rewrite(key.expr()))).toList();
    }

    private Expr.Call arguments(Expr.Call call) {
        return call.withArguments(all(call.arguments()));
    }

    private final class Relations implements Rel.Visitor<Rel> {
        @Override
        public Rel read(Rel.Read read) {
            return read;
        }

        @Override
        public Rel virtualTable(Rel.VirtualTable table) {
            return new Rel.VirtualTable(
                    table.rows().stream().map(Rebuilder.this::all).toList(), table.schema());
        }

        @Override
        public Rel filter(Rel.Filter filter) {
            return new Rel.Filter(rewrite(filter.input()), rewrite(filter.condition()));
        }

        @Override
        public Rel project(Rel.Project project) {
            Rel input = rewrite(project.input());
            return project.isAppending()
                            && Objects.equals(input.schema(), project.input().schema())
                    ? Rel.Project.appending(input, all(project.computed()))
                    : new Rel.Project(input, all(project.expressions()), project.schema());
        }

        @Override
        public Rel join(Rel.Join join) {
            return new Rel.Join(
                    rewrite(join.left()),
                    rewrite(join.right()),
                    join.type(),
                    rewrite(join.condition()),
                    join.lateral(),
                    join.schema());
        }

        @Override
        public Rel aggregate(Rel.Aggregate aggregate) {
            List<Measure> measures = aggregate.measures().stream()
                    .map(measure -> new Measure(
                            arguments(measure.call()),
                            measure.distinct(),
                            keys(measure.order()),
                            optional(measure.filter())))
                    .toList();
            return new Rel.Aggregate(
                    rewrite(aggregate.input()),
                    all(aggregate.keys()),
                    aggregate.groupingSets(),
                    measures,
                    aggregate.schema());
        }

        @Override
        public Rel sort(Rel.Sort sort) {
            return new Rel.Sort(rewrite(sort.input()), keys(sort.keys()));
        }

        @Override
        public Rel fetch(Rel.Fetch fetch) {
            Rel input = rewrite(fetch.input());
            UnaryOperator<Rel> limited =
                    rows -> new Rel.Fetch(rows, rewrite(fetch.offset()), rewrite(fetch.count()), fetch.withTies());
            // Ties need the sort directly below, so a projection that has come between them goes above.
            return fetch.withTies() && input instanceof Rel.Project project
                    ? new Rel.Project(limited.apply(project.input()), project.expressions(), project.schema())
                    : limited.apply(input);
        }

        @Override
        public Rel setOp(Rel.SetOp setOp) {
            return new Rel.SetOp(
                    setOp.operation(),
                    setOp.inputs().stream().map(Rebuilder.this::rewrite).toList(),
                    setOp.schema());
        }

        @Override
        public Rel shared(Rel.Shared shared) {
            return new Rel.Shared(rewrite(shared.input()));
        }

        @Override
        public Rel range(Rel.Range range) {
            return new Rel.Range(rewrite(range.count()));
        }

        @Override
        public Rel transform(Rel.Transform transform) {
            return new Rel.Transform(
                    rewrite(transform.input()),
                    transform.name(),
                    transform.inputSchema(),
                    transform.partition(),
                    keys(transform.order()),
                    transform.schema());
        }

        @Override
        public Rel unnest(Rel.Unnest unnest) {
            return new Rel.Unnest(
                    rewrite(unnest.input()), all(unnest.lists()), unnest.outer(), unnest.position(), unnest.schema());
        }

        @Override
        public Rel recursive(Rel.Recursive recursive) {
            return new Rel.Recursive(
                    rewrite(recursive.seed()),
                    rewrite(recursive.step()),
                    recursive.correlation(),
                    recursive.distinct(),
                    recursive.schema());
        }

        @Override
        public Rel previous(Rel.Previous previous) {
            return previous;
        }

        @Override
        public Rel change(Rel.Change change) {
            if (change instanceof Rel.Write write) {
                return new Rel.Write(
                        write.table(),
                        write.schema(),
                        write.operation(),
                        write.ifExists(),
                        write.returnsRows(),
                        rewrite(write.input()));
            }
            if (change instanceof Rel.Sink sink) {
                return new Rel.Sink(
                        sink.uri(), sink.format(), sink.partitioning(), sink.schema(), rewrite(sink.input()));
            }
            if (change instanceof Rel.Update update) {
                List<Rel.Update.Assignment> assignments = update.assignments().stream()
                        .map(assignment -> new Rel.Update.Assignment(assignment.column(), rewrite(assignment.value())))
                        .toList();
                return new Rel.Update(update.table(), update.tableSchema(), rewrite(update.condition()), assignments);
            }
            Rel.Ddl ddl = (Rel.Ddl) change;
            Rel definition = ddl.definition();
            return new Rel.Ddl(
                    ddl.table(),
                    ddl.view(),
                    ddl.action(),
                    ddl.tableSchema(),
                    ddl.defaults(),
                    definition == null ? null : rewrite(definition));
        }
    }

    private final class Expressions implements Expr.Visitor<Expr> {
        @Override
        public Expr literal(Expr.Literal literal) {
            return literal;
        }

        @Override
        public Expr column(Expr.Column column) {
            return column;
        }

        @Override
        public Expr outerColumn(Expr.OuterColumn column) {
            return column;
        }

        @Override
        public Expr structField(Expr.StructField field) {
            return new Expr.StructField(rewrite(field.struct()), field.index());
        }

        @Override
        public Expr listElement(Expr.ListElement element) {
            return new Expr.ListElement(rewrite(element.list()), element.offset());
        }

        @Override
        public Expr mapValue(Expr.MapValue value) {
            return new Expr.MapValue(rewrite(value.map()), value.key());
        }

        @Override
        public Expr call(Expr.Call call) {
            return arguments(call);
        }

        @Override
        public Expr window(Expr.Window window) {
            WindowFrame frame = window.frame();
            return new Expr.Window(
                    arguments(window.call()),
                    window.distinct(),
                    all(window.partition()),
                    keys(window.order()),
                    new WindowFrame(frame.unit(), bound(frame.lower()), bound(frame.upper())));
        }

        private WindowFrame.Bound bound(WindowFrame.Bound bound) {
            return new WindowFrame.Bound(bound.side(), optional(bound.offset()));
        }

        @Override
        public Expr ifThen(Expr.IfThen ifThen) {
            List<Expr.IfThen.Clause> clauses = ifThen.clauses().stream()
                    .map(clause -> new Expr.IfThen.Clause(rewrite(clause.condition()), rewrite(clause.result())))
                    .toList();
            return new Expr.IfThen(clauses, rewrite(ifThen.otherwise()), ifThen.type());
        }

        @Override
        public Expr inList(Expr.InList inList) {
            return new Expr.InList(rewrite(inList.value()), all(inList.options()), inList.type());
        }

        @Override
        public Expr cast(Expr.Cast cast) {
            return new Expr.Cast(rewrite(cast.input()), cast.type(), cast.nullOnFailure());
        }

        @Override
        public Expr subquery(Expr.Subquery subquery) {
            return new Expr.Subquery(
                    subquery.form(),
                    all(subquery.operands()),
                    subquery.comparison(),
                    rewrite(subquery.relation()),
                    subquery.correlation());
        }

        @Override
        public Expr nested(Expr.Nested nested) {
            return new Expr.Nested(all(nested.parts()), nested.type());
        }

        @Override
        public Expr lambda(Expr.Lambda lambda) {
            return new Expr.Lambda(lambda.parameters(), rewrite(lambda.body()));
        }

        @Override
        public Expr variable(Expr.Variable variable) {
            return variable;
        }

        @Override
        public Expr parameter(Expr.Parameter parameter) {
            return parameter;
        }

        @Override
        public Expr context(Expr.Context context) {
            return context;
        }
    }
}
