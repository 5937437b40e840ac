package dev.ferry.consumer.api.internal.output;

import dev.ferry.plans.internal.Controls;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;

/** Makes text harmless to a terminal. */
public final class Visible {
    private Visible() {}

    /** The text on one line, with control characters and changes of direction spelled as escapes. */
    public static String text(String text) {
        return Controls.spelled(text);
    }

    /** How many of a terminal's cells a character takes. */
    public static int cells(int codePoint) {
        return codePoint < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    /** As {@link #text}, but with its line ends kept. */
    public static String lines(String text) {
        return Stream.of(text.split("\n", -1)).map(Visible::text).collect(Collectors.joining("\n"));
    }
}
