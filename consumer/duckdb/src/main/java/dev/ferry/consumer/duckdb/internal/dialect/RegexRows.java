package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions with regular expressions. A search from a position sees the text as starting there. */
final class RegexRows {
    /** The text from the position on, and the pattern in RE2's syntax. */
    private record Search(CallSite call, Sql text, Sql pattern) {
        Sql matches(Sql group) {
            return sql("regexp_extract_all($0, $1, CAST($2 AS INTEGER))", text, pattern, group);
        }

        /** The argument, or the value that the shorter signature stands for. */
        Sql argument(int index, long absent) {
            return index < call.arguments().size() ? call.argument(index) : Sql.number(absent);
        }
    }

    private RegexRows() {}

    static @Nullable FunctionRow row(String name) {
        return switch (name) {
            case "regexp_match_substring" ->
                row(2, search -> sql("$0[$1]", search.matches(search.argument(4, 0)), positive(search.argument(3, 1))));
            case "regexp_match_substring_all" -> row(2, search -> search.matches(search.argument(3, 0)));
            case "regexp_count_substring" -> row(2, search -> sql("len($0)", search.matches(Sql.number(0))));
            case "regexp_strpos" ->
                row(
                        2,
                        search -> sql(
                                "coalesce($0 + $1, 0)",
                                offset(search, positive(search.argument(3, 1))),
                                search.argument(2, 1)));
            case "regexp_replace" -> row(3, RegexRows::replace);
            case "regexp_string_split" -> row(2, RegexRows::split);
            default -> null;
        };
    }

    private static FunctionRow row(int positionIndex, Function<Search, Sql> body) {
        Function<CallSite, Sql> sql = site -> let(site, call -> {
            Sql text = startsAtOne(call, positionIndex)
                    ? call.argument(0)
                    : sql("substring($0, $1)", call.argument(0), positive(call.argument(positionIndex)));
            return Snippets.strict(
                    call.arguments(),
                    call.argument(1).value() != null
                            ? body.apply(new Search(call, text, RegexSyntax.pattern(call)))
                            : let(RegexSyntax.pattern(call), pattern -> body.apply(new Search(call, text, pattern))));
        });
        return (positionIndex == 3 ? TextFunctionRows.growing(sql) : FunctionRow.of(sql))
                .limits("patterns with lookaround, backreferences, possessive quantifiers or set operations");
    }

    private static boolean startsAtOne(CallSite call, int positionIndex) {
        return positionIndex >= call.arguments().size()
                || Objects.equals(call.argument(positionIndex).value(), 1L);
    }

    private static Sql positive(Sql value) {
        return Snippets.isAtLeast(value, 1)
                ? value
                : sql(
                        "CASE WHEN $0 < 1 THEN $1 ELSE $0 END",
                        value,
                        fail("a position or an occurrence is less than 1"));
    }

    /**
     * How many characters stand before the nth match, or null. DuckDB gives no positions, so each match is taken with
     * the gap before it. These tiles cover the text, but that an empty one skips a character, and that an empty match
     * after a gap is found again as a tile of its own.
     */
    private static Sql offset(Search search, Sql occurrence) {
        Search tiled = new Search(search.call(), search.text(), sql("'((?s:.*?))' || $0", search.pattern()));
        return let(tiled.matches(Sql.number(0)), tiled.matches(Sql.number(1)), (tiles, gaps) -> {
            Sql found = Snippets.each(
                    "list_filter",
                    sql("range(1, len($0) + 1)", tiles),
                    i -> sql("$0[$2] = '' OR $0[$2] <> $1[$2]", tiles, gaps, i));
            return let(
                    sql("$0[$1]", found, occurrence),
                    index -> sql(
                            "CAST(coalesce(list_sum($0), 0) AS BIGINT) + length($1[$2])",
                            Snippets.each(
                                    "list_transform",
                                    sql("$0[:$1 - 1]", tiles, index),
                                    tile -> sql("greatest(length($0), 1)", tile)),
                            gaps,
                            index));
        });
    }

    /**
     * An empty match parts two characters, and makes no empty part. DuckDB's own split makes some, so where there is
     * such a match, the text is cut around each one, at a mark that it cannot hold as that is its own hash.
     */
    private static Sql split(Search search) {
        Sql mark = sql("'<' || sha256($0) || '>'", search.text());
        Sql cut = sql(
                "string_split(regexp_replace($0, $1, $2 || '\\0' || $2, 'g'), $2)",
                search.text(),
                search.pattern(),
                mark);
        return sql(
                "CASE WHEN $0 = '' THEN [''] WHEN list_contains($2, '') THEN $3 ELSE string_split_regex($0, $1) END",
                search.text(),
                search.pattern(),
                search.matches(Sql.number(0)),
                sql(
                        "list_filter($0, lambda $1, $2: $2 % 2 = 1 AND NOT ($1 = ''"
                                + " AND (($2 = 1 AND $0[2] = '') OR ($2 = len($0) AND $0[-2] = ''))))",
                        cut, Sql.variable(), Sql.variable()));
    }

    private static Sql replace(Search search) {
        CallSite call = search.call();
        Sql occurrence = search.argument(4, 0);
        Sql all = sql("regexp_replace($0, $1, $2, 'g')", search.text(), search.pattern(), call.argument(2));
        Sql replaced;
        if (call.arguments().size() == 3 || Objects.equals(occurrence.value(), 0L)) {
            replaced = all;
        } else if (Objects.equals(occurrence.value(), 1L)) {
            replaced = sql("regexp_replace($0, $1, $2)", search.text(), search.pattern(), call.argument(2));
        } else {
            replaced = sql(
                    "CASE WHEN $0 = 0 THEN $1 ELSE $2 END", occurrence, all, replaceOne(search, positive(occurrence)));
        }
        return startsAtOne(call, 3)
                ? replaced
                : sql("left($0, $1 - 1) || $2", call.argument(0), call.argument(3), replaced);
    }

    private static Sql replaceOne(Search search, Sql occurrence) {
        UnaryOperator<Sql> group = number -> sql("$0[$1]", search.matches(number), occurrence);
        Sql replacement = TextFunctionRows.mapPieces(
                search.call().argument(2),
                RegexSyntax.ESCAPE_OR_CHARACTER,
                piece -> sql(
                        "CASE WHEN $0 BETWEEN '\\0' AND '\\9' THEN coalesce($1, '') ELSE right($0, 1) END",
                        piece,
                        group.apply(sql("right($0, 1)", piece))));
        return sql(
                "CASE WHEN $1 IS NULL THEN $0 ELSE left($0, $1) || $2 || substring($0, $1 + length($3) + 1) END",
                search.text(),
                offset(search, occurrence),
                replacement,
                group.apply(Sql.number(0)));
    }
}
