package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Functions that look for one text in another. */
final class TextSearch {
    private TextSearch() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "string");
        table.add("starts_with", site -> folded(site, String::startsWith), Option.CASE);
        table.add("ends_with", site -> folded(site, String::endsWith), Option.CASE);
        table.add("contains", site -> folded(site, String::contains), Option.CASE);
        table.add("like", site -> folded(site, TextSearch::like), Option.CASE);
        table.add("strpos", site -> folded(site, TextSearch::position), Option.CASE);
        table.add("count_substring", site -> folded(site, TextSearch::occurrences), Option.CASE);
        table.add(
                "replace",
                site -> {
                    UnaryOperator<String> folding = Text.folding(site);
                    return site.strict(a -> Text.join(site, a.text(2), split(site, a.text(0), a.text(1), folding)));
                },
                Option.CASE);
        table.add(
                "string_split",
                site -> site.strict(a -> a.text(1).isEmpty() && !a.text(0).isEmpty()
                        ? characters(site, a.text(0))
                        : split(site, a.text(0), a.text(1), UnaryOperator.identity())));
    }

    private static Computation folded(Site site, BiFunction<String, String, Object> body) {
        UnaryOperator<String> folding = Text.folding(site);
        return Site.binary((text, sought) -> body.apply(folding.apply((String) text), folding.apply((String) sought)))
                .neverFailing();
    }

    private static List<String> characters(Site site, String text) {
        GrowingList<String> characters = new GrowingList<>(site);
        text.codePoints().forEach(point -> characters.add(Character.toString(point)));
        return characters.items();
    }

    private static long occurrences(String text, String sought) {
        long count = 0;
        for (int at = sought.isEmpty() ? -1 : text.indexOf(sought);
                at >= 0;
                at = text.indexOf(sought, at + sought.length())) {
            count++;
        }
        return count;
    }

    private static long position(String text, String sought) {
        int index = text.indexOf(sought);
        return index < 0 ? 0 : text.codePointCount(0, index) + 1;
    }

    /** The parts between the occurrences. Empty text occurs nowhere. */
    private static List<String> split(Site site, String text, String separator, UnaryOperator<String> folding) {
        String searched = folding.apply(text);
        String sought = folding.apply(separator);
        GrowingList<String> parts = new GrowingList<>(site);
        int start = 0;
        for (int at = sought.isEmpty() ? -1 : searched.indexOf(sought); at >= 0; at = searched.indexOf(sought, start)) {
            parts.add(text.substring(start, at));
            start = at + sought.length();
        }
        parts.add(text.substring(start));
        return parts.items();
    }

    /** On a mismatch it goes back only to the last %, which then takes characters up to the next that can follow it. */
    private static boolean like(String text, String pattern) {
        int at = 0;
        int next = 0;
        int afterWildcard = -1;
        int retry = 0;
        while (at < text.length()) {
            boolean more = next < pattern.length();
            if (more && pattern.charAt(next) == '%') {
                afterWildcard = ++next;
                retry = at;
                if (next == pattern.length()) {
                    return true;
                }
            } else if (more && pattern.charAt(next) == '_') {
                at += Character.charCount(text.codePointAt(at));
                next++;
            } else if (more && pattern.charAt(next) == text.charAt(at)) {
                at++;
                next++;
            } else if (afterWildcard >= 0) {
                Checkpoint.pass();
                retry += Character.charCount(text.codePointAt(retry));
                char sought = pattern.charAt(afterWildcard);
                retry = sought == '_' ? retry : text.indexOf(sought, retry);
                if (retry < 0) {
                    return false;
                }
                at = retry;
                next = afterWildcard;
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '%') {
            next++;
        }
        return next == pattern.length();
    }
}
