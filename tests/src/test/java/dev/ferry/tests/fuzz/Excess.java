package dev.ferry.tests.fuzz;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.ferry.plans.internal.DeepStack;
import io.substrait.proto.Expression;
import io.substrait.proto.Plan;
import io.substrait.proto.PlanRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelRoot;
import io.substrait.proto.SetRel;
import io.substrait.proto.Type;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Plans that outgrow a limit, written without Ferry, whose writer would refuse them. */
public enum Excess {
    BYTES(65 << 20, "64 MiB"),
    CONTROL_CHARACTERS(10 << 20, "Java heap"),
    TINY_MESSAGES(22_000_000, "Java heap"),
    LITERALS(1_000_000, "Java heap"),
    EMITTED_COLUMNS(5_000_000, "Java heap"),
    COLUMNS(100_001, "100000 columns"),
    WIDE_AND_DEEP(5000, "Java heap"),
    DEEP_RELATIONS(10_001, "20000 messages"),
    DEEP_EXPRESSIONS(10_001, "20000 messages"),
    DEEP_REFERENCES(5000, "deeper than the limit"),
    DEEP_TYPES(101, "nested deeper"),
    GROWING_TYPES(101, "nested deeper"),
    MANY_ROOTS(5000, "Java heap"),
    DOUBLING_UNIONS(60, "references spelled out"),
    DOUBLING_PRODUCTS(60, "100000 columns"),
    DOUBLING_SUBQUERIES(60, "expands to"),
    DOUBLING_SWITCHES(60, "expands to"),
    DOUBLING_LAMBDAS(60, "expands to"),
    DOUBLING_STRUCTS(60, "expands to"),
    DOUBLING_ALIASES(40, "expands to"),
    CYCLE(1000, "refers to itself");

    private static final Type NUMBER =
            Type.newBuilder().setI64(Type.I64.getDefaultInstance()).build();
    private static final Expression ONE = Expression.newBuilder()
            .setLiteral(Expression.Literal.newBuilder().setI64(1))
            .build();
    private static final Expression FIRST =
            field(root -> root.setRootReference(Expression.FieldReference.RootReference.getDefaultInstance()));
    private static final Rel TABLE = table(1, NUMBER);

    private final int past;
    private final String refusal;

    Excess(int past, String refusal) {
        this.past = past;
        this.refusal = refusal;
    }

    /** A size that is past the limit in a heap of 256 MiB. */
    public int past() {
        return past;
    }

    /** Words of the refusal. */
    public String refusal() {
        return refusal;
    }

    /** A plan that is only too large to run still opens. */
    public boolean isRefusedBy(String command) {
        return this != DOUBLING_UNIONS || !command.equals("explain");
    }

