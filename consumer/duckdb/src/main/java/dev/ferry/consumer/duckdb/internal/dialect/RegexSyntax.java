package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.fail;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.sql;
import static dev.ferry.consumer.duckdb.internal.dialect.Snippets.textOf;

import dev.ferry.consumer.sql.CallSite;
import dev.ferry.consumer.sql.Sql;
import java.util.List;
import java.util.function.Function;

/** Turns the spec's regular expressions, which are ICU's, into RE2's. */
final class RegexSyntax {
    static final String ESCAPE_OR_CHARACTER = "(?s)\\\\?.";

    private static final String QUOTE_SET_OR_PIECE = "(?s)\\\\Q.*?(\\\\E|$)|\\[\\^?\\]?(\\\\.|[^\\]\\\\])*\\]|\\\\?.";
    private static final String WORD = "\\pL\\pM\\p{Nd}\\p{Pc}";
    private static final String SPACE = "\\t\\n\\v\\f\\r\\x{85}\\pZ";
    private static final List<String> CLASSES = List.of("\\d", "\\D", "\\w", "\\W", "\\s", "\\S");

    /** Each of the classes by itself, and between the brackets of a set. */
    private static final List<String> SETS =
            List.of("\\p{Nd}", "\\P{Nd}", "[" + WORD + "]", "[^" + WORD + "]", "[" + SPACE + "]", "[^" + SPACE + "]");

    private static final List<String> MEMBERS = List.of(
            "\\p{Nd}",
            "\\P{Nd}",
            WORD,
            "\\p{Nl}\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}\\pS\\pZ\\pC",
            SPACE,
            "\\pL\\pM\\pN\\pP\\pS\\p{Cf}\\p{Co}\\x00-\\x08\\x0e-\\x1f\\x7f-\\x84\\x86-\\x9f");
    private static final String SAME_ESCAPES = "AaBbfnpPrtxz";

    private final CallSite call;
    private final String pattern;
    private final StringBuilder result = new StringBuilder();
    private int at;
    private boolean inClass;

    private RegexSyntax(CallSite call, String pattern) {
        this.call = call;
        this.pattern = pattern;
    }

    /** The call's pattern with its options, as a group that captures nothing. */
    static Sql pattern(CallSite call) {
        String flags = (call.chooses(TextFunctionRows.CASE_SENSITIVITY, "CASE_SENSITIVE") ? "" : "i")
                + (call.chooses("multiline", "MULTILINE_ENABLED") ? "m" : "")
                + (call.chooses("dotall", "DOTALL_ENABLED") ? "s" : "");
        String open = "(?" + flags + ":";
        Sql pattern = call.argument(1);
        if (pattern.value() instanceof String known) {
            return textOf(open + new RegexSyntax(call, known).translate() + ")");
        }
        Sql translated = TextFunctionRows.mapPieces(
                pattern,
                QUOTE_SET_OR_PIECE,
                piece -> sql(
                        "CASE WHEN NOT starts_with($0, '[') THEN $1 WHEN regexp_matches($0, '&&|--|[^\\\\]\\[') THEN $2 ELSE $3 END",
                        piece,
                        lookUp(piece, SETS),
                        fail("DuckDB has no nested sets or set operations in a regular expression"),
                        TextFunctionRows.mapPieces(piece, ESCAPE_OR_CHARACTER, member -> lookUp(member, MEMBERS))));
        return sql("$0 || $1 || ')'", textOf(open), translated);
    }

    private static Sql lookUp(Sql piece, List<String> meanings) {
        Function<List<String>, Sql> list =
                items -> Sql.list(items.stream().map(Snippets::textOf).toList());
        return sql("coalesce([$1][list_position([$2], $0)], $0)", piece, list.apply(meanings), list.apply(CLASSES));
    }

    private String translate() {
        while (at < pattern.length()) {
            char c = pattern.charAt(at);
            if (c == '\\' && at + 1 < pattern.length()) {
                at += 2;
                escape(pattern.charAt(at - 1));
            } else if (inClass) {
                classMember(c);
            } else {
                refuse(
                        "lookaround, atomic groups or comments",
                        "(?=",
                        "(?!",
                        "(?<=",
                        "(?<!",
                        "(?>",
                        "(?#",
                        "(?x",
                        "(?w");
                refuse("possessive quantifiers", "*+", "++", "?+", "}+");
                inClass = c == '[';
                copy(inClass && pattern.startsWith("[^", at) ? 2 : 1);
                if (inClass && pattern.startsWith("]", at)) {
                    copy(1);
                }
            }
        }
        return result.toString();
    }

    private void classMember(char c) {
        refuse("nested sets or set operations", "[", "&&", "--");
        inClass = c != ']';
        copy(1);
    }

    private void escape(char c) {
        switch (c) {
            case 'd', 'D', 'w', 'W', 's', 'S' ->
                result.append((inClass ? MEMBERS : SETS).get(CLASSES.indexOf("\\" + c)));
            case 'u' -> {
                result.append("\\x{");
                copy(4);
                result.append('}');
            }
            case 'Q' -> {
                int end = pattern.indexOf("\\E", at);
                result.append("\\Q");
                copy((end < 0 ? pattern.length() : end) - at);
                result.append("\\E");
                at += 2;
            }
            default -> {
                if (c < 128 && Character.isLetterOrDigit(c) && SAME_ESCAPES.indexOf(c) < 0) {
                    throw call.unsupported("\\" + c + " in a regular expression");
                }
                result.append(c < 128 ? "\\" : "").append(c);
                if ("pPx".indexOf(c) >= 0 && pattern.startsWith("{", at)) {
                    copy(Math.max(0, pattern.indexOf('}', at) + 1 - at));
                }
            }
        }
    }

    private void copy(int count) {
        int end = Math.min(pattern.length(), at + count);
        result.append(pattern, at, end);
        at = end;
    }

    private void refuse(String what, String... starts) {
        for (String start : starts) {
            if (pattern.startsWith(start, at)) {
                throw call.unsupported(what + " in a regular expression");
            }
        }
    }
}
