package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One read of a table. Each pass over it is a query in the snapshot's transaction.
 *
 * @param used the column behind each that is wanted
 */
record Scan(
        DatabaseSnapshot snapshot,
        String label,
        DatabaseTable.Layout table,
        List<Column> used,
        Schema wanted,
        Optional<Sql> where)
        implements Batches {
    Sql query() {
        return query(used);
    }

    private Sql query(List<Column> columns) {
        String list = columns.stream().map(Column::selected).collect(Collectors.joining(", "));
        String select = "SELECT " + (columns.isEmpty() ? "1" : list) + " FROM "
                + table.vendor().quoted(table.name());
        return where.map(condition -> condition.after(select + " WHERE ")).orElseGet(() -> new Sql(select));
    }

    @Override
    public double estimatedRows() {
        try {
            return snapshot.reserve(this);
        } catch (FerryException thrownAgainByAPass) {
            return StandardJdbc.GUESSED_ROWS;
        }
    }

    @Override
    public Pass open(int[] columns) {
        return Batches.of(estimatedRows(), read -> rows(wanted, read)).open(columns);
    }

    @Override
    public Cursor rows(Schema schema, int[] columns) {
        snapshot.reserve(this);
        return new Rows(
                Arrays.stream(columns).mapToObj(used::get).toList(),
                Arrays.stream(columns).mapToObj(wanted::field).toList());
    }

    private final class Rows implements Cursor {
        private final Transaction transaction = snapshot.transaction();
        private final List<Column> columns;
        private final List<Field> fields;
        private final Vendor.Fetches fetches;
        private Iterator<@Nullable Object[]> fetched = Collections.emptyIterator();
        private boolean ended;

        Rows(List<Column> columns, List<Field> fields) {
            this.columns = columns;
            this.fields = fields;
            fetches = transaction.call(label, () -> table.vendor().open(transaction, query(columns), columns));
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            if (!fetched.hasNext() && !ended) {
                fetched = transaction.call(label, fetches::next).iterator();
                ended = !fetched.hasNext();
            }
            if (ended) {
                return null;
            }
            var row = fetched.next();
            for (int i = 0; i < row.length; i++) {
                Object value = row[i];
                row[i] = value == null ? null : converted(value, columns.get(i), fields.get(i));
            }
            return row;
        }

        private @Nullable Object converted(Object value, Column column, Field field) {
            try {
                return column.value(value, field.type());
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
                throw Columns.badValue(label, field, column.typeName(), value.toString());
            }
        }

        @Override
        public void close() {
            try {
                transaction.call(label, () -> {
                    fetches.close();
                    return fetches;
                });
            } catch (FerryException closedWithTheTransaction) {
                // A read that still needs the transaction reports why it ended.
            }
        }
    }
}
