package dev.ferry.consumer.api.table;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of one, of a table whose metadata lists its Parquet files. A file that has field ids holds it
 * under its {@code id}. Any other holds it under one of its {@code storedNames}, whose case counts only if it has an id.
 *
 * @param type the table's type, to which that of a file is widened
 * @param children a struct's fields, a list's element, or a map's key and value
 * @param initial its value in a file that lacks it, or none for null
 * @param unreadable the name of its type, if Ferry has none such. Only a plan that uses it is refused
 */
public record ListedColumn(
        String name,
        Type type,
        List<ListedColumn> children,
        @Nullable Integer id,
        List<String> storedNames,
        List<Object> initial,
        @Nullable String unreadable)
        implements Serializable {
    /** Of a type that is not nested. No file holds it until it is given an id or a name there. */
    public static ListedColumn of(String name, Type type) {
        return new ListedColumn(name, type, List.of(), null, List.of(), List.of(), null);
    }

    public static ListedColumn nested(String name, Kind kind, List<ListedColumn> children) {
        Schema parts = schema(children);
        Type type = kind == Kind.STRUCT ? Type.struct(parts) : Type.of(kind, parts.types());
        return new ListedColumn(name, type, children, null, List.of(), List.of(), null);
    }

    public static ListedColumn unreadable(String name, String type) {
        return new ListedColumn(name, Type.BINARY, List.of(), null, List.of(), List.of(), type);
    }

    public static Schema schema(List<ListedColumn> columns) {
        return new Schema(columns.stream()
                .map(column -> new Field(column.name, column.type))
                .toList());
    }

    public ListedColumn storedAs(@Nullable Integer fieldId, List<String> names) {
        return new ListedColumn(name, type, children, fieldId, List.copyOf(names), initial, unreadable);
    }

    public ListedColumn withInitial(Expr.Literal value) {
        return new ListedColumn(
                name,
                type,
                children,
                id,
                storedNames,
                Stream.ofNullable(value.value()).toList(),
                unreadable);
    }
}
