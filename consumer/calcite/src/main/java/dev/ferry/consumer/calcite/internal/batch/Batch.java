package dev.ferry.consumer.calcite.internal.batch;

import dev.ferry.consumer.api.spi.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, by column. A column is made when it is first asked for, and only for the rows that are still wanted. So a
 * scan decodes nothing that a filter or a join drops. That works until the batch's stream moves on: whoever keeps a
 * batch longer, or shares it among threads, takes it {@link #loaded}.
 */
public final class Batch {
    public static final int MAX_ROWS = Vector.rowsFor(0);

    /** The bytes past which a batch of large values is cut short. */
    public static final int FULL_BYTES = 1 << 18;

    /** It stands for a batch of any width. */
    public static final Batch EMPTY = of(0);

    /** Makes a batch's columns. */
    @FunctionalInterface
    public interface Loader {
        /** The values of these {@link Picks}, or of all rows for null. */
        Column load(int column, int @Nullable [] rows);
    }

    private final int size;
    private final @Nullable Column[] columns;
    private final @Nullable Loader loader;

    public Batch(int size, int width, Loader loader) {
        this(size, new Column[width], loader);
    }

    private Batch(int size, @Nullable Column[] columns, @Nullable Loader loader) {
        this.size = size;
        this.columns = columns;
        this.loader = loader;
    }

    public static Batch of(int size, Column... columns) {
        return new Batch(size, Arrays.copyOf(columns, columns.length), null);
    }

    public static Batch of(int size, List<Column> columns) {
        return of(size, columns.toArray(Column[]::new));
    }

    /** There is at least one row. */
    public static Batch ofRows(List<@Nullable Object[]> rows) {
        Column[] columns = new Column[rows.get(0).length];
        Arrays.setAll(columns, column -> Column.of(rows.size(), row -> rows.get(row)[column]));
        return of(rows.size(), columns);
    }

    /** All the rows of these, of which none is empty, however many that makes. */
    public static Batch concat(List<Batch> batches) {
        if (batches.size() < 2) {
            return batches.isEmpty() ? EMPTY : batches.get(0);
        }
        int size = batches.stream().mapToInt(Batch::size).sum();
        Column[] columns = new Column[batches.get(0).width()];
        for (int i = 0; i < columns.length; i++) {
            ColumnBuilder column = new ColumnBuilder(size);
            for (Batch batch : batches) {
                column.addAll(batch.column(i), batch.size);
            }
            columns[i] = column.build();
        }
        return of(size, columns);
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int width() {
        return columns.length;
    }

    public Column column(int index) {
        Column column = columns[index];
        if (column == null) {
            column = Objects.requireNonNull(loader).load(index, null);
            columns[index] = column;
        }
        return column;
    }

    public Column last() {
        return column(width() - 1);
    }

    /** As {@link Loader#load}. */
    public Column column(int index, int @Nullable [] rows) {
        if (rows == null) {
            return column(index);
        }
        Column column = columns[index];
        return column == null ? Objects.requireNonNull(loader).load(index, rows) : column.take(rows);
    }

    public @Nullable Object[] row(int row) {
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = column(i).get(row);
        }
        return values;
    }

    public Batch loaded() {
        for (int i = 0; i < columns.length; i++) {
            column(i);
        }
        return loader == null ? this : new Batch(size, columns, null);
    }

    /** The rows of these {@link Picks}. */
    public Batch take(int[] rows) {
        return new Batch(rows.length, width(), (column, some) -> column(column, Picks.of(rows, some)));
    }

    /** The same for rows that ascend and do not repeat. */
    public Batch keep(int[] rows) {
        return rows.length == size ? this : take(rows);
    }

    public Batch slice(int from, int to) {
        return to - from == size ? this : take(Picks.range(from, to));
    }

    /** Just these columns. */
    public Batch select(int[] wanted) {
        return new Batch(size, wanted.length, (column, rows) -> column(wanted[column], rows));
    }

    /** The first so many columns. */
    public Batch leading(int width) {
        return new Batch(size, width, this::column);
    }

    /** These columns, and then the other's. */
    public Batch beside(Batch other) {
        int own = width();
        return new Batch(
                size,
                own + other.width(),
                (column, rows) -> column < own ? column(column, rows) : other.column(column - own, rows));
    }

    public Batch with(Column... more) {
        return beside(of(size, more));
    }

    /** For each row, an odd {@code int} that is the same for equal rows. */
    public long[] hashes() {
        long[] hashes = new long[size];
        for (int i = 0; i < columns.length; i++) {
            column(i).addTo(hashes);
        }
        for (int row = 0; row < size; row++) {
            hashes[row] = (int) hashes[row] | 1;
        }
        return hashes;
    }

    /** About the heap that it takes when it is loaded. */
    public long bytes() {
        long bytes = 0;
        for (int i = 0; i < columns.length; i++) {
            bytes += column(i).bytes(size);
        }
        return bytes;
    }
}