    public byte[] file(int size, boolean json) {
        if (this == TINY_MESSAGES) {
            return (json
                            ? "{\"extensionUrns\":[{}" + ",{}".repeat(size) + "],\"relations\":[{}]}"
                            : "B\0".repeat(size) + "\u001a\0")
                    .getBytes(StandardCharsets.UTF_8);
        }
        return DeepStack.call(() -> {
            Plan plan = plan(size).build();
            try {
                return json
                        ? JsonFormat.printer()
                                .omittingInsignificantWhitespace()
                                .print(plan)
                                .getBytes(StandardCharsets.UTF_8)
                        : plan.toByteArray();
            } catch (InvalidProtocolBufferException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private Plan.Builder plan(int size) {
        return switch (this) {
            case BYTES -> plan(text("a".repeat(size)));
            case CONTROL_CHARACTERS -> plan(text("\u0001".repeat(size)));
            case TINY_MESSAGES -> throw new IllegalStateException("too many to build");
            case LITERALS ->
                plan(Expression.newBuilder()
                        .setSingularOrList(Expression.SingularOrList.newBuilder()
                                .setValue(FIRST)
                                .addAllOptions(Collections.nCopies(size, ONE)))
                        .build());
            case EMITTED_COLUMNS -> plan(narrowed(project(TABLE, ONE, Collections.nCopies(size, 0))));
            case COLUMNS -> plan(narrowed(table(size, NUMBER)));
            case WIDE_AND_DEEP -> plan(narrowed(repeat(size, table(10_000, NUMBER), Excess::fetch)));
            case DEEP_RELATIONS -> plan(repeat(size, TABLE, Excess::fetch));
            case DEEP_EXPRESSIONS -> plan(repeat(size, FIRST, value -> cast(value, NUMBER)));
            case DEEP_REFERENCES -> levels(size, Excess::fetch);
            case DEEP_TYPES ->
                plan(table(
                        1,
                        repeat(
                                size,
                                NUMBER,
                                type -> Type.newBuilder()
                                        .setList(Type.List.newBuilder().setType(type))
                                        .build())));
            case GROWING_TYPES ->
                plan(narrowed(repeat(size, TABLE, input -> project(input, struct(FIRST), List.of(1)))));
            case MANY_ROOTS -> {
                Plan.Builder plan = levels(1000, Excess::fetch);
                yield plan.addAllRelations(Collections.nCopies(size, plan.getRelations(plan.getRelationsCount() - 1)));
            }
            case DOUBLING_UNIONS ->
                levels(
                        size,
                        below -> Rel.newBuilder()
                                .setSet(SetRel.newBuilder()
                                        .addInputs(below)
                                        .addInputs(below)
                                        .setOp(SetRel.SetOp.SET_OP_UNION_ALL))
                                .build());
            case DOUBLING_PRODUCTS ->
                levels(size, below -> {
                    Rel.Builder product = Rel.newBuilder();
                    product.getCrossBuilder().setLeft(below).setRight(below);
                    return product.build();
                });
            case DOUBLING_SUBQUERIES -> doublingSubqueries(size);
            case DOUBLING_SWITCHES ->
                plan(repeat(size, FIRST, value -> {
                    Expression.SwitchExpression.IfValue.Builder clause =
                            Expression.SwitchExpression.IfValue.newBuilder()
                                    .setIf(ONE.getLiteral())
                                    .setThen(ONE);
                    return Expression.newBuilder()
                            .setSwitchExpression(Expression.SwitchExpression.newBuilder()
                                    .setMatch(value)
                                    .addIfs(clause)
                                    .addIfs(clause))
                            .build();
                }));
            case DOUBLING_LAMBDAS -> plan(repeat(size, FIRST, Excess::usedTwice));
            case DOUBLING_STRUCTS ->
                plan(narrowed(repeat(size, TABLE, input -> project(input, struct(FIRST, FIRST), List.of(1)))));
            case DOUBLING_ALIASES -> doublingAliases(size);
            case CYCLE ->
                levels(size, Excess::fetch).setRelations(0, PlanRel.newBuilder().setRel(reference(size)));
        };
    }

    /** A subtree that reads an outer row is read anew at each use. */
    private static Plan.Builder doublingSubqueries(int size) {
        Expression outer = field(root -> root.setOuterReference(
                Expression.FieldReference.OuterReference.newBuilder().setStepsOut(1)));
        Plan.Builder plan = DOUBLING_UNIONS
                .plan(size)
                .setRelations(0, PlanRel.newBuilder().setRel(project(TABLE, outer, List.of(1))));
        Expression.Builder subquery = Expression.newBuilder();
        subquery.getSubqueryBuilder().getScalarBuilder().setInput(reference(size));
        return plan.setRelations(size + 1, plan(subquery.build()).getRelations(0));
    }

    private static Plan.Builder doublingAliases(int size) {
        Plan.Builder aliases = Plan.newBuilder();
        Type type = NUMBER;
        for (int anchor = 1; anchor <= size; anchor++) {
            aliases.addTypeAliasesBuilder()
                    .setTypeAliasAnchor(anchor)
                    .getTypeBuilder()
                    .getStructBuilder()
                    .addTypes(type)
                    .addTypes(type);
            Type.Builder alias = Type.newBuilder();
            alias.getAliasBuilder().setTypeAliasReference(anchor);
            type = alias.build();
        }
        Expression none = Expression.newBuilder()
                .setLiteral(Expression.Literal.newBuilder().setNull(type))
                .build();
        return plan(narrowed(project(TABLE, none, List.of(1)))).mergeFrom(aliases.build());
    }

    private static Expression usedTwice(Expression value) {
        Expression parameter = field(root -> root.setLambdaParameterReference(
                Expression.FieldReference.LambdaParameterReference.getDefaultInstance()));
        Expression.Builder call = Expression.newBuilder();
        call.getLambdaInvocationBuilder().getArgumentsBuilder().addFields(value);
        Expression.Lambda.Builder lambda = call.getLambdaInvocationBuilder().getLambdaBuilder();
        lambda.getParametersBuilder().addTypes(NUMBER);
        Expression.IfThen.Builder choice =
                lambda.getBodyBuilder().getIfThenBuilder().setElse(parameter);
        choice.addIfsBuilder()
                .setThen(parameter)
                .getIfBuilder()
                .getLiteralBuilder()
                .setBoolean(true);
        return call.build();
    }

    /** Subtrees, each made from a reference to the one before. */
    private static Plan.Builder levels(int count, UnaryOperator<Rel> level) {
        Plan.Builder plan = Plan.newBuilder().addRelations(PlanRel.newBuilder().setRel(TABLE));
        for (int i = 0; i < count; i++) {
            plan.addRelations(PlanRel.newBuilder().setRel(level.apply(reference(i))));
        }
        return plan.addRelations(plan(narrowed(reference(count))).getRelations(0));
    }

    private static Plan.Builder plan(Expression value) {
        return plan(project(TABLE, value, List.of(1)));
    }

    private static Plan.Builder plan(Rel relation) {
        Plan.Builder plan = Plan.newBuilder()
                .addRelations(PlanRel.newBuilder()
                        .setRoot(RelRoot.newBuilder().setInput(relation).addNames("value")));
        plan.getVersionBuilder().setMinorNumber(87);
        return plan;
    }

    /** One plain column, whatever the input has. */
    private static Rel narrowed(Rel input) {
        Rel.Builder groups = Rel.newBuilder();
        groups.getAggregateBuilder()
                .setInput(input)
                .addGroupingExpressions(ONE)
                .addGroupingsBuilder()
                .addExpressionReferences(0);
        return groups.build();
    }

    private static Rel table(int width, Type type) {
        Rel.Builder read = Rel.newBuilder();
        read.getReadBuilder().getVirtualTableBuilder();
        read.getReadBuilder()
                .getBaseSchemaBuilder()
                .addAllNames(Collections.nCopies(width, "c"))
                .getStructBuilder()
                .addAllTypes(Collections.nCopies(width, type));
        return read.build();
    }

    private static Rel project(Rel input, Expression value, List<Integer> emit) {
        Rel.Builder project = Rel.newBuilder();
        project.getProjectBuilder()
                .setInput(input)
                .addExpressions(value)
                .getCommonBuilder()
                .getEmitBuilder()
                .addAllOutputMapping(emit);
        return project.build();
    }

    private static Rel fetch(Rel input) {
        Rel.Builder fetch = Rel.newBuilder();
        fetch.getFetchBuilder().setInput(input).setCountExpr(ONE);
        return fetch.build();
    }

    private static Rel reference(int ordinal) {
        Rel.Builder reference = Rel.newBuilder();
        reference.getReferenceBuilder().setSubtreeOrdinal(ordinal);
        return reference.build();
    }

    private static Expression field(
            Function<Expression.FieldReference.Builder, Expression.FieldReference.Builder> root) {
        Expression.FieldReference.Builder reference = root.apply(Expression.FieldReference.newBuilder());
        reference.getDirectReferenceBuilder().getStructFieldBuilder();
        return Expression.newBuilder().setSelection(reference).build();
    }

    private static Expression text(String value) {
        return Expression.newBuilder()
                .setLiteral(Expression.Literal.newBuilder().setString(value))
                .build();
    }

    private static Expression cast(Expression value, Type type) {
        return Expression.newBuilder()
                .setCast(Expression.Cast.newBuilder().setInput(value).setType(type))
                .build();
    }

    private static Expression struct(Expression... fields) {
        Expression.Builder struct = Expression.newBuilder();
        struct.getNestedBuilder().getStructBuilder().addAllFields(List.of(fields));
        return struct.build();
    }

    private static <T> T repeat(int times, T start, UnaryOperator<T> step) {
        T value = start;
        for (int i = 0; i < times; i++) {
            value = step.apply(value);
        }
        return value;
    }
}
