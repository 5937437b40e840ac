package dev.ferry.consumer.api.table;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one read wants of a table. */
public interface Request {
    /** What messages call the table. */
    String label();

    /** All the columns that the plan declares, whether it uses them or not. */
    Schema declared();

    /** The columns that the plan uses, in the order in which a scan gives them. Only these need exist. */
    Schema columns();

    /** For each of {@link #columns}, its position among those that are declared. */
    List<Integer> used();

    /** Conditions on {@link #columns} that a row must meet to bear on the result. The engine applies them too. */
    List<Expr> filters();

    /** The filters as tests of columns. The engine is asked for the value of any constant that is no literal. */
    Condition condition();

    /**
     * Which parts of a table may have a row that meets the filters.
     *
     * @param known positions in {@link #columns}
     * @param parts for each part, the values that those columns have in all of its rows
     */
    BitSet mayMatch(List<Integer> known, List<List<@Nullable Object>> parts);

    /**
     * The scan of a table whose metadata lists its Parquet files. Each of the files is opened, so leave out those that
     * the filters rule out. The module that calls this must bring parquet-hadoop.
     */
    Input scan(List<ListedColumn> table, List<ListedFile> files);

    /** The rows of a Parquet file that the table needs for itself, such as one of deletes. */
    Cursor read(List<ListedColumn> columns, Path file);

    Deadline deadline();

    /** For each of {@link #columns}, its position among a source's names, or {@link Columns#ABSENT}. */
    default List<Integer> positions(String source, List<String> names) {
        return Columns.match(source, declared().names(), used(), names);
    }
}
