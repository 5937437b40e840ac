package dev.ferry.consumer.sql;

import dev.ferry.plans.internal.Heap;

/** Collects the text of one statement. */
final class Printer {
    /** Deeper queries are indented no further, so that the text grows in step with the plan. */
    private static final int MAX_INDENT = 12;

    /** A lambda's parameter, numbered when it is first printed. */
    static final class Variable implements Printable {
        private int number;

        @Override
        public void print(Printer printer) {
            if (number == 0) {
                number = ++printer.variables;
            }
            printer.append("_v").append(Integer.toString(number));
        }
    }

    private final StringBuilder text = new StringBuilder(1024);
    private int depth;
    private int variables;

    static void checkLength(long characters) {
        Heap.requireText(characters, "the plan's SQL");
    }

    Printer append(String piece) {
        checkLength((long) text.length() + piece.length());
        text.append(piece);
        return this;
    }

    boolean endsWith(String piece) {
        return text.indexOf(piece, text.length() - piece.length()) >= 0;
    }

    Printer newLine() {
        text.append('\n');
        for (int i = Math.min(depth, MAX_INDENT); i > 0; i--) {
            text.append("  ");
        }
        return this;
    }

    /** Starts a line that is indented one more, as are those up to {@link #outdent}. */
    Printer indent() {
        depth++;
        return newLine();
    }

    Printer outdent() {
        depth--;
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
