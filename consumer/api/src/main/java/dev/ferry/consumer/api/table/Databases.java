package dev.ferry.consumer.api.table;

import dev.ferry.plans.FerryException;
import java.util.ServiceLoader;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Reads databases over JDBC. The module {@code ferry-jdbc} provides it. A label is what messages call a database. */
public interface Databases {
    TableSet at(String label, String url, @Nullable String password);

    TableSet of(String label, DataSource connections);

    static Databases load() {
        return ServiceLoader.load(Databases.class, Databases.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> FerryException.usage("reading a database needs ferry-jdbc on the class path"));
    }
}
