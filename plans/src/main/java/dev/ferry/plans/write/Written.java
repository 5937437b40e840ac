package dev.ferry.plans.write;

import dev.ferry.plans.types.Schema;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/**
 * A relation's message, and the columns that it emits.
 *
 * @param kind its field in {@code Rel}
 * @param width how many columns it has before any emit
 * @param names a hint of what to call the emitted columns, depth-first, or none
 */
record Written(String kind, MessageWriter body, int width, List<Integer> emit, List<String> names) {
    Written(String kind, MessageWriter body, int width) {
        this(kind, body, width, range(0, width), List.of());
    }

    static List<Integer> range(int from, int to) {
        return new Range(from, to);
    }

    /** Holds no number, since each relation of a wide plan has one. */
    private static final class Range extends AbstractList<Integer> {
        private final int from;
        private final int to;

        Range(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public Integer get(int index) {
            return from + Objects.checkIndex(index, size());
        }

        @Override
        public int size() {
            return to - from;
        }
    }

    /** The same relation with these of its output columns. */
    Written select(List<Integer> columns) {
        return new Written(kind, body, width, columns.stream().map(emit::get).toList(), List.of());
    }

    Written named(Schema schema) {
        return new Written(kind, body, width, emit, schema.depthFirstNames());
    }

    /** Whether the relation's {@code common} is there, and is heeded, in every version. */
    boolean takesEmit() {
        return !List.of("reference", "write", "update", "ddl").contains(kind);
    }

    MessageWriter rel() {
        if (!names.isEmpty() && takesEmit()) {
            body.child("common").set("hint", MessageWriter.of("output_names", names));
        }
        if (!(emit instanceof Range all && all.from == 0 && all.to == width) && !emit.equals(range(0, width))) {
            body.child("common").set("emit", MessageWriter.of("output_mapping", emit));
        } else if (takesEmit()) {
            body.child("common").set("direct", new MessageWriter());
        }
        return MessageWriter.of(kind, body);
    }
}
