package dev.ferry.consumer.spark.internal.dialect;

import static dev.ferry.consumer.spark.internal.dialect.Snippets.each;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.let;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.strict;
import static dev.ferry.consumer.spark.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Builds structs, lists and maps, and takes them apart. */
final class NestedValues {
    private NestedValues() {}

    static Sql build(List<Sql> parts, Type type) {
        if (!type.is(Kind.STRUCT)) {
            Sql built = Sql.call(type.is(Kind.LIST) ? "array" : "map", parts);
            return parts.isEmpty() ? Snippets.cast(built, type) : built;
        }
        List<Sql> fields = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            fields.add(textOf(SqlTypes.field(i)));
            fields.add(parts.get(i));
        }
        return Sql.call("named_struct", fields);
    }

    static Sql field(Sql struct, int index) {
        return sql("$0." + SqlTypes.field(index), struct);
    }

    /**
     * A value of the type, made of the parts of another of the same kind.
     *
     * @param position for each of the type's children, where the value has it
     * @param part converts the part for a child
     */
    static Sql map(Sql value, Type type, IntUnaryOperator position, BiFunction<Sql, Integer, Sql> part) {
        return switch (type.kind()) {
            case LIST -> each("transform", value, item -> part.apply(item, 0));
            case MAP ->
                Sql.call(
                        "map_from_entries",
                        each(
                                "transform",
                                Sql.call("map_entries", value),
                                entry -> Sql.call(
                                        "struct",
                                        part.apply(sql("$0.key", entry), 0),
                                        part.apply(sql("$0.value", entry), 1))));
            default ->
                let(
                        value,
                        struct -> strict(
                                List.of(struct),
                                build(
                                        IntStream.range(0, type.children().size())
                                                .mapToObj(i -> part.apply(field(struct, position.applyAsInt(i)), i))
                                                .toList(),
                                        type)));
        };
    }

    /** The value in a form that compares and sorts as the plan says. In Spark, a null within it would come first. */
    static Sql comparable(Sql value, Type type) {
        if (type.is(Kind.MAP)) {
            throw FerryException.unsupported("Spark cannot compare or sort maps");
        }
        return !type.kind().isNested()
                ? value
                : map(
                        value,
                        type,
                        i -> i,
                        (part, i) -> let(
                                part,
                                bound -> sql(
                                        "named_struct('a', $0 IS NULL, 'b', $1)",
                                        bound,
                                        comparable(bound, type.child(i)))));
    }
}
