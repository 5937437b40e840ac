package dev.ferry.tests.sql;

import dev.ferry.plans.types.CompoundInterval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** DuckDB through JDBC and nothing else, with a view on each table of a folder. */
public final class PlainDuckDb implements AutoCloseable {
    private final Connection connection;

    /** With no tables. */
    public PlainDuckDb() throws SQLException {
        this(new Properties());
    }

    private PlainDuckDb(Properties settings) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        execute("SET TimeZone = 'UTC'");
    }

    public PlainDuckDb(Path folder) throws IOException, SQLException {
        this(folder, new Properties());
    }

    public PlainDuckDb(Path folder, Properties settings) throws IOException, SQLException {
        this(settings);
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                String path = file.toString().replace("'", "''");
                if (name.matches(".+\\.(parquet|csv|jsonl)")) {
                    execute("CREATE VIEW \"" + name.substring(0, name.lastIndexOf('.')) + "\" AS FROM '" + path + "'");
                } else if (Files.isDirectory(file)
                        && !rows("FROM glob('" + path + "/*=*/**/*.parquet')").isEmpty()) {
                    execute("CREATE VIEW \"" + name + "\" AS FROM '" + path + "/**/*.parquet'");
                }
            }
        }
    }

    /** The names of a query's columns. */
    public List<String> names(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> names = new ArrayList<>();
            while (names.size() < result.getMetaData().getColumnCount()) {
                names.add(result.getMetaData().getColumnLabel(names.size() + 1));
            }
            return names;
        }
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The values have the classes that Ferry's have. */
    public List<List<Object>> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return rows(result);
        }
    }

    static List<List<Object>> rows(ResultSet result) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        BitSet intervals = new BitSet();
        for (int i = 1; i <= columns; i++) {
            intervals.set(i, result.getMetaData().getColumnTypeName(i).equals("INTERVAL"));
        }
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            for (int i = 1; i <= columns; i++) {
                row.add(value(result, i, intervals.get(i)));
            }
            rows.add(row);
        }
        return rows;
    }

    private static Object value(ResultSet result, int column, boolean interval) throws SQLException {
        Object value = result.getObject(column);
        if (value instanceof java.sql.Timestamp) {
            return result.getObject(column, LocalDateTime.class);
        }
        return interval && value != null ? interval(value.toString()) : nested(value);
    }

    private static Object nested(Object value) throws SQLException {
        if (value instanceof java.sql.Array || value instanceof java.sql.Struct) {
            List<Object> parts = new ArrayList<>();
            for (Object part : value instanceof java.sql.Array list
                    ? (Object[]) list.getArray()
                    : ((java.sql.Struct) value).getAttributes()) {
                parts.add(nested(part));
            }
            return parts;
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(nested(entry.getKey()), nested(entry.getValue()));
            }
            return entries;
        }
        if (value instanceof java.sql.Timestamp time) {
            return time.toLocalDateTime();
        }
        if (value instanceof org.duckdb.JsonNode json) {
            return json.toString();
        }
        return value instanceof OffsetDateTime moment ? moment.toInstant() : value;
    }

    /** Reads such text as {@code 1 year 2 mons -3 days 04:05:06.7}. */
    private static Interval interval(String text) {
        long months = 0;
        Duration time = Duration.ZERO;
        Matcher part = Pattern.compile("(-?\\d+) (year|mon|day)|(-?)(\\d+):(\\d+):([\\d.]+)")
                .matcher(text);
        while (part.find()) {
            if (part.group(1) == null) {
                time = time.plus(Duration.parse(
                        part.group(3) + "PT" + part.group(4) + "H" + part.group(5) + "M" + part.group(6) + "S"));
            } else if (part.group(2).equals("day")) {
                time = time.plusDays(Long.parseLong(part.group(1)));
            } else {
                months += Long.parseLong(part.group(1)) * (part.group(2).equals("year") ? 12 : 1);
            }
        }
        return new Interval(months, time);
    }

    /** DuckDB has one kind of interval, where a plan has three. */
    record Interval(long months, Duration time) {
        static Object of(Object value) {
            if (value instanceof CompoundInterval both) {
                return new Interval(both.months().toTotalMonths(), both.time());
            }
            return value instanceof Period period
                    ? new Interval(period.toTotalMonths(), Duration.ZERO)
                    : value instanceof Duration time ? new Interval(0, time) : value;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
