package dev.ferry.plans.internal.wire;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Heap;

/** Counts what a plan file holds without building any of it, since two bytes of a file can take hundreds in memory. */
public final class PlanSize {

    // The most that reading a plan and writing it again was seen to keep for each.
    private static final int BYTES_PER_MESSAGE = 640;
    private static final int BYTES_PER_VALUE = 80;
    private static final int BYTES_PER_CHARACTER = 16;

    private long heap;

    public static void checkBytes(long count) {
        if (count > PlanCodec.MAX_BYTES) {
            throw FerryException.unsupported(
                    "the plan is larger than the limit of " + (PlanCodec.MAX_BYTES >> 20) + " MiB");
        }
    }

    public void addMessage(int depth) {
        if (depth > PlanCodec.MAX_NESTING) {
            throw PlanCodec.tooDeep();
        }
        add(BYTES_PER_MESSAGE);
    }

    /** A number, or a text of this length. */
    public void addValue(int length) {
        add(BYTES_PER_VALUE + (long) BYTES_PER_CHARACTER * length);
    }

    /** Bytes that are not looked into yet. Where they may hold messages, every two of them can be one. */
    void addOpaque(int length, boolean mayHoldMessages) {
        add(BYTES_PER_MESSAGE + (long) length * (mayHoldMessages ? BYTES_PER_MESSAGE / 2 : BYTES_PER_CHARACTER));
    }

    private void add(long bytes) {

        heap += bytes;
        Heap.require(heap, "the size of the plan");
    }

    /** Damage is left for the parser to report. */
    void addJson(byte[] file) {
        heap += 2L * file.length;
        int depth = 0;
        int text = 0;
        for (int i = 0; i < file.length; i++) {
            switch (file[i]) {
                case '{' -> addMessage(depth++);
                case ':' -> text = 0;
                case ',', '}', ']' -> {
                    depth -= file[i] == '}' ? 1 : 0;
                    if (text > 0) {
                        addValue(text);
                    }
                    text = 0;
                }
                case '"' -> {
                    int start = i++;
                    while (i < file.length && file[i] != '"') {
                        i += file[i] == '\\' ? 2 : 1;
                    }
                    text = i - start;
                    // A key is dropped once it is read, and a file may end inside a text.
                    Heap.require((long) BYTES_PER_CHARACTER * text, "the size of the plan");
                }
                case ' ', '\t', '\r', '\n', '[' -> {}
                default -> text++;
            }
        }
    }
}
