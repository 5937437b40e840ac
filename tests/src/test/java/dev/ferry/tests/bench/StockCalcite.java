package dev.ferry.tests.bench;

import com.google.common.collect.AbstractIterator;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.producer.Frame;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Calcite as it comes: its JDBC driver, planner and Enumerable runtime. Its tables are the scans of Ferry's Calcite engine,
 * which take the columns that it needs and tell it their numbers of rows. It applies the filters itself.
 */
final class StockCalcite {
    private final Connection connection;

    /** The session's tables are those of TPC-H. */
    StockCalcite(Session scans) throws SQLException {
        connection = DriverManager.getConnection("jdbc:calcite:caseSensitive=false;conformance=LENIENT");
        for (Source.Table table : scans.tables()) {
            connection
                    .unwrap(CalciteConnection.class)
                    .getRootSchema()
                    .add(table.name(), new Scanned(scans, Frame.table(table.name(), scans.schema(table))));
        }
    }

    List<List<Object>> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(standard(sql))) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getObject(i));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** The queries have a few spellings that standard SQL lacks. */
    private static String standard(String sql) {
        return sql.replaceFirst("[;\\s]+$", "")
                .replaceAll("(?i)\\bvalue\\b", "\"$0\"")
                .replaceAll("(?i)\\bdate\\(('.*?')\\)", "DATE $1")
                .replaceAll("(?i)\\bsubstr\\(", "substring(");
    }

    private static final class Scanned extends AbstractTable implements ProjectableFilterableTable {
        private final Session session;
        private final Frame table;
        private final long rows;

        Scanned(Session session, Frame table) {
            this.session = session;
            this.table = table;
            this.rows = session.count(table);
        }

        @Override
        public Statistic getStatistic() {
            return Statistics.of((double) rows, List.of());
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory types) {
            RelDataTypeFactory.Builder row = types.builder();
            for (Field field : table.schema().fields()) {
                switch (field.type().kind()) {
                    case I32 -> row.add(field.name(), SqlTypeName.INTEGER);
                    case I64 -> row.add(field.name(), SqlTypeName.BIGINT);
                    case DATE -> row.add(field.name(), SqlTypeName.DATE);
                    case DECIMAL ->
                        row.add(
                                field.name(),
                                SqlTypeName.DECIMAL,
                                field.type().precision(),
                                field.type().scale());
                    default -> row.add(field.name(), SqlTypeName.VARCHAR);
                }
            }
            return row.build();
        }

        @Override
        public Enumerable<Object[]> scan(DataContext context, List<RexNode> filters, int[] projects) {
            Frame wanted = projects == null
                    ? table
                    : table.select(IntStream.of(projects)
                            .mapToObj(table.schema()::name)
                            .toArray(String[]::new));
            return Linq4j.asEnumerable(() -> {
                Cursor cursor = session.run(wanted).unwrap().rows().map(Scanned::asCalciteHasThem);
                return new AbstractIterator<Object[]>() {
                    @Override
                    protected Object[] computeNext() {
                        Object[] row = cursor.next();
                        return row != null ? row : endOfData();
                    }
                };
            });
        }

        private static Object[] asCalciteHasThem(Object[] row) {
            for (int i = 0; i < row.length; i++) {
                if (row[i] instanceof LocalDate date) {
                    row[i] = (int) date.toEpochDay();
                }
            }
            return row;
        }
    }
}
