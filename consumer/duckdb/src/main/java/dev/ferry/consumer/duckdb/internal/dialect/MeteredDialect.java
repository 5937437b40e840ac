package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.FerryCalls;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** DuckDB's SQL, in which each expression that makes text or a list first asks whether there is room for it. */
public final class MeteredDialect extends DuckDbDialect {
    /** What DuckDB keeps for an item of a list, apart from its text. */
    static final int ITEM_BYTES = 16;

    private static final Sql ITEM = Sql.number(ITEM_BYTES);

    private final UnaryOperator<Sql> fits;

    /** @param fits given a value's bytes as a double, gives the condition that there is room for them */
    public MeteredDialect(UnaryOperator<Sql> fits) {
        this.fits = fits;
    }

    @Override
    public Optional<FunctionRow> function(FunctionId id) {
        return super.function(id)
                .map(row -> Growth.mayCopy(id)
                        ? new FunctionRow(call -> metered(call, row), row.options(), row.limits())
                        : row);
    }

    @Override
    public Sql nested(List<Sql> parts, Type type) {
        if (parts.isEmpty() || !type.children().stream().anyMatch(Growth::varies)) {
            return super.nested(parts, type);
        }
        // A list's one type, a map's two and a struct's fields all come in turn.
        List<Type> types = IntStream.range(0, parts.size())
                .mapToObj(i -> type.child(i % type.children().size()))
                .toList();
        return checked(
                parts, types, "a nested value", bound -> total(bound, types), bound -> super.nested(bound, type));
    }

    private Sql metered(CallSite call, FunctionRow row) {
        if (call.arguments().isEmpty() || !Growth.copies(call.name(), call.result())) {
            return row.sql().apply(call);
        }
        List<Type> types =
                IntStream.range(0, call.arguments().size()).mapToObj(call::type).toList();
        return checked(
                call.arguments(),
                types,
                call.name(),
                bound -> resultBytes(call.withArguments(bound), total(bound, types)),
                bound -> row.sql().apply(call.withArguments(bound)));
    }

    /** The check stands in an operand. Around the result, it would not keep DuckDB from computing a constant early. */
    private Sql checked(
            List<Sql> operands,
            List<Type> types,
            String what,
            Function<List<Sql>, Sql> bytes,
            Function<List<Sql>, Sql> result) {
        // A lambda is always last, and cannot be bound to a variable.
        int values = types.get(types.size() - 1).is(Kind.FUNCTION) ? types.size() - 1 : types.size();
        return Snippets.let(operands.subList(0, values), named -> {
            List<Sql> bound = new ArrayList<>(named);
            bound.addAll(operands.subList(values, operands.size()));
            bound.set(
                    0,
                    sql(
                            "CASE WHEN $0 THEN $1 ELSE $2 END",
                            fits.apply(sql("coalesce(CAST($0 AS DOUBLE), 0)", bytes.apply(bound))),
                            bound.get(0),
                            Snippets.fail("out of memory: the result of " + what
                                    + " would be too large for the memory limit; raise --memory-limit")));
            return result.apply(bound);
        });
    }

    /** About the most that the call takes. */
    private static Sql resultBytes(CallSite call, Sql operandBytes) {
        return switch (call.name()) {
            case "repeat" -> sql("CAST(strlen($0) AS DOUBLE) * $1", call);
            case "lpad", "rpad", "center" ->
                sql("strlen($0) + CAST($1 AS DOUBLE) * strlen($2) / greatest(length($2), 1)", call);
            case "replace" ->
                call.chooses(TextFunctionRows.CASE_SENSITIVITY, "CASE_SENSITIVE")
                        ? sql(
                                "strlen($0) + (strlen($0) - strlen(replace($0, $1, ''))) / greatest(strlen($1), 1) * strlen($2)",
                                call)
                        : sql("strlen($0) * (1 + strlen($2) / greatest(length($1), 1))", call);
            // At worst, each character is a match.
            case "regexp_replace" -> sql("(strlen($0) + 1) * CAST(strlen($2) + 1 AS DOUBLE)", call);
            // A chain of || keeps each of its steps.
            case "concat" ->
                times(
                        operandBytes,
                        call.chooses("null_handling", "ACCEPT_NULLS")
                                ? call.arguments().size() / 2
                                : 1);
            case "concat_ws" ->
                sql(
                        "$0 + $1",
                        operandBytes,
                        times(sql("strlen($0)", call), call.arguments().size()));
            case "join" -> sql("$0 + $1", operandBytes, sql("len($0) * strlen($1)", call));
            // Hex is written twice, the second time in lower case.
            case "encode" -> sql(FerryCalls.isHex(call) ? "$0 * 4" : "$0 * 4 / 3", operandBytes);
            case "sequence" -> times(sql("(CAST($1 AS DOUBLE) - $0) / nullif($2, 0)", call), ITEM_BYTES);
            case "transform" ->
                sql(
                        "list_sum($0)",
                        Snippets.each(
                                "list_transform",
                                call.argument(0),
                                item -> bytes(
                                        Sql.call("invoke", call.argument(1), item),
                                        call.result().child(0))));
            case "string_split" -> times(operandBytes, ITEM_BYTES);
            default -> call.name().startsWith("regexp_") ? times(operandBytes, ITEM_BYTES) : operandBytes;
        };
    }

    private static Sql times(Sql bytes, int factor) {
        return factor <= 1 ? bytes : sql("$0 * $1", bytes, Sql.number(factor));
    }

    private static Sql total(List<Sql> values, List<Type> types) {
        List<Sql> sizes = IntStream.range(0, values.size())
                .mapToObj(i -> bytes(values.get(i), types.get(i)))
                .toList();
        return sql("list_sum([$0])", Sql.list(sizes));
    }

    /** Null for a null. */
    private static Sql bytes(Sql value, Type type) {
        if (type.kind().isText()) {
            return sql("strlen($0)", value);
        }
        return switch (type.kind()) {
            case BINARY, FIXED_BINARY -> sql("octet_length($0)", value);
            // DuckDB is slow to plan lambdas within lambdas.
            case LIST ->
                type.child(0).is(Kind.LIST)
                        ? bytes(sql("flatten($0)", value), type.child(0))
                        : sql(
                                "list_sum($0)",
                                Snippets.each(
                                        "list_transform",
                                        value,
                                        item -> sql("$0 + coalesce($1, 0)", ITEM, bytes(item, type.child(0)))));
            case MAP -> bytes(sql("map_entries($0)", value), Type.list(Type.struct(type.children())));
            case STRUCT ->
                type.children().isEmpty()
                        ? ITEM
                        : Snippets.let(
                                value,
                                struct -> total(
                                        IntStream.rangeClosed(1, type.children().size())
                                                .mapToObj(i -> sql("struct_extract_at($0, $1)", struct, Sql.number(i)))
                                                .toList(),
                                        type.children()));
            default -> Sql.number(0);
        };
    }
}
