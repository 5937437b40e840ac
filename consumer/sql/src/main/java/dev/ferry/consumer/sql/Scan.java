package dev.ferry.consumer.sql;

import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine finds the rows of a read.
 *
 * @param from an item of a FROM clause, without an alias: a table's name, a table function or a query in parentheses
 * @param columns one for each column of the relation
 */
public record Scan(String from, List<Column> columns) {
    /**
     * A column of the item.
     *
     * @param name as the item has it, not quoted
     * @param conversion turns a reference to the column into a value of the plan's type, and null into null
     * @param wholeDigits how many digits the values of a decimal column have before the point at most, if the engine
     *     knows more than the type says. It is asked only where that can make arithmetic cheaper, and if it is too
     *     low the query fails
     */
    public record Column(
            String name,
            UnaryOperator<String> conversion,
            @Nullable IntSupplier wholeDigits) {
        public Column(String name, UnaryOperator<String> conversion) {
            this(name, conversion, null);
        }

        /** A column that already has the plan's type. */
        public Column(String name) {
            this(name, UnaryOperator.identity());
        }
    }

    public Scan {
        columns = List.copyOf(columns);
    }

    /**
     * The scan with all of a read's columns, of which it has only some. The others are null.
     *
     * @param slots where it has each column, or a negative number
     * @param nulls SQL for the null of a type
     */
    public Scan widened(Schema read, IntUnaryOperator slots, Function<Type, String> nulls) {
        return new Scan(
                from,
                IntStream.range(0, read.size())
                        .mapToObj(i -> slots.applyAsInt(i) < 0
                                ? new Column("unused", name -> nulls.apply(read.type(i)))
                                : columns.get(slots.applyAsInt(i)))
                        .toList());
    }

    /** An item whose columns already have the plan's types. */
    public static Scan of(String from, List<String> names) {
        return new Scan(from, names.stream().map(Column::new).toList());
    }
}
