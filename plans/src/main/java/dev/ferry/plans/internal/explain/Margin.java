package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Breaks text into lines that fit a terminal. Control characters are spelled as escapes.
 *
 * @param width the cells of a line
 * @param cells how many of them a code point takes
 */
public record Margin(int width, IntUnaryOperator cells) {
    public static final Margin NONE = new Margin(Integer.MAX_VALUE, codePoint -> 1);

    private static final int LEAST_ROOM = 10;

    boolean fits(String line) {
        return Controls.spelled(line).codePoints().map(cells).sum() <= width;
    }

    /** The text behind one margin on its first line, and behind another on the others. */
    public List<String> lines(String first, String others, String text) {
        String shown = Controls.spelled(text);
        List<String> lines = new ArrayList<>();
        int start = 0;
        do {
            String lead = lines.isEmpty() ? first : others;
            int end = end(shown, start, Math.max(LEAST_ROOM, width - lead.length()));
            lines.add(lead + shown.substring(start, end));
            start = shown.startsWith(" ", end) ? end + 1 : end;
        } while (start < shown.length());
        return lines;
    }

    /** Where the line that starts here ends: between items or conditions if it can, and else between words. */
    private int end(String text, int start, int room) {
        int word = start;
        int item = start;
        for (int at = start, left = room; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (at > start && text.charAt(at) == ' ') {
                word = at;
                boolean parts = ",;".indexOf(text.charAt(at - 1)) >= 0
                        || text.startsWith(" AND ", at)
                        || text.startsWith(" OR ", at);
                item = parts ? at : item;
            }
            left -= cells.applyAsInt(text.codePointAt(at));
            if (left < 0) {
                return item - start > room / 3 ? item : word > start ? word : at;
            }
        }
        return text.length();
    }
}
