package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Dialect;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The SQL of DuckDB 2.0, with its default settings and in any time zone. */
public sealed class DuckDbDialect implements Dialect permits MeteredDialect {
    public static final DuckDbDialect INSTANCE = new DuckDbDialect();

    DuckDbDialect() {}

    @Override
    public String identifier(String name) {
        return Quoting.identifier(name);
    }

    @Override
    public String text(String value) {
        return Quoting.text(value);
    }

    @Override
    public String type(Type type) {
        return SqlTypes.stored(type);
    }

    @Override
    public Sql imported(Sql value, Type type) {
        return NestedValues.imported(value, type);
    }

    @Override
    public Sql exported(Sql value, Type type) {
        return NestedValues.exported(value, type);
    }

    @Override
    public Sql literal(Expr.Literal literal) {
        return Literals.of(literal.value(), literal.type());
    }

    @Override
    public Sql compare(Sql left, String operator, Sql right, Type type) {
        return Comparisons.compare(left, operator, right, type, false);
    }

    @Override
    public Sql compare(CallSite call, String operator) {
        return Comparisons.compare(call.argument(0), operator, call.argument(1), call.type(0), call.isCondition());
    }

    @Override
    public Sql in(Sql value, List<Sql> options, Type type) {
        return Comparisons.in(value, options, type);
    }

    @Override
    public Sql cast(Sql value, Type from, Type to, boolean nullOnFailure) {
        return new Casting(nullOnFailure).cast(value, from, to);
    }

    @Override
    public Sql structField(Sql struct, Type type, int index) {
        return NestedValues.field(struct, type, index);
    }

    @Override
    public Sql listElement(Sql list, int offset) {
        return sql("list_extract($0, $1)", list, Sql.number(offset < 0 ? offset : offset + 1L));
    }

    @Override
    public Sql mapValue(Sql map, Sql key) {
        return sql("map_extract_value($0, $1)", map, key);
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
        return sql("CASE WHEN $0 < 0 THEN $1 ELSE $0 END", value, fail(message));
    }

    @Override
    public Sql listOf(CallSite aggregate, Sql value) {
        return aggregate.orderedAggregate("list", value);
    }

    @Override
    public Sql gather(Sql value) {
        return sql("list($0)", value);
    }

    @Override
    public Sql onlyValue(Sql gathered) {
        return sql(
                "CASE WHEN len($0) > 1 THEN $1 ELSE $0[1] END",
                gathered,
                fail("a scalar subquery gave more than one row"));
    }

    @Override
    public List<Sql> range(List<Sql> keyAndOffsets, List<Type> types) {
        return WindowRows.range(keyAndOffsets, types);
    }

    /** In a select list, unnests run side by side and pad with nulls. So one null in the first keeps an empty row. */
    @Override
    public Unnested unnest(List<Sql> lists, boolean outer, String alias) {
        List<Sql> elements = new ArrayList<>();
        for (Sql list : lists) {
            boolean pads = outer && elements.isEmpty();
            elements.add(sql(pads ? "unnest(CASE WHEN len($0) > 0 THEN $0 ELSE [NULL] END)" : "unnest($0)", list));
        }
        Sql longest = Sql.call(
                "greatest", lists.stream().map(list -> sql("len($0)", list)).toList());
        return new Unnested(null, elements, sql("unnest(range($0))", longest));
    }

    @Override
    public boolean joinsAsOf() {
        return true;
    }

    @Override
    public boolean recurses() {
        return true;
    }

    /** DuckDB moves no filter through a column that is volatile. */
    @Override
    public Optional<Sql> pinned(Sql condition) {
        return Optional.of(sql("CASE WHEN random() < 2 THEN $0 END", condition));
    }

    @Override
    public String materialized() {
        return "MATERIALIZED";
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
        return "DuckDB";
    }
}
