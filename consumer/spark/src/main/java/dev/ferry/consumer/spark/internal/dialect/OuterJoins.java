package dev.ferry.consumer.spark.internal.dialect;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Rewriter;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a chain of full joins on one coalesced key into a balanced tree, which has the same rows. Spark shuffles and
 * sorts both sides of each full join, so in a chain of n tables it would move the first one's columns n times.
 */
final class OuterJoins extends Rewriter {
    private static final int MIN_TABLES = 4;

    /** A column of one of a chain's tables. */
    private record Cell(int table, int column) {}

    /**
     * Tables that are joined from left to right.
     *
     * @param keys for each part of the key, its cell in each table; empty for a lone table
     * @param columns for each column of the result, the cells of which it is the first that is not null
     */
    private record Chain(List<Rel> tables, List<List<Cell>> keys, List<List<Cell>> columns) {}

    /** Some tables joined, with the positions of each one's first column and of the key's parts. */
    private record Tree(Rel rows, List<Integer> starts, List<Integer> key) {}

    private final IdentityHashMap<Rel, Chain> chains = new IdentityHashMap<>();

    private OuterJoins() {}

    static Rel balance(Rel top) {
        return new OuterJoins().rewrite(top);
    }

    @Override
    protected Rel replace(Rel relation) {
        if (relation instanceof Rel.Project project && chains.get(project.input()) != null) {
            Chain chain = chains.get(project.input());
            List<List<Cell>> columns = project.expressions().stream()
                    .map(expr -> cells(expr, chain))
                    .toList();
            if (!columns.contains(List.<Cell>of())) {
                return noted(new Chain(chain.tables(), chain.keys(), columns), project);
            }
        } else if (relation instanceof Rel.Join join && join.type() == JoinType.OUTER) {
            Chain left = chains.get(join.left());
            Chain longer = left == null ? null : extended(left, join);
            Chain chain = longer != null ? longer : extended(lone(join.left()), join);
            if (chain != null) {
                return noted(chain, join);
            }
        }
        return relation;
    }

    private Rel noted(Chain chain, Rel written) {
        Rel result = chain.tables().size() < MIN_TABLES ? written : balanced(chain, written.schema());
        chains.put(result, chain);
        return result;
    }

    /** Empty unless the value is a column, or a coalesce of columns of its own type. */
    private static List<Cell> cells(Expr value, Chain chain) {
        boolean coalesces = Rewrites.is(value, "comparison", "coalesce");
        List<Cell> cells = new ArrayList<>();
        for (Expr part : coalesces ? value.children() : List.of(value)) {
            if (!(part instanceof Expr.Column column) || !part.type().matches(value.type())) {
                return List.of();
            }
            cells.addAll(chain.columns().get(column.index()));
        }
        // Coalescing a value with itself, over and over, would double the list each time.
        return coalesces ? cells.stream().distinct().toList() : cells;
    }

    private static Chain lone(Rel table) {
        return new Chain(List.of(table), List.of(), columnsOf(0, table));
    }

    private static List<List<Cell>> columnsOf(int position, Rel table) {
        return IntStream.range(0, table.schema().size())
                .mapToObj(column -> List.of(new Cell(position, column)))
                .toList();
    }

    /** The chain with the join's right input, or null unless the join is on just the chain's key. */
    private static @Nullable Chain extended(Chain chain, Rel.Join join) {
        int width = join.left().schema().size();
        List<List<Cell>> used = new ArrayList<>();
        List<List<Cell>> keys = new ArrayList<>();
        for (Expr term : terms(join.condition()).toList()) {
            if (!Rewrites.is(term, "comparison", "equal")
                    || !(term.children().get(0) instanceof Expr.Column a)
                    || !(term.children().get(1) instanceof Expr.Column b)
                    || (a.index() < width) == (b.index() < width)
                    || !a.type().matches(b.type())
                    || a.type().kind().isNested()) {
                return null;
            }
            List<Cell> part = chain.columns().get(Math.min(a.index(), b.index()));
            used.add(part);
            keys.add(concat(part, List.of(new Cell(chain.tables().size(), Math.max(a.index(), b.index()) - width))));
        }
        boolean sameKey = chain.keys().isEmpty() || Set.copyOf(used).equals(Set.copyOf(chain.keys()));
        return keys.isEmpty() || !sameKey
                ? null
                : new Chain(
                        concat(chain.tables(), List.of(join.right())),
                        keys,
                        concat(chain.columns(), columnsOf(chain.tables().size(), join.right())));
    }

    private static Stream<Expr> terms(Expr condition) {
        return Rewrites.is(condition, "boolean", "and")
                ? condition.children().stream().flatMap(OuterJoins::terms)
                : Stream.of(condition);
    }

    private static Rel balanced(Chain chain, Schema schema) {
        Tree tree = tree(chain, 0, chain.tables().size());
        List<Expr> all = Expr.Column.all(tree.rows().schema());
        List<Expr> columns = new ArrayList<>();
        for (List<Cell> cells : chain.columns()) {
            int part = chain.keys().indexOf(cells);
            columns.add(
                    part >= 0
                            ? all.get(tree.key().get(part))
                            : first(cells.stream()
                                    .map(cell -> all.get(tree.starts().get(cell.table()) + cell.column()))
                                    .toList()));
        }
        return new Rel.Project(tree.rows(), columns, schema);
    }

    /** Each join merges its two keys, so that the tables' own need not be carried to the top. */
    private static Tree tree(Chain chain, int from, int to) {
        if (to - from == 1) {
            return new Tree(
                    chain.tables().get(from),
                    List.of(0),
                    chain.keys().stream().map(part -> part.get(from).column()).toList());
        }
        int middle = (from + to + 1) / 2;
        Tree left = tree(chain, from, middle);
        Tree right = tree(chain, middle, to);
        int width = left.rows().schema().size();
        Schema both = left.rows().schema().concat(right.rows().schema());
        Function<Schema, Stream<List<Expr>>> pairs =
                row -> IntStream.range(0, left.key().size())
                        .mapToObj(part -> List.of(
                                Expr.Column.of(row, left.key().get(part)),
                                Expr.Column.of(row, width + right.key().get(part))));
        List<Expr> equalities = pairs.apply(both)
                .<Expr>map(pair -> Catalog.call("equal", List.of(), pair))
                .toList();
        Rel join = new Rel.Join(left.rows(), right.rows(), JoinType.OUTER, Catalog.call("and", List.of(), equalities));
        Rel rows = Rel.Project.appending(
                join, pairs.apply(join.schema()).map(OuterJoins::first).toList());
        return new Tree(
                rows,
                concat(
                        left.starts(),
                        right.starts().stream().map(start -> width + start).toList()),
                IntStream.range(both.size(), rows.schema().size()).boxed().toList());
    }

    private static Expr first(List<Expr> values) {
        return values.size() == 1 ? values.get(0) : Catalog.call("coalesce", List.of(), values);
    }

    private static <T> List<T> concat(List<T> some, List<T> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }
}
