package dev.ferry.consumer.api.internal.tables;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where one file keeps a listed column, or a part of one.
 *
 * @param position among the fields around it, or {@link Columns#ABSENT}
 * @param stored the type that it has there
 */
record Binding(ListedColumn column, int position, Type stored, List<Binding> children) {
    /** The struct is of the stored fields, and {@code ids} is the same with their ids for names. */
    static Binding of(String label, ListedColumn column, Type struct, Type ids) {
        int position = position(label, column, struct.fieldNames(), ids.fieldNames());
        return position == Columns.ABSENT
                ? new Binding(column, position, column.type(), List.of())
                : at(label, column, position, struct, ids);
    }

    private static Binding at(String label, ListedColumn column, int position, Type parent, Type parentIds) {
        Type stored = parent.child(position);
        Type ids = parentIds.child(position);
        if (stored.is(Kind.UNBOUND)) {
            return new Binding(column, position, stored, List.of());
        }
        if (stored.kind() != column.type().kind()
                && (stored.kind().isNested() || column.type().kind().isNested())) {
            throw mismatch(label, column, stored);
        }
        List<Binding> children = new ArrayList<>();
        for (ListedColumn child : column.children()) {
            children.add(
                    stored.is(Kind.STRUCT)
                            ? of(label, child, stored, ids)
                            : at(label, child, children.size(), stored, ids));
        }
        return new Binding(column, position, stored, children);
    }

    private static int position(String label, ListedColumn column, List<String> names, List<String> ids) {
        if (column.id() != null && ids.stream().anyMatch(id -> !id.isEmpty())) {
            return ids.indexOf(column.id().toString());
        }
        return column.storedNames().stream()
                .map(name -> column.id() != null
                        ? names.indexOf(name)
                        : Columns.match(label, List.of(name), names).get(0))
                .filter(position -> position != Columns.ABSENT)
                .findFirst()
                .orElse(Columns.ABSENT);
    }

    private static FerryException mismatch(String label, ListedColumn column, Type stored) {
        return FerryException.queryFailed(label + " holds " + column.name() + " as " + stored.label()
                + ", which does not fit the " + column.type().label() + " of the table's metadata");
    }

    boolean isAbsent() {
        return position == Columns.ABSENT;
    }

    /** Whether an engine, which converts straight from the stored type and by name, gives the table's values. */
    boolean isPlainFor(Type wanted) {
        return isAbsent()
                || (hasTheTablesShape()
                        && (stored.matches(column.type())
                                || wanted.matches(column.type())
                                || (isExact(stored) && isExact(column.type()) && isExact(wanted))));
    }

    private static boolean isExact(Type type) {
        return type.kind().isInteger() || type.is(Kind.DECIMAL);
    }

    private boolean hasTheTablesShape() {
        return Conversions.possible(stored, column.type())
                && stored.fieldNames().equals(column.type().fieldNames())
                && IntStream.range(0, children.size())
                        .allMatch(i ->
                                children.get(i).position == i && children.get(i).hasTheTablesShape());
    }

    /** The value of a column that the file lacks. */
    @Nullable
    Object constant(Map<ListedColumn, @Nullable Object> constants) {
        return constants.containsKey(column)
                ? constants.get(column)
                : column.initial().stream().findFirst().orElse(null);
    }

    /** A stored value in the table's type. */
    @Nullable
    Object value(String label, @Nullable Object value, Map<ListedColumn, @Nullable Object> constants) {
        if (value == null) {
            return null;
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(
                    children.get(0).value(label, key, constants),
                    children.get(1).value(label, item, constants)));
            return entries;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> values = new ArrayList<>();
            if (stored.is(Kind.LIST)) {
                items.forEach(item -> values.add(children.get(0).value(label, item, constants)));
            } else {
                children.forEach(field -> values.add(
                        field.isAbsent()
                                ? field.constant(constants)
                                : field.value(label, items.get(field.position), constants)));
            }
            return values;
        }
        try {
            return stored.matches(column.type()) ? value : widened(value, column.type());
        } catch (IllegalArgumentException e) {
            throw mismatch(label, column, stored);
        }
    }

    /** Some writers leave out what tells text and UUIDs from bytes, and instants from timestamps. */
    private @Nullable Object widened(Object value, Type to) {
        if (value instanceof ByteString bytes && to.kind().isText() && bytes.isValidUtf8()) {
            return bytes.toStringUtf8();
        }
        if (value instanceof ByteString bytes && to.is(Kind.UUID) && bytes.size() == 2 * Long.BYTES) {
            ByteBuffer halves = bytes.asReadOnlyByteBuffer();
            return new UUID(halves.getLong(), halves.getLong());
        }
        if (value instanceof LocalDateTime time && to.is(Kind.TIMESTAMP_TZ)) {
            Instant instant = time.toInstant(ZoneOffset.UTC);
            return Values.fits(instant, to) ? instant : Conversions.convert(value, stored, to);
        }
        return value instanceof Integer number && to.is(Kind.I64)
                ? (Object) number.longValue()
                : Conversions.convert(value, stored, to);
    }
}
