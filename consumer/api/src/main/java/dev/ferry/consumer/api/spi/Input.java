package dev.ferry.consumer.api.spi;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of scan that an engine knows. Each stands for just the columns that a read uses. Convert a stored value
 * to its column's type as {@link Conversions} does.
 */
public sealed interface Input {
    /** What messages call it, such as {@code table ratings}. */
    String label();

    /** Whether it has Parquet files in a {@link RemoteStore}. An engine is given local copies of those. */
    default boolean isRemote() {
        if (this instanceof Parts whole) {
            return whole.parts().stream().anyMatch(Input::isRemote);
        }
        if (this instanceof Parquet parquet) {
            for (Parquet.File file : parquet.files()) {
                if (Locations.isRemote(file.version().location())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The rows of each part in turn. There are at least two. */
    record Parts(String label, List<Input> parts) implements Input {}

    /** Batches whose values have the columns' types already. */
    record Streamed(String label, Batches batches) implements Input {}

    /** Rows in memory, whose values have the columns' types already. */
    record Rows(String label, Schema schema, List<List<@Nullable Object>> rows) implements Input {
        public Cursor open() {
            Iterator<List<@Nullable Object>> rest = rows.iterator();
            return new Cursor() {
                @Override
                public @Nullable Object @Nullable [] next() {
                    return rest.hasNext() ? rest.next().toArray() : null;
                }

                @Override
                public void close() {}
            };
        }

        /** The rows as literals, for an engine that has no better way to take them. */
        public Rel asVirtualTable() {
            Schema nullable = schema.nullable();
            List<List<Expr>> literals = rows.stream()
                    .map(row -> IntStream.range(0, row.size())
                            .<Expr>mapToObj(i -> new Expr.Literal(row.get(i), nullable.type(i)))
                            .toList())
                    .toList();
            return new Rel.VirtualTable(literals, nullable);
        }
    }

    /**
     * At least one Parquet file, all with the same schema, which the engine reads itself and in order.
     *
     * @param mayLackFields whether a struct's field that these files lack is null, since others of the table have it
     * @param checksums verifies the pages of the columns in so many first rows of each file, for an engine that does not
     */
    record Parquet(String label, List<File> files, List<Column> columns, boolean mayLackFields, LongConsumer checksums)
            implements Input {
        /** A file, with the value of each column that it does not store. The list has null for the others. */
        public record File(FileVersion version, long rows, List<@Nullable Object> constants) {}

        /**
         * Where the files keep a column.
         *
         * @param position among their top fields, or {@link Columns#ABSENT} for a constant
         * @param type what the stored values mean
         * @param range the least and the greatest of them, where statistics tell that of exact numbers; or empty
         * @param inOldCalendar whether the engine must convert or refuse the {@link EarlyValues} that it meets
         */
        public record Column(
                int position, Type type, Encoding encoding, List<BigDecimal> range, boolean inOldCalendar) {
            public boolean isConstant() {
                return position == Columns.ABSENT;
            }
        }

        /** The ways of storing values that Parquet's readers do not all get right. */
        public enum Encoding {
            PLAIN,
            /** Timestamps of twelve bytes that may have nanoseconds, at any depth. */
            INT96,
            /** Decimals of more than 38 digits, at any depth, of which the type holds only some. */
            WIDE_DECIMAL,
            /** An {@code interval_day} as a 64-bit count of the units of its precision. */
            DURATION
        }
    }

    /** One of {@link EngineSession#storedTables()}. Bind its columns with {@link Columns}. */
    record Stored(String label, List<String> names) implements Input {
        public Stored {
            names = List.copyOf(names);
        }
    }

    /** A table that was not found, in SQL that is only shown: it is read by name, and taken to have the plan's types. */
    record Absent(String label, List<String> names) implements Input {}
}
