package dev.ferry.consumer.duckdb.internal.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs relations on DuckDB, and checks functions against values that are computed in Java. */
final class Harness {
    /** What an oracle gives where the query must fail. */
    static final Object FAILS = new Object();

    private static final int FAILURES_TRIED = 2;
    private static final Session SESSION = Session.builder().engine("duckdb").open();

    private Harness() {}

    static List<List<Object>> run(Rel relation) {
        try (Result result = SESSION.run(Plan.of(relation))) {
            return result.toList().stream().map(Row::values).toList();
        }
    }

    /** The first value of a query on a DuckDB that Ferry has not set up. */
    static String plain(String sql) {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            assertThat(result.next()).isTrue();
            return result.getString(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static Expr literal(Object value, Type type) {
        return new Expr.Literal(value, type);
    }

    static Expr column(Rel input, int index) {
        return Expr.Column.of(input.schema(), index);
    }

    static Rel table(List<Type> types, List<List<Object>> rows) {
        List<List<Expr>> literals = rows.stream()
                .map(row -> IntStream.range(0, types.size())
                        .mapToObj(i -> literal(row.get(i), types.get(i)))
                        .toList())
                .toList();
        return new Rel.VirtualTable(
                literals,
                Schema.of(
                        IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList(), types));
    }

    /** Computes the expression over columns that hold the rows, and over the literals of one row. */
    static void check(
            List<Type> types,
            List<List<Object>> rows,
            Function<List<Expr>, Expr> build,
            Function<List<Object>, Object> oracle) {
        Map<Boolean, List<List<Object>>> byFailure =
                rows.stream().collect(Collectors.partitioningBy(row -> oracle.apply(row) == FAILS));
        List<List<Object>> good = byFailure.get(false);
        for (List<List<Object>> part : List.of(good, good.subList(Math.max(0, good.size() - 1), good.size()))) {
            List<List<Object>> results = evaluate(types, part, build);
            assertThat(results).hasSameSizeAs(part);
            for (int i = 0; i < part.size(); i++) {
                assertThat(results.get(i).get(0))
                        .as("%s %s", types, part.get(i))
                        .isEqualTo(oracle.apply(part.get(i)));
            }
        }
        for (List<Object> bad :
                byFailure.get(true).stream().limit(FAILURES_TRIED).toList()) {
            assertFails(() -> evaluate(types, List.of(bad, bad), build), ErrorKind.QUERY_FAILED, types + " " + bad);
        }
    }

    private static List<List<Object>> evaluate(
            List<Type> types, List<List<Object>> rows, Function<List<Expr>, Expr> build) {
        Rel table = table(types, rows);
        return run(new Rel.Project(table, List.of(build.apply(Expr.Column.all(table.schema())))));
    }

    /** Checks one call, whose arguments have the usual types of their Java values. */
    static void expect(Object expected, Function<List<Expr>, Expr> build, Object... arguments) {
        List<Type> types = Arrays.stream(arguments).map(Harness::typeOf).toList();
        check(types, List.of(row(arguments), row(arguments)), build, row -> expected);
    }

    static void expect(Object expected, String function, Object... arguments) {
        expect(expected, columns -> Catalog.call(function, List.of(), columns), arguments);
    }

    private static Type typeOf(Object value) {
        Kind kind = Arrays.stream(Kind.values())
                .filter(any -> any.valueClass().isInstance(value))
                .findFirst()
                .orElseThrow();
        return value instanceof BigDecimal number
                ? Type.decimal(Math.max(number.precision(), number.scale()), number.scale())
                : Type.of(kind, kind.hasSubseconds() ? 9 : 0);
    }

    static void assertFails(Runnable work, ErrorKind kind, String what) {
        assertThatThrownBy(work::run, "%s", what)
                .isInstanceOfSatisfying(
                        FerryException.class,
                        e -> assertThat(e.kind()).as("%s: %s", what, e).isEqualTo(kind));
    }
}
