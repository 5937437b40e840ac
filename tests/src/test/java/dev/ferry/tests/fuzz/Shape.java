package dev.ferry.tests.fuzz;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Plans that grow in one direction. Most start from a table with the rows (1, 10), (2, 20) and (3, 30). */
public enum Shape {
    FILTERS(1000),
    PROJECTS(1000),
    SORTS(1000),
    AGGREGATES(1000),
    MIXED(1000),
    SEMI_JOINS(1000),
    JOINS(1000),
    UNIONS(1000),
    WINDOWS(1000),
    DRAWS(1000),
    NESTED_CALLS(1000),
    COLUMNS(10_000),
    MEASURES(10_000),
    KEYS(10_000),
    BRANCHES(10_000),
    IN_NUMBERS(100_000),
    IN_TEXTS(100_000),
    ROWS(100_000);

    private final int large;

    Shape(int large) {
        this.large = large;
    }

    /** A size beyond what people bring. */
    public int large() {
        return large;
    }

    public Plan plan(int size) {
        return DeepStack.call(() -> Plan.of(relation(size)));
    }

    private Rel relation(int size) {
        Rel table = table(3, 2);
        Expr value = column(table, 1);
        return switch (this) {
            case FILTERS -> chain(size, Shape::filter);
            case PROJECTS -> chain(size, (input, i) -> project(input));
            case SORTS -> chain(size, Shape::sort);
            case AGGREGATES -> chain(size, (input, i) -> aggregate(input));
            case MIXED ->
                chain(size, (input, i) -> switch (i % 5) {
                    case 0 -> aggregate(input);
                    case 1 -> project(input);
                    case 2 -> sort(input, i);
                    case 3 -> new Rel.Fetch(input, Rel.Fetch.NO_OFFSET, number(3), false);
                    default -> filter(input, i);
                });
            case SEMI_JOINS -> chain(size, (input, i) -> join(input, JoinType.LEFT_SEMI));
            case JOINS ->
                chain(
                        size,
                        (input, i) -> new Rel.Project(join(input, JoinType.INNER), Expr.Column.all(input.schema())));
            case WINDOWS ->
                chain(
                        size,
                        (input, i) -> new Rel.Project(
                                input,
                                List.of(
                                        column(input, 0),
                                        new Expr.Window(
                                                Catalog.call("max", column(input, 1)),
                                                false,
                                                List.of(column(input, 0)),
                                                List.of(),
                                                WindowFrame.WHOLE_PARTITION))));
            case DRAWS ->
                chain(
                        size,
                        (input, i) -> new Rel.Filter(
                                input, Catalog.call("lt", Catalog.call("random"), Expr.Literal.of(2.0))));
            case KEYS -> {
                Rel wide = table(2, size);
                yield new Rel.Aggregate(wide, Expr.Column.all(wide.schema()), List.of());
            }
            case BRANCHES ->
                new Rel.Project(
                        table,
                        List.of(
                                column(table, 0),
                                new Expr.IfThen(
                                        several(
                                                size,
                                                i -> new Expr.IfThen.Clause(
                                                        Catalog.call("equal", value, number(i)), number(i + 1))),
                                        number(0))));
            case UNIONS ->
                chain(size, (input, i) -> new Rel.SetOp(SetOperation.UNION_DISTINCT, List.of(input, table(4, 2))));
            case NESTED_CALLS -> {
                Expr sum = value;
                for (int i = 0; i < size; i++) {
                    sum = plus(sum, 1);
                }
                yield new Rel.Project(table, List.of(column(table, 0), sum));
            }
            case COLUMNS -> {
                Rel wide = table(2, size);
                yield sort(filter(new Rel.Project(wide, several(size, i -> plus(column(wide, i), i))), 0), 0);
            }
            case MEASURES ->
                new Rel.Aggregate(
                        table, List.of(), several(size, i -> new Measure(Catalog.call("max", plus(value, i)))));
            case IN_NUMBERS -> new Rel.Filter(table, new Expr.InList(value, several(size, i -> number(20L * i))));
            case IN_TEXTS ->
                new Rel.Filter(
                        table,
                        new Expr.InList(
                                new Expr.Cast(value, Type.STRING, false),
                                several(size, i -> Expr.Literal.of(Long.toString(20L * i)))));
            case ROWS -> {
                Rel rows = table(size, 1);
                yield new Rel.Aggregate(rows, List.of(), List.of(new Measure(Catalog.call("sum", column(rows, 0)))));
            }
        };
    }

    /** The rows that the plan of this size gives, in any order. */
    List<List<Long>> answer(int size) {
        return switch (this) {
            case FILTERS, MIXED -> rows(2, this == MIXED ? size / 5 : 0);
            case PROJECTS, NESTED_CALLS -> rows(3, size);
            case BRANCHES -> rows(3, 1);
            case KEYS -> several(2, row -> several(size, i -> (row + 1L) * (i == 0 ? 1 : 10)));
            case SORTS, AGGREGATES, WINDOWS, DRAWS -> rows(3, 0);
            case SEMI_JOINS, JOINS -> rows(2, 0);
            case UNIONS -> rows(4, 0);
            case COLUMNS -> several(2, row -> several(size, i -> (row + 1L) * (i == 0 ? 1 : 10) + i));
            case MEASURES -> List.of(several(size, i -> 30L + i));
            case IN_NUMBERS, IN_TEXTS -> List.of(List.of(2L, 20L));
            case ROWS -> List.of(List.of(size * (size + 1L) / 2));
        };
    }

    private static List<List<Long>> rows(int count, int added) {
        return several(count, row -> List.of(row + 1L, 10L * (row + 1) + added));
    }

    private static Rel chain(int length, BiFunction<Rel, Integer, Rel> step) {
        Rel relation = table(3, 2);
        for (int i = 0; i < length; i++) {
            relation = step.apply(relation, i);
        }
        return relation;
    }

    /** Each drops another key, and only the fifth drops one that the table has. */
    private static Rel filter(Rel input, int index) {
        return new Rel.Filter(input, Catalog.call("not_equal", column(input, 0), number(index == 4 ? 3 : -index)));
    }

    private static Rel join(Rel input, JoinType type) {
        Expr key = column(input, 0);
        return new Rel.Join(input, table(2, 1), type, Catalog.call("equal", key, new Expr.Column(2, key.type())));
    }

    private static Rel project(Rel input) {
        return new Rel.Project(input, List.of(column(input, 0), plus(column(input, 1), 1)));
    }

    private static Rel sort(Rel input, int index) {
        return new Rel.Sort(input, List.of(new SortKey(column(input, index % 2), index % 3 == 0, false)));
    }

    private static Rel aggregate(Rel input) {
        return new Rel.Aggregate(
                input, List.of(column(input, 0)), List.of(new Measure(Catalog.call("sum", column(input, 1)))));
    }

    private static Rel table(int rows, int width) {
        return new Rel.VirtualTable(
                several(rows, row -> several(width, i -> number((row + 1L) * (i == 0 ? 1 : 10)))),
                Schema.of(several(width, i -> "c" + i), Collections.nCopies(width, Type.I64.required())));
    }

    private static Expr plus(Expr value, long more) {
        return Catalog.call("add", value, number(more));
    }

    private static Expr column(Rel input, int index) {
        return Expr.Column.of(input.schema(), index);
    }

    private static Expr number(long value) {
        return Expr.Literal.of(value);
    }

    private static <T> List<T> several(int count, IntFunction<T> item) {
        return IntStream.range(0, count).mapToObj(item).toList();
    }
}
