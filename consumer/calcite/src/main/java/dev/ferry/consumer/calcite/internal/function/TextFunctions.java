package dev.ferry.consumer.calcite.internal.function;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that measure, cut, pad and recase text. */
final class TextFunctions {
    private static final Option NULLS = Option.of("null_handling", "ACCEPT_NULLS", "IGNORE_NULLS");
    private static final Option START = Option.of("negative_start", "WRAP_FROM_END", "LEFT_OF_BEGINNING", "ERROR");
    private static final Option CHARACTERS = Option.of("char_set", "UTF8", "ASCII_ONLY");
    private static final Option PADDING = Option.of("padding", "RIGHT", "LEFT");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
    private static final Set<String> ARTICLES = Set.of("a", "an", "the");
    private static final long MAX_LENGTH = 1L << 29;

    private TextFunctions() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "string");
        table.add(
                "char_length",
                site -> site.strict(a -> (long) Text.length(a.text(0))).neverFailing());
        table.add("octet_length", site -> site.strict(a -> bytes(a.text(0))).neverFailing());
        table.add(
                "bit_length",
                site -> site.strict(a -> Byte.SIZE * bytes(a.text(0))).neverFailing());
        table.add(
                "concat",
                site -> site.lenient(
                        a -> a.hasNull() && site.is(NULLS, "ACCEPT_NULLS") ? null : join(site, "", a.present(0))),
                NULLS);
        table.add("concat_ws", site -> site.lenient(a -> a.isNull(0) ? null : join(site, a.text(0), a.present(1))));
        table.add("substring", site -> site.strict(a -> substring(site, a)), START);
        table.add(
                "left",
                site -> site.strict(a -> Text.slice(a.text(0), 0, kept(a))).neverFailing());
        table.add(
                "right",
                site -> site.strict(a -> Text.slice(a.text(0), Text.length(a.text(0)) - kept(a), Long.MAX_VALUE))
                        .neverFailing());
        table.add("repeat", site -> site.strict(a -> repeat(site, a.text(0), a.integer(1))));
        table.add(
                "reverse",
                site -> site.strict(a -> new StringBuilder(a.text(0)).reverse().toString()));
        table.add("replace_slice", site -> site.strict(TextFunctions::replaceSlice));
        table.add("ltrim", site -> site.strict(a -> trim(a, true, false)).neverFailing());
        table.add("rtrim", site -> site.strict(a -> trim(a, false, true)).neverFailing());
        table.add("trim", site -> site.strict(a -> trim(a, true, true)).neverFailing());
        table.add("lpad", site -> site.strict(a -> pad(site, a, missing -> missing)));
        table.add("rpad", site -> site.strict(a -> pad(site, a, missing -> 0)));
        table.add(
                "center",
                site -> site.strict(a -> Text.length(a.text(0)) >= a.integer(1)
                        ? a.text(0)
                        : pad(site, a, missing -> (missing + (site.is(PADDING, "LEFT") ? 1 : 0)) / 2)),
                PADDING);
        table.add(
                "lower",
                site -> site.strict(a -> recase(site, a.text(0), Character::toLowerCase))
                        .neverFailing(),
                CHARACTERS);
        table.add(
                "upper",
                site -> site.strict(a -> recase(site, a.text(0), TextFunctions::upper))
                        .neverFailing(),
                CHARACTERS);
        table.add("swapcase", site -> site.strict(a -> recase(site, a.text(0), TextFunctions::swapCase)), CHARACTERS);
        table.add("capitalize", site -> site.strict(a -> capitalize(site, a.text(0))), CHARACTERS);
        table.add(
                "initcap",
                site -> site.strict(
                        a -> capitalizeWords(site, recase(site, a.text(0), Character::toLowerCase), Set.of())),
                CHARACTERS);
        table.add("title", site -> site.strict(a -> capitalizeWords(site, a.text(0), ARTICLES)), CHARACTERS);
    }

    private static long bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static String join(Site site, String separator, Stream<Object> parts) {
        return Text.join(site, separator, parts.map(String.class::cast).toList());
    }

    private static String substring(Site site, Arguments a) {
        long start = a.integer(1);
        if (start < 0 && site.is(START, "ERROR")) {
            throw site.failure("the start " + start + " is negative");
        }

        long from = start < 0 && site.is(START, "WRAP_FROM_END") ? Text.length(a.text(0)) + start : start - 1;
        return Text.slice(a.text(0), from, a.size() > 2 ? from + a.integer(2) : Long.MAX_VALUE);
    }

    /** A negative count keeps all but so many. */
    private static long kept(Arguments a) {
        return a.integer(1) < 0 ? Text.length(a.text(0)) + a.integer(1) : a.integer(1);
    }

    private static String repeat(Site site, String text, long count) {
        if (count <= 0 || text.isEmpty()) {
            return "";
        }
        if (count > MAX_LENGTH / text.length()) {
            throw site.failure("the result would be longer than " + MAX_LENGTH + " characters");
        }
        GrowingList.requireRoom(site, count * text.length());
        return text.repeat((int) count);
    }

    private static @Nullable String replaceSlice(Arguments a) {
        String text = a.text(0);
        long start = a.integer(1);
        if (start < 1 || start > Text.length(text) || a.integer(2) < 0) {
            return null;
        }
        return Text.slice(text, 0, start - 1)
                + a.text(3)
                + Text.slice(text, start - 1 + Math.min(a.integer(2), text.length()), Long.MAX_VALUE);
    }

    private static String trim(Arguments a, boolean left, boolean right) {
        String text = a.text(0);
        String unwanted = a.text(1);
        int start = 0;
        int end = text.length();
        while (left && start < end && unwanted.indexOf(text.codePointAt(start)) >= 0) {
            start += Character.charCount(text.codePointAt(start));
        }
        while (right && start < end && unwanted.indexOf(text.codePointBefore(end)) >= 0) {
            end -= Character.charCount(text.codePointBefore(end));
        }
        return text.substring(start, end);
    }

    /** {@code onTheLeft} gives, of the missing characters, how many go before the text. */
    private static String pad(Site site, Arguments a, IntUnaryOperator onTheLeft) {
        String text = a.text(0);
        long missing = a.integer(1) - Text.length(text);
        if (missing <= 0) {
            return Text.slice(text, 0, a.integer(1));
        }

        if (a.text(2).isEmpty()) {
            throw site.failure("there are no characters to pad with");
        }
        String padding = repeat(site, a.text(2), missing / Text.length(a.text(2)) + 1);
        int before = onTheLeft.applyAsInt((int) missing);
        return Text.slice(padding, 0, before) + text + Text.slice(padding, 0, missing - before);
    }

    private static String recase(Site site, String text, IntUnaryOperator change) {
        return Text.map(text, site.is(CHARACTERS, "ASCII_ONLY"), change);
    }

    /** Java leaves the sharp s as it is, though it has a capital. */
    private static int upper(int point) {
        return point == 'ß' ? 'ẞ' : Character.toUpperCase(point);
    }

    private static int swapCase(int point) {
        int lower = Character.toLowerCase(point);
        return lower == point ? upper(point) : lower;
    }

    private static String capitalize(Site site, String text) {
        return recase(site, Text.slice(text, 0, 1), TextFunctions::upper) + Text.slice(text, 1, Long.MAX_VALUE);
    }

    private static String capitalizeWords(Site site, String text, Set<String> exceptions) {
        return WORD.matcher(text)
                .replaceAll(word -> exceptions.contains(word.group().toLowerCase(Locale.ROOT))
                        ? word.group()
                        : capitalize(site, word.group()));
    }
}
