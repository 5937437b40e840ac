package dev.ferry.consumer.api.spi;

import dev.ferry.plans.types.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that Java code gives, a batch at a time. They can be read any number of times. */
public interface Batches {
    /** A guess, which bears on speed alone. */
    double estimatedRows();

    /** Starts a pass over these of the input's columns. */
    Pass open(int[] columns);

    /** The same rows in serializable parts that other machines can read, or none if only this process can. */
    default List<Batches> parts() {
        return List.of();
    }

    /** The text files that the rows come from, for SQL that is shown. None if they come from elsewhere. */
    default List<TextLayout> layouts() {
        return List.of();
    }

    /** A pass over these columns that threads can share without losing the rows' order, if the source has one. */
    default Optional<Runs> runs(int[] columns) {
        return Optional.empty();
    }

    /** One reading of the rows, in runs that follow each other and can be read side by side. */
    interface Runs extends AutoCloseable {
        /** The reader of the next run, or null after the last. */
        @Nullable
        Reader next(Vector[] columns);

        @Override
        void close();
    }

    /** One reading of the rows. */
    interface Pass extends AutoCloseable {
        /** For one thread. Several readers share the rows among them, and one alone gets them all in order. */
        Reader reader(Vector[] columns);

        /** Whether more than one reader may be made. */
        default boolean isParallel() {
            return false;
        }

        @Override
        void close();
    }

    @FunctionalInterface
    interface Reader {
        /** Fills its vectors from their start with at most so many rows, and gives their number: 0 only at the end. */
        int read(int rows);
    }

    /** The batches of a source that gives a row at a time, with the columns that it is asked for. */
    static Batches of(double estimatedRows, Function<int[], Cursor> source) {
        return new RowBatches(estimatedRows, source);
    }

    /** The same for a source that always gives all of its columns. */
    static Batches ofWholeRows(double estimatedRows, Supplier<Cursor> source) {
        return of(
                estimatedRows,
                columns -> source.get()
                        .map(row -> Arrays.stream(columns)
                                .mapToObj(column -> row[column])
                                .toArray()));
    }

    /** A pass as rows, for an engine that takes them so. The schema has all of the input's columns. */
    default Cursor rows(Schema schema, int[] columns) {
        return new BatchRows(open(columns), Vector.of(schema, columns));
    }
}
