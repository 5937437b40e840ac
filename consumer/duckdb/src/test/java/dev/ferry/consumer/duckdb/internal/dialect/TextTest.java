package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Harness.FAILS;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.check;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.expect;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions of text, against the spec's descriptions and java.util.regex. */
class TextTest {
    private static final List<String> PATTERNS = List.of("a", "a*", "b+|c", "^a", "(a)(b)?", "", "\\bb", "c$");

    private final Random random = new Random(3);

    private static Function<List<Expr>, Expr> with(String function, String option, String value) {
        return all -> Catalog.call(function, List.of(), all).withOption(option, List.of(value));
    }

    private List<List<Object>> searches() {
        return Stream.generate(() -> row(
                        random.ints(random.nextInt(9), 0, 4)
                                .mapToObj(i -> "abc ".substring(i, i + 1))
                                .collect(Collectors.joining()),
                        PATTERNS.get(random.nextInt(PATTERNS.size())),
                        random.nextLong(1, 3),
                        random.nextLong(1, 4)))
                .filter(row -> ((String) row.get(0)).length() >= (Long) row.get(2))
                .limit(200)
                .toList();
    }

    private static int skipped(List<Object> row) {
        return ((Long) row.get(2)).intValue() - 1;
    }

    private static Optional<MatchResult> match(List<Object> row) {
        return Pattern.compile((String) row.get(1))
                .matcher(((String) row.get(0)).substring(skipped(row)))
                .results()
                .skip((Long) row.get(3) - 1)
                .findFirst();
    }

    @Test
    void findsTheNthMatchFromAPosition() {
        List<Type> types = List.of(Type.STRING, Type.STRING, Type.I64, Type.I64);
        List<List<Object>> rows = searches();
        check(
                types,
                rows,
                all -> Catalog.call("regexp_strpos", List.of(), all),
                row -> match(row)
                        .map(found -> found.start() + skipped(row) + 1L)
                        .orElse(0L));
        check(
                types,
                rows,
                all -> Catalog.call(
                        "regexp_match_substring", all.get(0), all.get(1), all.get(2), all.get(3), Expr.Literal.of(0L)),
                row -> match(row).map(MatchResult::group).orElse(null));
        check(
                types,
                rows,
                all -> Catalog.call(
                        "regexp_replace", all.get(0), all.get(1), Expr.Literal.of("<\\0>"), all.get(2), all.get(3)),
                row -> match(row)
                        .map(found -> new StringBuilder((String) row.get(0))
                                .insert(found.end() + skipped(row), '>')
                                .insert(found.start() + skipped(row), '<')
                                .toString())
                        .orElse((String) row.get(0)));
    }

    @Test
    void anEmptyMatchMakesNoEmptyPart() {
        expect(List.of("", "b", ""), "regexp_string_split", "aba", "a*");
        expect(List.of("a", "b"), "regexp_string_split", "ab", "x*");
    }

    @Test
    void classesAreUnicodes() {
        expect(2L, "regexp_count_substring", "é٣ 4", "\\d");
        expect("_ _", "regexp_replace", "né٣ x_y", "\\w+", "_");
        expect("a|b", "regexp_replace", "a\u2003«b", "[\\s\\W]+", "|");
        expect("x", "regexp_replace", "\\d.b", "\\Q\\d.\\E\\w", "x");
        expect(2L, with("regexp_count_substring", "multiline", "MULTILINE_ENABLED"), "a\na", "^a$");
        expect(1L, with("regexp_count_substring", "dotall", "DOTALL_ENABLED"), "a\na", "a.a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a(?=b)", "(a)\\1", "a*+", "[a-z&&[^b]]"})
    void refusesWhatRe2Lacks(String pattern) {
        Harness.assertFails(
                () -> expect(
                        0L, all -> Catalog.call("regexp_count_substring", all.get(0), Expr.Literal.of(pattern)), "ab"),
                ErrorKind.UNSUPPORTED,
                pattern);
    }

    @Test
    void cutsByCodePoint() {
        expect("a\u0301e", "reverse", "e\u0301a");
        expect("a", "substring", "abc", -5, 3);
        expect("a", "substring", "abc", 0, 2);
        expect("", "substring", "abc", 2, -1);
        expect("bc", "substring", "abc", 2, Integer.MAX_VALUE);
        expect("abc", with("substring", "negative_start", "LEFT_OF_BEGINNING"), "abc", -2);
        expect("aX", "replace_slice", "a😀c", 2L, Long.MAX_VALUE, "X");
        expect(null, "replace_slice", "abc", 4L, 0L, "X");
        expect("*ab**", "center", "ab", 5, "*");
        expect("**ab*", with("center", "padding", "LEFT"), "ab", 5, "*");
        expect("abc", "center", "abc", 1, "*");
        expect(2L, "count_substring", "ééééé", "éé");
    }

    @Test
    void changesCase() {
        expect("éCOLE 1", "swapcase", "École 1");
        expect("ÉCOLE", with("swapcase", "char_set", "ASCII_ONLY"), "École");
        expect("The Old-Man", "initcap", "the oLD-man");
        expect("Of the SEa", "title", "of the sEa");
        expect("", "title", "");
        expect("x-x-É", with("replace", "case_sensitivity", "CASE_INSENSITIVE"), "éa-ÉA-É", "Éa", "x");
        expect(false, with("contains", "case_sensitivity", "CASE_INSENSITIVE_ASCII"), "é", "É");
    }

    @Test
    void aVarcharHoldsNoMoreThanItsLength() {
        check(
                List.of(Type.varchar(4), Type.varchar(4)),
                List.of(row("ab", "é😀"), row("abc", "de"), row("a", null)),
                all -> Catalog.call("concat", List.of(), all),
                row -> row.get(1) == null ? null : row.get(0).equals("ab") ? "abé😀" : FAILS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'; DROP TABLE t; --",
                "\\'",
                "a\0b",
                "\"",
                "$0 $$ ?",
                "\u001b[2J\r\n",
                "\u00a0'\u2003",
                "",
                "select",
                "_v1"
            })
    void hostileTextStaysText(String text) {
        Type struct = Type.struct(
                Schema.of(new Field(text, Type.STRING), new Field(text.toUpperCase(Locale.ROOT), Type.STRING)));
        List<Expr> values = List.of(Harness.literal(text, Type.STRING), Harness.literal(List.of(text, "x"), struct));
        Rel table = new Rel.VirtualTable(
                List.of(values, values), Schema.of(new Field(text, Type.STRING), new Field(text, struct)));
        Rel first = new Rel.Fetch(table, Rel.Fetch.NO_OFFSET, Expr.Literal.of(1L), false);

        assertThat(Harness.run(new Rel.Filter(first, Catalog.call("equal", Harness.column(first, 0), values.get(0)))))
                .containsExactly(row(text, List.of(text, "x")));
    }
}
