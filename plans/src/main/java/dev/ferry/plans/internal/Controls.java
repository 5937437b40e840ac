package dev.ferry.plans.internal;

import java.util.HexFormat;

/** The characters that act on a terminal or a page, and are not shown by it: controls, and changes of direction. */
public final class Controls {
    public static final int LONGEST_ESCAPE = 6;

    private Controls() {}

    public static boolean isControl(char c) {
        return Character.isISOControl(c)
                || c == 0x061C
                || c == 0x200E
                || c == 0x200F
                || (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069);
    }

    /** The text on one line, with these characters spelled as Java and JSON spell them. */
    public static String spelled(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!isControl(c)) {
                shown.append(c);
            } else {
                shown.append(
                        switch (c) {
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            case '\t' -> "\\t";
                            default -> "\\u" + HexFormat.of().toHexDigits(c);
                        });
            }
        }
        return shown.toString();
    }
}
