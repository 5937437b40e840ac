package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;

/** The ways in which DuckDB and DataFusion write LIKE and regular expressions. */
final class ProducerPatterns {

    private ProducerPatterns() {}

    static boolean apply(PendingCall draft, Origin origin) {
        int count = draft.arguments.size();
        String name = draft.name;
        switch (name) {
            case "regex_match", "regex_imatch", "regex_not_match", "regex_not_imatch" -> {
                if (name.endsWith("imatch")) {
                    draft.prefer("case_sensitivity", "CASE_INSENSITIVE");
                }
                search(draft, name.contains("not") ? "equal" : "gt");
            }
            case "regexp_matches", "regexp_like" -> {
                if (count == 3 && takeFlags(draft)) {
                    throw FerryException.unsupported(name + " has no flag g");
                }
                search(draft, "gt");
            }
            case "regexp_replace" -> {
                if (!origin.isDuckDb() || count < 3 || count > 4) {
                    return false;
                }
                // The standard function replaces every match, and these the first unless a flag says otherwise.
                boolean all = count == 4 && takeFlags(draft);
                draft.addArgument(Expr.Literal.of(1L));
                draft.addArgument(Expr.Literal.of(all ? 0L : 1L));
            }
            case "like" -> {
                return escape(draft, origin);
            }
            case "~~", "like_match", "like_escape" -> like(draft, origin, false, false);
            case "!~~", "like_not_match", "not_like_escape" -> like(draft, origin, true, false);
            case "~~*", "like_imatch", "ilike_escape", "ilike" -> like(draft, origin, false, true);
            case "!~~*", "like_not_imatch", "not_ilike_escape" -> like(draft, origin, true, true);

            default -> {
                return false;
            }
        }
        return true;
    }

    /** DuckDB writes both {@code <>} and NOT LIKE as {@code not_equal}. They agree on a text without a wildcard. */
    static void checkNotEqual(PendingCall draft, Untold untold) {
        if (draft.arguments.size() != 2
                || !draft.kind(0).isText()
                || !draft.kind(1).isText()) {
            return;
        }
        String what = "the NOT LIKE of a not_equal";
        String text = draft.textLiteral(1);
        Expr pattern = draft.arguments.get(1);
        if (text == null) {
            Expr wild = Catalog.call(
                    "or",
                    Catalog.call("contains", pattern, Expr.Literal.of("%")),
                    Catalog.call("contains", pattern, Expr.Literal.of("_")));
            draft.arguments.set(1, untold.whereAlike(Catalog.call("not", wild), what, pattern));
        } else if (text.matches("(?s).*[%_].*") && !untold.shows(" != '" + text + "'", "!~~")) {
            untold.refuse(what + " with '" + text + "'");
        }
    }

    /** Turns the last argument into options, and tells whether it asks for every match. */
    private static boolean takeFlags(PendingCall draft) {
        int last = draft.arguments.size() - 1;
        String flags = draft.textLiteral(last);
        if (flags == null || !flags.matches("[gi]*")) {
            throw FerryException.unsupported("the flags of " + draft.name + " must be a literal with only g and i");
        }
        draft.arguments.remove(last);
        if (flags.contains("i")) {
            draft.prefer("case_sensitivity", "CASE_INSENSITIVE");
        }
        return flags.contains("g");
    }

    private static void like(PendingCall draft, Origin origin, boolean negated, boolean ignoresCase) {
        draft.name = "like";
        if (negated) {
            draft.then(match -> Catalog.call("not", match));
        }
        if (ignoresCase) {
            draft.prefer("case_sensitivity", "CASE_INSENSITIVE");
        }
        escape(draft, origin);
    }

    /** Compares the position of a regular expression's first match with 0. */
    private static void search(PendingCall draft, String comparison) {
        draft.name = "regexp_strpos";
        draft.addArgument(Expr.Literal.of(1L));
        draft.addArgument(Expr.Literal.of(1L));
        draft.then(position -> Catalog.call(comparison, position, Expr.Literal.of(0L)));
    }

    /** The standard {@code like} has no escape character, so a pattern that has one becomes a regular expression. */
    private static boolean escape(PendingCall draft, Origin origin) {
        int count = draft.arguments.size();
        if (count != 2 && count != 3) {
            return false;
        }
        String pattern = draft.textLiteral(1);
        String escape = count == 3 ? draft.textLiteral(2) : null;
        if (count == 2 || (draft.arguments.remove(2) instanceof Expr.Literal literal && literal.value() == null)) {
            if (origin.isDataFusion() && pattern == null) {
                Expr plain =
                        Catalog.call("not", Catalog.call("contains", draft.arguments.get(1), Expr.Literal.of("\\")));
                draft.arguments.set(
                        1, Untold.unless(plain, "a computed LIKE pattern with a backslash", draft.arguments.get(1)));
            }
            if (!origin.isDataFusion() || pattern == null || !pattern.contains("\\")) {
                return count == 3;
            }
            // DataFusion's default.
            escape = "\\";
        }
        if (pattern == null || escape == null || escape.codePointCount(0, escape.length()) != 1) {
            throw FerryException.unsupported(
                    "like with an escape character needs a literal pattern and a literal character");
        }
        draft.arguments.set(1, Expr.Literal.of(regex(pattern, escape.codePointAt(0))));
        draft.prefer("dotall", "DOTALL_ENABLED");
        search(draft, "gt");
        return true;
    }

    private static String regex(String pattern, int escape) {
        StringBuilder regex = new StringBuilder("^");
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (!escaped && character == escape) {
                escaped = true;
                continue;
            }
            if (!escaped && (character == '%' || character == '_')) {
                regex.append(character == '%' ? ".*" : ".");
            } else {
                regex.append("\\.^$|?*+()[]{}".indexOf(character) >= 0 ? "\\" : "")
                        .appendCodePoint(character);
            }
            escaped = false;
        }
        if (escaped) {
            throw FerryException.invalid("the like pattern '" + pattern + "' ends with its escape character");
        }
        return regex + "\\z";
    }
}
