package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.table.Databases;
import dev.ferry.consumer.api.table.TableSet;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The service behind {@code SessionBuilder.jdbc}. */
public final class JdbcDatabases implements Databases {
    @Override
    public TableSet at(String label, String url, @Nullable String password) {
        Login login = new Login(label, url, password);
        return new Database(label, login::connect, login::withoutSecrets);
    }

    @Override
    public TableSet of(String label, DataSource connections) {
        return new Database(label, connections::getConnection, Login::withoutUrls);
    }
}
