package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.schema.FilterableTable;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Scans a table that takes filters, with those that mean the same in Calcite. The plan applies them all again. */
final class FilteredScan {
    private static final int MAX_VALUES = 1000;
    private static final int MAX_YEAR = 9999;

    private final CalciteConnection connection;
    private final Table table;
    private final List<Integer> positions;
    private final RelDataType rowType;
    private final RexBuilder rex;
    private final List<RexNode> filters;

    static boolean suits(Table table) {
        return table instanceof FilterableTable || table instanceof ProjectableFilterableTable;
    }

    /** The positions are those in the table of the columns that the condition counts. */
    FilteredScan(CalciteConnection connection, Table table, List<Integer> positions, Condition condition) {
        this.connection = connection;
        this.table = table;
        this.positions = positions;
        rowType = table.getRowType(connection.getTypeFactory());
        rex = new RexBuilder(connection.getTypeFactory());
        filters = RelOptUtil.conjunctions(condition
                .translate(
                        this::test,
                        parts -> RexUtil.composeConjunction(rex, parts),
                        parts -> RexUtil.composeDisjunction(rex, parts))
                .orElse(null));
    }

    /** Rows of just these columns, with values as Calcite holds them. */
    Enumerator<@Nullable Object[]> open(int[] columns) {
        int[] wanted = Arrays.stream(columns).map(positions::get).toArray();
        DataContext context = new Context(connection.createPrepareContext().getDataContext());
        if (table instanceof ProjectableFilterableTable projectable) {
            int[] projects = wanted.length == 0
                    ? new int[] {0}
                    : Arrays.stream(wanted).distinct().toArray();
            List<Integer> given = Arrays.stream(projects).boxed().toList();
            return picked(
                    projectable
                            .scan(context, new ArrayList<>(filters), projects)
                            .enumerator(),
                    Arrays.stream(wanted).map(given::indexOf).toArray());
        }
        return picked(
                ((FilterableTable) table)
                        .scan(context, new ArrayList<>(filters))
                        .enumerator(),
                wanted);
    }

    private static Enumerator<@Nullable Object[]> picked(Enumerator<@Nullable Object[]> rows, int[] columns) {
        return Linq4j.transform(
                rows,
                row -> Arrays.stream(columns)
                        .mapToObj(column -> held(row[column]))
                        .toArray());
    }

    /** JDBC's classes show their time on the JVM's clock. */
    private static @Nullable Object held(@Nullable Object value) {
        if (value instanceof Timestamp moment) {
            return SqlFunctions.toLong(moment);
        }
        if (value instanceof Time time) {
            return SqlFunctions.toInt(time);
        }
        return value instanceof java.sql.Date date ? (Object) SqlFunctions.toInt(date) : value;
    }

    private Optional<RexNode> test(Condition.Test test) {
        int position = positions.get(test.column());
        RelDataType type = rowType.getFieldList().get(position).getType();
        SqlOperator operator = operator(test.operator());
        if (operator == null
                || !test.holdsFor(CalciteValues.type(type))
                || test.values().size() > MAX_VALUES) {
            return Optional.empty();
        }
        // Calcite would simplify a test for null away, and a table's nullability is not enforced.
        RexNode column = rex.makeInputRef(rex.getTypeFactory().createTypeWithNullability(type, true), position);
        if (test.operator().isNullTest()) {
            return Optional.of(rex.makeCall(operator, column));
        }
        List<RexNode> calls = new ArrayList<>();
        for (Object value : test.values()) {
            RexNode literal = literal(value, type, test.operator().isEquality());
            if (literal == null) {
                return Optional.empty();
            }
            calls.add(rex.makeCall(operator, column, literal));
        }
        return Optional.of(
                test.operator() == Condition.Operator.IN
                        ? RexUtil.composeDisjunction(rex, calls)
                        : RexUtil.composeConjunction(rex, calls));
    }

    private static @Nullable SqlOperator operator(Condition.Operator operator) {
        return switch (operator) {
            case IN -> SqlStdOperatorTable.EQUALS;
            case NOT_IN -> SqlStdOperatorTable.NOT_EQUALS;
            case LESS -> SqlStdOperatorTable.LESS_THAN;
            case AT_LEAST -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            case GREATER -> SqlStdOperatorTable.GREATER_THAN;
            case AT_MOST -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
            case IS_NULL -> SqlStdOperatorTable.IS_NULL;
            case IS_NOT_NULL -> SqlStdOperatorTable.IS_NOT_NULL;
            case LIKE, NOT_LIKE -> null;
        };
    }

    /** Calcite pads CHAR, orders text by UTF-16 or a collation, keeps literals in Latin-1, and has Java's NaN. */
    private @Nullable RexNode literal(Object value, RelDataType type, boolean forEquality) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> rex.makeLiteral((Boolean) value);
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> number(value, type);
            case VARCHAR ->
                forEquality
                                && value instanceof String text
                                && text.chars().allMatch(c -> c <= 0xFF)
                                && !text.endsWith(" ")
                                && (type.getCollation() == null
                                        || type.getCollation().getCollator() == null)
                        ? rex.makeLiteral(text)
                        : null;
            case DATE ->
                value instanceof LocalDate day && isOrdinary(day.getYear())
                        ? rex.makeDateLiteral(new DateString(day.toString()))
                        : null;
            case TIMESTAMP ->
                value instanceof LocalDateTime moment
                                && isOrdinary(moment.getYear())
                                && moment.equals(moment.truncatedTo(ChronoUnit.MILLIS))
                        ? rex.makeTimestampLiteral(
                                TimestampString.fromMillisSinceEpoch(
                                        moment.toInstant(ZoneOffset.UTC).toEpochMilli()),
                                3)
                        : null;
            default -> null;
        };
    }

    /** A table takes the literal as a value of its column, so that must hold it. */
    private @Nullable RexNode number(Object value, RelDataType type) {
        Type own = CalciteValues.type(type);
        Object exact = value instanceof BigDecimal number ? Conversions.exactly(number, own) : null;
        return exact == null
                ? null
                : rex.makeExactLiteral(
                        new BigDecimal(exact.toString()),
                        rex.getTypeFactory()
                                .createTypeWithNullability(
                                        connection.getTypeFactory().toSql(type), false));
    }

    /** Before 1583 a table may be counting in the Julian calendar, as {@code java.util} does. */
    private static boolean isOrdinary(int year) {
        return year > 1582 && year <= MAX_YEAR;
    }

    /** Adapters also expect the flag that a running statement has. */
    private record Context(DataContext given) implements DataContext {
        @Override
        public @Nullable SchemaPlus getRootSchema() {
            return given.getRootSchema();
        }

        @Override
        public JavaTypeFactory getTypeFactory() {
            return given.getTypeFactory();
        }

        @Override
        public QueryProvider getQueryProvider() {
            return given.getQueryProvider();
        }

        @Override
        public @Nullable Object get(String name) {
            return name.equals(Variable.CANCEL_FLAG.camelName) ? new AtomicBoolean() : given.get(name);
        }
    }
}
