package dev.ferry.consumer.api;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Positions count from 0, and names match exactly first and then ignoring case. A getter of a
 * primitive throws on null, and every getter throws, as {@code usage}, on a column of another type.
 */
public final class Row {
    private final Schema schema;
    private final Names names;
    private final @Nullable Object[] values;

    Row(Schema schema, Names names, @Nullable Object[] values) {
        this.schema = schema;
        this.names = names;
        this.values = values;
    }

    /** Makes rows with these columns, of arrays that they then own. */
    static Function<@Nullable Object[], Row> factory(Schema schema) {
        Names names = new Names(schema.names());
        return values -> new Row(schema, names, values);
    }

    public Schema schema() {
        return schema;
    }

    /** The values in order, of the classes that {@link Kind#valueClass()} names. */
    public List<@Nullable Object> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    /** The values, and then some more: a row for a transform to give. */
    public List<@Nullable Object> with(@Nullable Object first, @Nullable Object... rest) {
        List<@Nullable Object> all = new ArrayList<>(values());
        all.add(first);
        Collections.addAll(all, rest);
        return all;
    }

    public @Nullable Object get(int column) {
        if (column < 0 || column >= values.length) {
            throw FerryException.usage(
                    "there is no column " + column + "; the result has " + values.length + ", from 0");
        }
        return values[column];
    }

    public @Nullable Object get(String column) {
        return get(position(column));
    }

    /** The value as the class that {@link Kind#valueClass()} names for its column, or one above that. */
    public <T> @Nullable T get(int column, Class<T> type) {
        Object value = get(column);
        expect(column, type.isAssignableFrom(schema.type(column).kind().valueClass()), type.getSimpleName());
        return type.cast(value);
    }

    public <T> @Nullable T get(String column, Class<T> type) {
        return get(position(column), type);
    }

    public boolean isNull(int column) {
        return get(column) == null;
    }

    public boolean isNull(String column) {
        return get(column) == null;
    }

    public boolean getBoolean(int column) {
        return (Boolean) primitive(column, kind -> kind == Kind.BOOLEAN, "boolean");
    }

    public boolean getBoolean(String column) {
        return getBoolean(position(column));
    }

    /** An i8, i16 or i32. */
    public int getInt(int column) {
        return ((Number) primitive(column, kind -> kind.isInteger() && kind != Kind.I64, "int")).intValue();
    }

    public int getInt(String column) {
        return getInt(position(column));
    }

    /** Any integer. */
    public long getLong(int column) {
        return ((Number) primitive(column, Kind::isInteger, "long")).longValue();
    }

    public long getLong(String column) {
        return getLong(position(column));
    }

    /** An fp32 or fp64. */
    public double getDouble(int column) {
        return ((Number) primitive(column, Kind::isFloat, "double")).doubleValue();
    }

    public double getDouble(String column) {
        return getDouble(position(column));
    }

    public @Nullable String getString(int column) {
        return get(column, String.class);
    }

    public @Nullable String getString(String column) {
        return get(column, String.class);
    }

    public @Nullable BigDecimal getDecimal(int column) {
        return get(column, BigDecimal.class);
    }

    public @Nullable BigDecimal getDecimal(String column) {
        return get(column, BigDecimal.class);
    }

    public @Nullable LocalDate getDate(int column) {
        return get(column, LocalDate.class);
    }

    public @Nullable LocalDate getDate(String column) {
        return get(column, LocalDate.class);
    }

    @Override
    public String toString() {
        return IntStream.range(0, values.length)
                .mapToObj(i -> schema.name(i) + "=" + values[i])
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private Object primitive(int column, Predicate<Kind> holds, String javaType) {
        Object value = get(column);
        expect(column, holds.test(schema.type(column).kind()), javaType);
        if (value == null) {
            throw FerryException.usage("column " + schema.name(column) + " is null in this row; ask isNull first");
        }
        return value;
    }

    private void expect(int column, boolean holds, String javaType) {
        if (!holds) {
            Type type = schema.type(column);
            throw FerryException.usage("column " + schema.name(column) + " is " + type.label() + ", which is read as "
                    + type.kind().valueClass().getSimpleName() + " and not as " + javaType);
        }
    }

    private int position(String column) {
        List<Integer> found = names.find(column);
        if (found.size() != 1) {
            throw FerryException.usage(
                    found.isEmpty()
                            ? "there is no column " + column + "; the result has " + Columns.list(schema.names())
                            : "columns " + found + " are all called " + column + "; ask by position");
        }
        return found.get(0);
    }
}
