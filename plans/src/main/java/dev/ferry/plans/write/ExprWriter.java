package dev.ferry.plans.write;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the expressions of one relation. */
final class ExprWriter implements Expr.Visitor<MessageWriter> {
    private final Writing writing;
    private final Function<Rel, MessageWriter> relations;
    private final Scope scope;
    private final CallWriter calls;
    private final Deque<Expr.Lambda> lambdas = new ArrayDeque<>();

    ExprWriter(Writing writing, Function<Rel, MessageWriter> relations, Scope scope) {
        this.writing = writing;
        this.relations = relations;
        this.scope = scope;
        this.calls = new CallWriter(writing, this);
    }

    /** A field reference that still lacks its root. */
    static MessageWriter field(int index) {
        return MessageWriter.of("direct_reference", MessageWriter.of("struct_field", MessageWriter.of("field", index)));
    }

    MessageWriter write(Expr expr) {
        return expr.accept(this);
    }

    List<MessageWriter> write(List<Expr> exprs) {
        return exprs.stream().map(this::write).toList();
    }

    /** The value with exactly the nullability of the place that it stands in, which strict readers check. */
    MessageWriter writeAs(Expr expr, Type type) {
        if (expr instanceof Expr.Literal literal && Values.fits(literal.value(), type)) {
            return literal(new Expr.Literal(literal.value(), type));
        }
        return write(type.nullable() && !expr.type().nullable() ? new Expr.Cast(expr, type, false) : expr);
    }

    MessageWriter measure(Measure measure) {
        return calls.measure(measure);
    }

    List<MessageWriter> sorts(List<SortKey> keys) {
        return keys.stream()
                .map(key -> MessageWriter.of("expr", write(key.expr()))
                        .set(
                                "direction",
                                "SORT_DIRECTION_" + (key.descending() ? "DESC" : "ASC") + "_NULLS_"
                                        + (key.nullsFirst() ? "FIRST" : "LAST")))
                .toList();
    }

    @Override
    public MessageWriter literal(Expr.Literal literal) {
        if (LiteralWriter.needsCast(literal.value(), literal.type())) {
            Expr varying = new Expr.Literal(literal.value(), LiteralWriter.withVarchar(literal.type()));
            return cast(new Expr.Cast(varying, literal.type(), false));
        }
        MessageWriter written = MessageWriter.of("literal", writing.literals().literal(literal));
        // substrait-java 0.89.1 takes the type of a precision_time literal to be a timestamp.
        boolean mistyped = writing.dialect().portable()
                && literal.value() != null
                && literal.type()
                        .contains(
                                type -> type.is(Kind.TIME) && !writing.dialect().spellsOld(type));
        return mistyped ? cast(written, literal.type(), false) : written;
    }

    @Override
    public MessageWriter column(Expr.Column column) {
        return select(column, null);
    }

    @Override
    public MessageWriter outerColumn(Expr.OuterColumn column) {
        return MessageWriter.of("selection", writing.outerRows().reference(column));
    }

    @Override
    public MessageWriter structField(Expr.StructField field) {
        return select(field, null);
    }

    @Override
    public MessageWriter listElement(Expr.ListElement element) {
        return select(element, null);
    }

    @Override
    public MessageWriter mapValue(Expr.MapValue value) {
        return select(value, null);
    }

    /** One reference for a path into a value. {@code inner} holds the segments that follow the expression. */
    private MessageWriter select(Expr expr, @Nullable MessageWriter inner) {
        if (expr instanceof Expr.StructField field) {
            return select(field.struct(), segment("struct_field", "field", field.index(), inner));
        }
        if (expr instanceof Expr.ListElement element) {
            return select(element.list(), segment("list_element", "offset", element.offset(), inner));
        }
        if (expr instanceof Expr.MapValue value) {
            return select(
                    value.map(),
                    segment("map_key", "map_key", writing.literals().literal(value.key()), inner));
        }
        MessageWriter reference = expr instanceof Expr.Column column
                ? MessageWriter.of("root_reference", new MessageWriter())
                        .set("direct_reference", segment("struct_field", "field", column.index(), inner))
                : MessageWriter.of("expression", write(expr)).set("direct_reference", Objects.requireNonNull(inner));
        return MessageWriter.of("selection", reference);
    }

    private static MessageWriter segment(String kind, String field, Object value, @Nullable MessageWriter inner) {
        MessageWriter step = MessageWriter.of(field, value);
        return MessageWriter.of(kind, inner == null ? step : step.set("child", inner));
    }

    @Override
    public MessageWriter call(Expr.Call call) {
        return calls.scalar(call);
    }

    @Override
    public MessageWriter window(Expr.Window window) {
        return calls.window(window);
    }

    @Override
    public MessageWriter ifThen(Expr.IfThen ifThen) {
        List<MessageWriter> clauses = ifThen.clauses().stream()
                .map(clause -> MessageWriter.of("if", write(clause.condition())).set("then", write(clause.result())))
                .toList();
        return MessageWriter.of("if_then", MessageWriter.of("ifs", clauses).set("else", write(ifThen.otherwise())));
    }

    @Override
    public MessageWriter inList(Expr.InList inList) {
        // Strict readers want one type, nullability included.
        Type type = inList.value().type().withNullable(inList.type().nullable());
        List<MessageWriter> options =
                inList.options().stream().map(option -> writeAs(option, type)).toList();
        return MessageWriter.of(
                "singular_or_list",
                MessageWriter.of("value", writeAs(inList.value(), type)).set("options", options));
    }

