package dev.ferry.consumer.api.spi;

import dev.ferry.plans.types.Schema;
import java.util.List;

/** A table in Arrow's format. Its columns bind as {@link Columns} says, and convert as {@link Conversions} does. */
public interface ArrowTable {
    /** The names of its columns, also of those that no type holds. Errors call it by the label. */
    List<String> names(String label);

    Schema schema(String label);

    /** With {@code mayLackFields}, a struct's field that it lacks is null. */
    Cursor rows(String label, Schema wanted, boolean mayLackFields);
}
