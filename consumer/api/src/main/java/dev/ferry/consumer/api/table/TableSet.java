package dev.ferry.consumer.api.table;

import dev.ferry.consumer.api.spi.Deadline;
import java.util.List;

/** Tables that are read together under one name, such as those of a database. They are never changed. */
public interface TableSet {
    /**
     * One table of the set.
     *
     * @param parts its name, after its namespace if it has one
     * @param isDefault whether the last part alone means this table, even if other namespaces have one of that name
     */
    record Name(List<String> parts, boolean isDefault) {}

    /** The tables that there are now. */
    List<Name> names(Deadline deadline);

    /** The state that one run reads. It must hold nothing until a scan's rows or size are asked for. */
    Snapshot snapshot(Deadline deadline);

    /** Several threads may use it at once. */
    interface Snapshot extends AutoCloseable {
        Table table(List<String> name);

        /** Also stops the scans that are under way. */
        @Override
        void close();
    }
}