    @Override
    public MessageWriter cast(Expr.Cast cast) {
        TargetForms dialect = writing.dialect();
        if (dialect.consumer().isPresent()) {
            // Its rewrites have chosen the casts, and one to the same type may be there for the consumer's sake.
            return cast(write(cast.input()), dialect.stated(cast.type()), cast.nullOnFailure());
        }
        Optional<Expr.Call> rounded =
                Casts.roundedInput(cast).filter(round -> round.type().kind().isFloat() || dialect.has(69));
        MessageWriter input = write(rounded.isPresent() ? rounded.get() : cast.input());
        return cast.type().equals(cast.input().type()) ? input : cast(input, cast.type(), cast.nullOnFailure());
    }

    private MessageWriter cast(MessageWriter input, Type type, boolean nullOnFailure) {
        String onFailure = nullOnFailure ? "FAILURE_BEHAVIOR_RETURN_NULL" : "FAILURE_BEHAVIOR_THROW_EXCEPTION";
        return MessageWriter.of(
                "cast",
                MessageWriter.of("type", writing.types().type(type))
                        .set("input", input)
                        .set("failure_behavior", onFailure));
    }

    @Override
    public MessageWriter subquery(Expr.Subquery subquery) {
        boolean evens =
                subquery.form() == Expr.Subquery.Form.IN && !writing.dialect().has(TargetForms.PAST_VALIDATOR);
        List<Type> types = IntStream.range(0, subquery.operands().size())
                .mapToObj(i -> subquery.operands()
                        .get(i)
                        .type()
                        .withNullable(subquery.operands().get(i).type().nullable()
                                || (evens
                                        && subquery.relation().schema().type(i).nullable())))
                .toList();
        List<MessageWriter> operands = IntStream.range(0, types.size())
                .mapToObj(i -> writeAs(subquery.operands().get(i), types.get(i)))
                .toList();
        Rel rows = evens ? writing.dialect().asNullableAs(subquery.relation(), types) : subquery.relation();
        MessageWriter relation =
                writing.outerRows().within(subquery.correlation(), scope, false, () -> relations.apply(rows));
        MessageWriter form =
                switch (subquery.form()) {
                    case SCALAR -> MessageWriter.of("scalar", MessageWriter.of("input", relation));
                    case EXISTS, UNIQUE ->
                        MessageWriter.of(
                                "set_predicate",
                                MessageWriter.of("predicate_op", "PREDICATE_OP_" + subquery.form())
                                        .set("tuples", relation));
                    case IN ->
                        MessageWriter.of(
                                "in_predicate",
                                MessageWriter.of("needles", operands).set("haystack", relation));
                    case ANY, ALL ->
                        MessageWriter.of(
                                "set_comparison",
                                MessageWriter.of("reduction_op", "REDUCTION_OP_" + subquery.form())
                                        .set("comparison_op", "COMPARISON_OP_" + subquery.comparison())
                                        .set("left", only(operands))
                                        .set("right", relation));
                };
        return MessageWriter.of("subquery", form);
    }

    private static MessageWriter only(List<MessageWriter> operands) {
        if (operands.size() != 1) {
            throw FerryException.unsupported("ANY and ALL compare one value, not " + operands.size());
        }
        return operands.get(0);
    }

    @Override
    public MessageWriter nested(Expr.Nested nested) {
        Type type = nested.type();
        List<MessageWriter> parts = IntStream.range(0, nested.parts().size())
                .mapToObj(i -> writeAs(
                        nested.parts().get(i), type.child(i % type.children().size())))
                .toList();
        MessageWriter body =
                switch (type.kind()) {
                    case STRUCT -> MessageWriter.of("fields", parts);
                    case LIST -> MessageWriter.of("values", parts);
                    default ->
                        MessageWriter.of(
                                "key_values",
                                IntStream.range(0, parts.size() / 2)
                                        .mapToObj(i -> MessageWriter.of("key", parts.get(2 * i))
                                                .set("value", parts.get(2 * i + 1)))
                                        .toList());
                };
        return MessageWriter.of(
                "nested", MessageWriter.of(type.kind().specName(), body).set("nullable", type.nullable()));
    }

    @Override
    public MessageWriter lambda(Expr.Lambda lambda) {
        writing.dialect().need(79, "a lambda");
        lambdas.push(lambda);
        MessageWriter body = write(lambda.body());
        lambdas.pop();
        return MessageWriter.of(
                "lambda",
                MessageWriter.of("parameters", writing.types().row(Expr.types(lambda.parameters())))
                        .set("body", body));
    }

    @Override
    public MessageWriter variable(Expr.Variable variable) {
        int steps = 0;
        for (Expr.Lambda lambda : lambdas) {
            int index =
                    lambda.parameters().stream().map(Expr.Variable::id).toList().indexOf(variable.id());
            if (index >= 0) {
                return MessageWriter.of(
                        "selection",
                        field(index).set("lambda_parameter_reference", MessageWriter.of("steps_out", steps)));
            }
            steps++;
        }
        throw FerryException.unsupported("a lambda's parameter is used outside the lambda, or in a subquery inside it");
    }

    @Override
    public MessageWriter parameter(Expr.Parameter parameter) {
        writing.dialect().need(67, "a parameter");
        return MessageWriter.of(
                "dynamic_parameter",
                MessageWriter.of("type", writing.types().type(parameter.type()))
                        .set("parameter_reference", parameter.anchor()));
    }

    @Override
    public MessageWriter context(Expr.Context context) {
        writing.dialect().need(87, "the current date, time or time zone");
        Type type = context.type();
        MessageWriter body = writing.types().body(type);
        MessageWriter variable =
                switch (type.kind()) {
                    case DATE -> MessageWriter.of("current_date", body);
                    case STRING -> MessageWriter.of("current_timezone", body);
                    default -> MessageWriter.of("current_timestamp", body.set("precision", type.precision()));
                };
        return MessageWriter.of("execution_context_variable", variable);
    }
}
