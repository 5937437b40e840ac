package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import dev.ferry.plans.FerryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Regular expressions. With Unicode's classes, Java's are the spec's (ICU's) but for two kinds of set. One instance serves one call. */
final class Regexes {
    private static final Option CASE = Option.of("case_sensitivity", "CASE_SENSITIVE", "CASE_INSENSITIVE");
    private static final Option MULTILINE = Option.of("multiline", "MULTILINE_DISABLED", "MULTILINE_ENABLED");
    private static final Option DOTALL = Option.of("dotall", "DOTALL_DISABLED", "DOTALL_ENABLED");

    /** POSIX's named classes and ICU's set difference, which Java would take for plain characters. */
    private static final Pattern FOREIGN_SET = Pattern.compile("\\[:\\^?\\w+:]|\\[[^\\]]*(]--|--\\[|[^\\[^]--\\\\p)");

    /** A quotation, an escape, a set or an anchor. */
    private static final Pattern TOKEN =
            Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*+]|[$^]");

    private static final Pattern INLINE_MULTILINE = Pattern.compile("\\(\\?[a-z]*m[a-z]*[-:)]");
    private static final String ASCII_BOUNDARY = "(?-Ui:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";

    @FunctionalInterface
    private interface Body {
        @Nullable
        Object of(Regexes regexes, Arguments arguments);
    }

    /** The groups of one match, and its place in the text. */
    private record Match(int start, int end, List<@Nullable String> groups) {}

    private final Site site;

    /** The latest pattern. Threads share it. */
    private volatile @Nullable Compiled latest;

    private record Compiled(String source, Pattern pattern) {}

    private Regexes(Site site) {
        this.site = site;
    }

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "string");
        Map.<String, Body>of(
                        "regexp_match_substring", Regexes::substring,
                        "regexp_match_substring_all", Regexes::substrings,
                        "regexp_strpos", Regexes::position,
                        "regexp_count_substring",
                                (regexes, a) -> (long)
                                        regexes.matches(a, a.integerOr(2, 1)).size(),
                        "regexp_replace", Regexes::replace,
                        "regexp_string_split", Regexes::split)
                .forEach((name, body) ->
                        table.add(name, site -> new Regexes(site).computation(body), CASE, MULTILINE, DOTALL));
    }

    private Computation computation(Body body) {
        try {
            site.constant(1).ifPresent(pattern -> compile((String) pattern));
        } catch (FerryException e) {
            throw FerryException.unsupported(e.reason());
        }
        return site.strict(a -> body.of(this, a));
    }

    private Pattern compile(String pattern) {
        Compiled known = latest;
        if (known != null && known.source().equals(pattern)) {
            return known.pattern();
        }
        if (FOREIGN_SET.matcher(pattern).find()) {
            throw FerryException.unsupported(
                            "the calcite engine cannot read the named class or set difference in the regular expression '"
                                    + pattern + "'")
                    .in(site.call());
        }
        boolean multiline = site.is(MULTILINE, "MULTILINE_ENABLED")
                || INLINE_MULTILINE.matcher(pattern).find();
        int flags = Pattern.UNICODE_CHARACTER_CLASS
                | Pattern.UNIX_LINES
                | (site.is(CASE, "CASE_INSENSITIVE") ? Pattern.CASE_INSENSITIVE : 0)
                | (site.is(MULTILINE, "MULTILINE_ENABLED") ? Pattern.MULTILINE : 0)
                | (site.is(DOTALL, "DOTALL_ENABLED") ? Pattern.DOTALL : 0);
        try {
            Pattern compiled = Pattern.compile(
                    TOKEN.matcher(pattern)
                            .replaceAll(token -> Matcher.quoteReplacement(anchor(token.group(), multiline))),
                    flags);
            latest = new Compiled(pattern, compiled);
            return compiled;
        } catch (PatternSyntaxException e) {
            throw site.failure("cannot read the regular expression '" + pattern + "': " + e.getDescription());
        }
    }

    /** Spells an anchor so that it means what it does on every engine, and leaves other tokens alone. */
    private static String anchor(String token, boolean multiline) {
        return switch (token) {
            case "^" -> multiline ? "(?<![^\\n])" : token;
            case "$" -> multiline ? token : "\\z";
            case "\\b" -> "(?:" + ASCII_BOUNDARY + ")";
            case "\\B" -> "(?!" + ASCII_BOUNDARY + ")";
            default -> token;
        };
    }

    private long atLeast(long least, long value, String name) {
        if (value < least) {
            throw site.failure("the " + name + " is " + value + ", and must be at least " + least);
        }
        return value;
    }

    /** The matches in the text from a position on. */
    private List<Match> matches(Arguments a, long position) {
        int skipped =
                Text.slice(a.text(0), 0, atLeast(1, position, "position") - 1).length();
        String text = a.text(0).substring(skipped);
        Matcher matcher = compile(a.text(1)).matcher(new Metered(text));
        GrowingList<Match> matches = new GrowingList<>(site);
        int from = 0;
        while (from <= text.length() && matcher.find(from)) {
            List<@Nullable String> groups = new ArrayList<>();
            for (int group = 0; group <= matcher.groupCount(); group++) {
                groups.add(matcher.group(group));
            }
            matches.add(
                    new Match(skipped + matcher.start(), skipped + matcher.end(), groups), 2 * RowBuffer.size(groups));
            from = matcher.end();
            if (matcher.start() == from) {
                from += from < text.length() ? Character.charCount(text.codePointAt(from)) : 1;
            }
        }
        return matches.items();
    }

    private Optional<Match> occurrence(Arguments a) {
        return matches(a, a.integerOr(2, 1)).stream()
                .skip(atLeast(1, a.integerOr(3, 1), "occurrence") - 1)
                .findFirst();
    }

    private @Nullable String group(Match match, long group) {
        if (atLeast(0, group, "group") >= match.groups().size()) {
            throw site.failure("the pattern has no group " + group);
        }
        return match.groups().get((int) group);
    }

    private @Nullable String substring(Arguments a) {
        return occurrence(a).map(match -> group(match, a.integerOr(4, 0))).orElse(null);
    }

    private List<@Nullable String> substrings(Arguments a) {
        List<@Nullable String> found = new ArrayList<>();
        matches(a, a.integer(2)).forEach(match -> found.add(group(match, a.integer(3))));
        return found;
    }

    private long position(Arguments a) {
        return occurrence(a)
                .map(match -> a.text(0).codePointCount(0, match.start()) + 1L)
                .orElse(0L);
    }

    private String replace(Arguments a) {
        long wanted = atLeast(0, a.integerOr(4, 0), "occurrence");
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int occurrence = 0;
        for (Match match : matches(a, a.integerOr(3, 1))) {
            boolean touchesLast = occurrence++ > 0 && match.end() == copied;
            if (wanted == 0 ? !touchesLast : occurrence == wanted) {
                expand(a.text(2), match, result.append(a.text(0), copied, match.start()));
                GrowingList.requireRoom(site, 2L * result.length());
                copied = match.end();
            }
        }
        return result.append(a.text(0).substring(copied)).toString();
    }

    /** In a replacement, a backslash stands before a group's digit or before another backslash. */
    private void expand(String replacement, Match match, StringBuilder result) {
        for (int i = 0; i < replacement.length(); i++) {
            if (replacement.charAt(i) != '\\') {
                result.append(replacement.charAt(i));
                continue;
            }
            char escaped = ++i < replacement.length() ? replacement.charAt(i) : ' ';
            if (escaped >= '0' && escaped <= '9') {
                result.append(Objects.requireNonNullElse(group(match, escaped - '0'), ""));
            } else if (escaped == '\\') {
                result.append(escaped);
            } else {
                throw site.failure("in the replacement '" + replacement
                        + "', a backslash must stand before a digit or a backslash");
            }
        }
    }

    /** Ends a search that backtracks without end, which nothing else could stop. */
    private final class Metered implements CharSequence {
        private static final long BASE_STEPS = 200_000_000;
        private static final long STEPS_PER_CHARACTER = 100;

        private final String text;
        private long left;

        Metered(String text) {
            this.text = text;
            this.left = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            Checkpoint.pass();
            if (left-- == 0) {
                throw site.failure("the regular expression backtracks too much; simplify it, or use --engine duckdb");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private List<String> split(Arguments a) {
        String text = a.text(0);
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (Match match : matches(a, 1)) {
            // An empty match parts two characters, and makes no empty part.
            if (match.end() > match.start() || (match.start() > start && match.start() < text.length())) {
                parts.add(text.substring(start, match.start()));
                start = match.end();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
