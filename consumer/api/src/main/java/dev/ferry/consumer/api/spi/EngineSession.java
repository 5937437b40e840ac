package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** An open engine. Plans reach it bound, with their access checked, and inside {@code DeepStack}. */
public interface EngineSession extends AutoCloseable {
    /**
     * The names of the tables and views in the database or attachment. A plan's name is compared with whole names
     * first and then with their ends, so list a table on the search path under its short names too.
     */
    default List<List<String>> storedTables() {
        return List.of();
    }

    /** The columns of one of those. */
    default Schema schema(Input.Stored table) {
        throw FerryException.unsupported("this engine has no tables of its own");
    }

    /** Where one of those is, if it stands for a table of another database. The session then reads that itself. */
    default Optional<Linked> linked(List<String> storedTable) {
        return Optional.empty();
    }

    /** A table behind JDBC, with its whole name there. */
    record Linked(DataSource connections, List<String> names) {}

    /** Translates a root that has no {@code Rel.Change}, and reads no rows yet. */
    Query prepare(Root root, Inputs inputs);

    /** Whether its queries export {@link ExportFormat#PARQUET_PARTS}. If not, partitions are exported one by one. */
    default boolean exportsParts() {
        return false;
    }

    /** Starts to change stored tables. Changes to files never come here: they reach the engine as exports. */
    default Transaction begin() {
        throw FerryException.unsupported("this engine cannot change the tables of a database");
    }

    @Override
    void close();
}
