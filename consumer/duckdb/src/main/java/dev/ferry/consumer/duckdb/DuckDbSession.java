package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.BoundCode;
import dev.ferry.consumer.api.spi.DetachedQuery;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.consumer.api.spi.Transaction;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.Schema;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An open DuckDB. */
final class DuckDbSession implements EngineSession {
    private static final String TABLES = """
            SELECT d, s, t, in_search_path(d, s) FROM (
              SELECT database_name, schema_name, table_name FROM duckdb_tables() WHERE NOT internal
              UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
            ) AS found(d, s, t)""";

    private final Database database;
    private final BoundCode code;
    private final ParquetScans parquet;

    DuckDbSession(EngineSettings settings) {
        database = new Database(settings);
        code = settings.code();
        parquet = new ParquetScans(database);
    }

    @Override
    public List<List<String>> storedTables() {
        if (!database.hasTables()) {
            return List.of();
        }
        Set<List<String>> names = new LinkedHashSet<>();
        for (List<String> table : database.inspect(TABLES)) {
            names.add(table.subList(0, 3));
            if (table.get(1).equals("main")) {
                names.add(List.of(table.get(0), table.get(2)));
            }
            if (Boolean.parseBoolean(table.get(3))) {
                names.add(table.subList(1, 3));
                names.add(table.subList(2, 3));
            }
        }
        return List.copyOf(names);
    }

    @Override
    public Schema schema(Input.Stored table) {
        return Described.of(database, Sql.name(table.names())).schema(table.label());
    }

    @Override
    public boolean exportsParts() {
        return true;
    }

    @Override
    public Query prepare(Root root, Inputs inputs) {
        database.checkSettings();
        Query query = UserCodeQuery.isNeededFor(root)
                ? new UserCodeQuery(
                        database, code, () -> new InputScans(database, parquet, inputs, FirstRows.WHOLE), root)
                : DuckDbQuery.of(database, new InputScans(database, parquet, inputs, FirstRows.of(root.input())), root);
        // A connection that others use must be idle when the query has ended.
        return database.leasesOwnConnections() ? new DetachedQuery(query) : query;
    }

    @Override
    public Transaction begin() {
        database.checkSettings();
        return new DuckDbTransaction(database, parquet);
    }

    @Override
    public void close() {
        database.close();
    }
}
