package dev.ferry.consumer.api.internal.pages;

import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * Reads nested columns. Each group is assembled as the list of its fields, a repeated field as the list of its values,
 * and that is then reshaped into the list, map or struct that the group stands for.
 */
final class Nesting {
    /** A column's type, and what makes its value from what was assembled. */
    record Shape(Type type, Function<Object, @Nullable Object> finish) {
        @Nullable
        Object of(@Nullable Object assembled) {
            return assembled == null ? null : finish.apply(assembled);
        }
    }

    private Nesting() {}

    static Shape shape(org.apache.parquet.schema.Type field) {
        return field.isRepetition(Repetition.REPEATED) ? list(single(field)) : single(field);
    }

    private static Shape list(Shape element) {
        return new Shape(Type.list(element.type()), items -> {
            List<@Nullable Object> values = new ArrayList<>();
            ((List<?>) items).forEach(item -> values.add(element.of(item)));
            return values;
        });
    }

    private static Shape single(org.apache.parquet.schema.Type field) {
        if (field.isPrimitive()) {
            return new Shape(Leaves.of(field.asPrimitiveType()).type(), value -> value);
        }
        GroupType group = field.asGroupType();
        LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
        if (logical == null || group.getFieldCount() != 1 || !group.getType(0).isRepetition(Repetition.REPEATED)) {
            return struct(group);
        }
        org.apache.parquet.schema.Type repeated = group.getType(0);
        if (logical instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
            // Old writers repeat the element itself, with no group around it.
            boolean bare = repeated.isPrimitive()
                    || repeated.asGroupType().getFieldCount() > 1
                    || repeated.getName().equals("array")
                    || repeated.getName().equals(group.getName() + "_tuple");
            return onlyField(list(
                    bare
                            ? single(repeated)
                            : onlyField(shape(repeated.asGroupType().getType(0)))));
        }
        Shape entry = struct(repeated.asGroupType());
        return onlyField(new Shape(Type.map(entry.type().child(0), entry.type().child(1)), entries -> {
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            Set<Object> keys = new HashSet<>();
            for (Object assembled : (List<?>) entries) {
                List<?> pair = (List<?>) Objects.requireNonNull(entry.of(assembled));
                Object key = pair.get(0);
                if (key == null || !keys.add(withoutNegativeZero(key))) {
                    throw new IllegalArgumentException(
                            key == null ? "a map's key is null" : "a map has the key " + key + " twice");
                }
                map.put(key, pair.get(1));
            }
            return map;
        }));
    }

    private static Object withoutNegativeZero(Object key) {
        return key instanceof Double || key instanceof Float ? (Object) (((Number) key).doubleValue() + 0.0) : key;
    }

    private static Shape onlyField(Shape field) {
        return new Shape(field.type(), group -> field.of(((List<?>) group).get(0)));
    }

    private static Shape struct(GroupType group) {
        List<Shape> fields = group.getFields().stream().map(Nesting::shape).toList();
        Schema schema = Schema.of(
                group.getFields().stream()
                        .map(org.apache.parquet.schema.Type::getName)
                        .toList(),
                fields.stream().map(Shape::type).toList());
        return new Shape(Type.struct(schema), assembled -> {
            List<@Nullable Object> values = new ArrayList<>();
            ((List<?>) assembled)
                    .forEach(value -> values.add(fields.get(values.size()).of(value)));
            return values;
        });
    }

    /** Hands each assembled group to the sink. */
    static final class Assembler extends GroupConverter {
        private final GroupType group;
        private final Consumer<@Nullable Object> sink;
        private final List<Converter> converters = new ArrayList<>();
        private final List<List<@Nullable Object>> values = new ArrayList<>();

        Assembler(GroupType group, Consumer<@Nullable Object> sink) {
            this.group = group;
            this.sink = sink;
            for (org.apache.parquet.schema.Type field : group.getFields()) {
                List<@Nullable Object> collected = new ArrayList<>();
                values.add(collected);
                converters.add(
                        field.isPrimitive()
                                ? new LeafConverter(
                                        field.asPrimitiveType().getPrimitiveTypeName(),
                                        Leaves.of(field.asPrimitiveType()).decode(),
                                        collected::add)
                                : new Assembler(field.asGroupType(), collected::add));
            }
        }

        @Override
        public Converter getConverter(int index) {
            return converters.get(index);
        }

        @Override
        public void start() {
            values.forEach(List::clear);
        }

        @Override
        public void end() {
            List<@Nullable Object> fields = new ArrayList<>();
            for (List<@Nullable Object> collected : values) {
                boolean repeated = group.getType(fields.size()).isRepetition(Repetition.REPEATED);
                fields.add(repeated ? new ArrayList<>(collected) : collected.isEmpty() ? null : collected.get(0));
            }
            sink.accept(fields);
        }
    }
}
