package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.let;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;

import dev.ferry.consumer.sql.FunctionRow;
import dev.ferry.consumer.sql.Sql;

/** Functions that change the case of letters, one code point at a time. */
final class LetterCase {
    private static final String SMALL = "'abcdefghijklmnopqrstuvwxyz'";
    private static final String CAPITAL = "'ABCDEFGHIJKLMNOPQRSTUVWXYZ'";

    /** A run of letters and digits, or what stands between two such runs. */
    private static final String WORD_OR_GAP = "[\\pL\\pM\\pN]+|[^\\pL\\pM\\pN]+";

    private LetterCase() {}

    static FunctionRow row(String name) {
        return FunctionRow.of(call -> change(name, call.argument(0), call.chooses("char_set", "ASCII_ONLY")));
    }

    private static Sql change(String name, Sql text, boolean ascii) {
        return switch (name) {
            case "lower" -> lower(text, ascii);
            case "upper" -> upper(text, ascii);
            case "capitalize" -> capitalized(text, ascii);
            case "swapcase" ->
                TextFunctionRows.mapPieces(
                        text,
                        "(?s:.)",
                        letter -> sql(
                                "CASE WHEN $0 = $1 THEN $2 ELSE $1 END",
                                letter,
                                lower(letter, ascii),
                                upper(letter, ascii)));
            case "initcap" ->
                TextFunctionRows.mapPieces(text, WORD_OR_GAP, word -> capitalized(lower(word, ascii), ascii));
            default ->
                TextFunctionRows.mapPieces(
                        text,
                        WORD_OR_GAP,
                        word -> sql(
                                "CASE WHEN lower($0) IN ('a', 'an', 'the') THEN $0 ELSE $1 END",
                                word,
                                capitalized(word, ascii)));
        };
    }

    static Sql lower(Sql text, boolean ascii) {
        return sql(ascii ? "translate($0, " + CAPITAL + ", " + SMALL + ")" : "lower($0)", text);
    }

    private static Sql upper(Sql text, boolean ascii) {
        return sql(ascii ? "translate($0, " + SMALL + ", " + CAPITAL + ")" : "upper($0)", text);
    }

    private static Sql capitalized(Sql text, boolean ascii) {
        return let(text, bound -> sql("$0 || substring($1, 2)", upper(sql("left($0, 1)", bound), ascii), bound));
    }
}
