package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.whole;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Dialect;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The SQL of Spark 4, under {@link #SETTINGS}. A plan passes through {@link Rewrites} first. */
public final class SparkDialect implements Dialect {
    public static final SparkDialect INSTANCE = new SparkDialect();

    /** The settings that the meaning of the SQL depends on. */
    public static final Map<String, String> SETTINGS = Collections.unmodifiableMap(new TreeMap<>(Map.of(
            "spark.sql.ansi.enabled", "true",
            "spark.sql.session.timeZone", "UTC",
            "spark.sql.caseSensitive", "true",
            "spark.sql.variable.substitute", "false",
            "spark.sql.parser.escapedStringLiterals", "false",
            "spark.sql.decimalOperations.allowPrecisionLoss", "true",
            "spark.sql.mapKeyDedupPolicy", "EXCEPTION",
            "spark.sql.subexpressionElimination.skipForShortcutExpr", "true",
            // Each window over another takes one more.
            "spark.sql.analyzer.maxIterations", "10000",
            "spark.sql.analyzer.allowSubqueryExpressionsInLambdasOrHigherOrderFunctions", "true")));

    private SparkDialect() {}

    @Override
    public String identifier(String name) {
        return Literals.identifier(name);
    }

    @Override
    public String text(String value) {
        return Literals.text(value);
    }

    @Override
    public String type(Type type) {
        return SqlTypes.of(type);
    }

    @Override
    public Sql imported(Sql value, Type type) {
        return value;
    }

    @Override
    public Sql exported(Sql value, Type type) {
        return type.contains(part -> part.is(Kind.STRUCT)) ? Snippets.cast(value, SqlTypes.named(type)) : value;
    }

    @Override
    public Sql literal(Expr.Literal literal) {
        return Literals.of(literal.value(), literal.type());
    }

    @Override
    public Sql compare(Sql left, String operator, Sql right, Type type) {
        return operator.matches("[<>]=?")
                ? Sql.compare(sortKey(left, type), operator, sortKey(right, type))
                : Sql.compare(left, operator, right);
    }

    /** Spark hashes a long list, where the two zeros of a float differ. Adding zero leaves only one. */
    @Override
    public Sql in(Sql value, List<Sql> options, Type type) {
        UnaryOperator<Sql> plain = item -> type.kind().isFloat() ? sql("$0 + 0F", item) : item;
        return Sql.compare(
                plain.apply(value),
                "IN",
                Sql.call("", options.stream().map(plain).toList()));
    }

    @Override
    public Sql sortKey(Sql value, Type type) {
        return NestedValues.comparable(value, type);
    }

    @Override
    public Sql cast(Sql value, Type from, Type to, boolean nullOnFailure) {
        return new Casting(nullOnFailure).cast(value, from, to);
    }

    @Override
    public Sql structField(Sql struct, Type type, int index) {
        return NestedValues.field(struct, index);
    }

    @Override
    public Sql listElement(Sql list, int offset) {
        // No list is so long, and Spark's arithmetic on the least int would overflow.
        return sql(
                offset < 0 ? "try_element_at($0, $1)" : "get($0, $1)",
                list,
                Sql.number(Math.max(offset, -Integer.MAX_VALUE)));
    }

    @Override
    public Sql mapValue(Sql map, Sql key) {
        return sql("try_element_at($0, $1)", map, key);
    }

    @Override
    public Sql nested(List<Sql> parts, Type type) {
        return NestedValues.build(parts, type);
    }

    @Override
    public Sql lambda(List<Sql> parameters, Sql body) {
        return Snippets.lambda(parameters, body);
    }

    @Override
    public Sql failure(String message) {
        return fail(message);
    }

    @Override
    public Sql notNegative(Sql value, String message) {
        return Snippets.atLeast(value, 0, message);
    }

    /** A list of Spark's drops nulls, so each value is wrapped. */
    @Override
    public Sql listOf(CallSite aggregate, Sql value) {
        return AggregateRows.sorted(aggregate, value);
    }

    @Override
    public Sql gather(Sql value) {
        return sql("collect_list(array($0))", value).with(Sql.Trait.AGGREGATE);
    }

    @Override
    public Sql onlyValue(Sql gathered) {
        return sql(
                "CASE WHEN size($0) > 1 THEN $1 ELSE get($0, 0)[0] END",
                gathered,
                fail("a scalar subquery gave more than one row"));
    }

    @Override
    public List<Sql> range(List<Sql> keyAndOffsets, List<Type> types) {
        return WindowRows.range(keyAndOffsets, types);
    }

    @Override
    public Unnested unnest(List<Sql> lists, boolean outer, String alias) {
        // One null list would make the zipped one null.
        Sql zipped = lists.size() == 1
                ? lists.get(0)
                : Sql.call(
                        "arrays_zip",
                        lists.stream()
                                .map(list -> sql("coalesce($0, array())", list))
                                .toList());
        return new Unnested(
                sql(
                        "LATERAL VIEW " + (outer ? "OUTER " : "") + "posexplode($0) $1 AS place, item",
                        zipped,
                        Sql.atom(alias)),
                IntStream.range(0, lists.size())
                        .mapToObj(i -> Sql.atom(alias + ".item" + (lists.size() == 1 ? "" : ".`" + i + "`")))
                        .toList(),
                Sql.atom("CAST(" + alias + ".place AS BIGINT)"));
    }

    /** Its own recursion cannot be distinct, and takes no aggregate, window or second use of the previous round. */
    @Override
    public boolean recurses() {
        return false;
    }

    @Override
    public String materialized() {
        return "";
    }

    @Override
    public String oneGroup() {
        return "GROUP BY GROUPING SETS (())";
    }

    @Override
    public Sql anyOrder() {
        return Sql.atom("ORDER BY TRUE");
    }

    /** Spark counts a partition's rows in an int, and adds the offset to that. */
    @Override
    public Sql rowOffset(Sql offset) {
        return Sql.number(Math.min(Objects.requireNonNull(whole(offset)), Integer.MAX_VALUE / 2));
    }

    @Override
    public boolean limits(@Nullable Long offset, @Nullable Long count) {
        return offset != null && count != null && offset + count < Integer.MAX_VALUE - 1;
    }

    @Override
    public @Nullable FunctionRow ownRow(String family, String name) {
        return switch (family) {
            case "logic" -> LogicRows.row(name);
            case "arithmetic" -> ArithmeticRows.row(name);
            case "float" -> FloatRows.row(name);
            case "logarithm" -> FloatRows.logarithm(name);
            case "decimal" -> DecimalRows.row(name);
            case "rounding" -> RoundingRows.row(name);
            case "aggregate" -> AggregateRows.row(name);
            case "window" -> WindowRows.row(name);
            case "text" -> TextFunctionRows.row(name);
            case "regex" -> RegexRows.row(name);
            case "datetime" -> DateTimeRows.row(name);
            case "list" -> ListRows.row(name);
            case "ferry" -> FerryRows.row(name);
            default -> null;
        };
    }

    @Override
    public String toString() {
        return "Spark";
    }
}
