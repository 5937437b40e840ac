package dev.ferry.tests.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** The least that a Java program can do with DuckDB. */
public final class BareJdbc {
    private BareJdbc() {}

    /** Takes the names and values of DuckDB's settings, in turn. */
    public static void main(String[] arguments) throws SQLException {
        Properties settings = new Properties();
        for (int i = 0; i < arguments.length; i += 2) {
            settings.setProperty(arguments[i], arguments[i + 1]);
        }
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT 1")) {
            result.next();
            System.out.println(result.getInt(1));
        }
    }
}
