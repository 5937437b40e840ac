package dev.ferry.consumer.api.table;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file that a table's metadata lists.
 *
 * @param path one that {@link Location} has allowed
 * @param constants the values, in the table's types, of columns that the file may lack
 * @param deletedRows by their positions in the file, from 0
 */
public record ListedFile(
        Path path, Map<ListedColumn, @Nullable Object> constants, BitSet deletedRows, List<DeletedKeys> deletedKeys) {
    public ListedFile(Path path) {
        this(path, Map.of(), new BitSet(), List.of());
    }

    public boolean hasDeletes() {
        return !deletedRows.isEmpty() || !deletedKeys.isEmpty();
    }

    /**
     * Deletes each row whose {@linkplain #key key} is in one of the sets.
     *
     * @param columns a key inside a struct is that struct with no other field
     */
    public record DeletedKeys(List<ListedColumn> columns, List<Set<List<@Nullable Object>>> keys)
            implements Serializable {
        /** The key of a row of the columns. A null struct has null fields. */
        public static List<@Nullable Object> key(@Nullable Object[] row) {
            List<@Nullable Object> key = new ArrayList<>(row.length);
            for (Object value : row) {
                while (value instanceof List<?> struct) {
                    value = struct.get(0);
                }
                key.add(value);
            }
            return key;
        }
    }
}
