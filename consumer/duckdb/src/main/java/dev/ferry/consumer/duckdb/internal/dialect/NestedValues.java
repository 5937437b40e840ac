package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds and takes apart structs, lists and maps, and moves values between their stored and computed types. */
final class NestedValues {
    /** Turns the part of a nested value that has this position among its type's children. */
    interface PartMapper {
        Sql map(Sql part, int child);
    }

    private NestedValues() {}

    static Sql build(List<Sql> parts, Type type) {
        if (type.is(Kind.MAP)) {
            List<Sql> keys = new ArrayList<>();
            List<Sql> values = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                (i % 2 == 0 ? keys : values).add(parts.get(i));
            }
            return Snippets.cast(sql("map([$0], [$1])", Sql.list(keys), Sql.list(values)), type);
        }
        if (type.is(Kind.LIST)) {
            return parts.isEmpty() ? Snippets.cast(Sql.atom("[]"), type) : sql("[$0]", Sql.list(parts));
        }
        // Without the cast, DuckDB would take the row apart where it is compared with a subquery.
        return parts.isEmpty() ? Sql.atom("struct_pack()") : Snippets.cast(Sql.call("row", parts), type);
    }

    static Sql compound(Sql months, Sql seconds) {
        return sql(
                "struct_pack(months := CAST($0 AS INTEGER), seconds := CAST($1 AS " + SqlTypes.SECONDS + "))",
                months,
                seconds);
    }

    /** A field of a stored struct is read from the column itself, so that a scan can leave the others out. */
    static Sql field(Sql struct, Type type, int index) {
        Sql.Narrow stored = struct.narrow();
        Sql field = sql("struct_extract_at($0, $1)", stored == null ? struct : stored.sql(), Sql.number(index + 1L));
        return stored == null ? field : imported(field, type.child(index));
    }

    /** The value with each of its direct parts mapped. */
    static Sql map(Sql value, Type type, PartMapper mapper) {
        if (type.is(Kind.LIST)) {
            return Snippets.each("list_transform", value, item -> mapper.map(item, 0));
        }
        if (type.is(Kind.MAP)) {
            return Sql.call(
                    "map_from_entries",
                    Snippets.each(
                            "list_transform",
                            Sql.call("map_entries", value),
                            entry -> Sql.call(
                                    "row",
                                    mapper.map(sql("$0['key']", entry), 0),
                                    mapper.map(sql("$0['value']", entry), 1))));
        }
        return let(
                value,
                struct -> Snippets.strict(
                        List.of(struct),
                        Sql.call(
                                "row",
                                IntStream.range(0, type.children().size())
                                        .mapToObj(i -> mapper.map(
                                                sql("struct_extract_at($0, $1)", struct, Sql.number(i + 1L)), i))
                                        .toList())));
    }

    static Sql imported(Sql value, Type type) {
        String computed = SqlTypes.computed(type);
        if (isStoredAsInterval(type)) {
            return let(
                    value,
                    interval -> Snippets.strict(
                            List.of(interval),
                            compound(
                                    Ticks.months(interval),
                                    Ticks.seconds(sql(
                                            "CAST(epoch_us($0 - to_months($1)) AS HUGEINT) * 1000",
                                            interval,
                                            Ticks.months(interval))))));
        }
        if (type.children().isEmpty()) {
            return value;
        }
        if (type.contains(NestedValues::isStoredAsInterval)) {
            return map(value, type, (part, child) -> imported(part, type.child(child)));
        }
        return hasStruct(type) ? Snippets.cast(value, computed).widenedFrom(value, type) : value;
    }

    static Sql exported(Sql value, Type type) {
        if (isStoredAsInterval(type)) {
            return sql("to_months($0['months']) + to_microseconds(CAST($0['seconds'] * 1000000 AS BIGINT))", value);
        }
        if (type.contains(NestedValues::isStoredAsInterval)) {
            return Snippets.cast(
                    map(value, type, (part, child) -> exported(part, type.child(child))), SqlTypes.stored(type));
        }
        return hasStruct(type) ? Snippets.cast(value, SqlTypes.stored(type)) : value;
    }

    private static boolean hasStruct(Type type) {
        return type.contains(part -> part.is(Kind.STRUCT));
    }

    private static boolean isStoredAsInterval(Type type) {
        return type.is(Kind.INTERVAL_COMPOUND) && !SqlTypes.hasNanos(type);
    }
}
