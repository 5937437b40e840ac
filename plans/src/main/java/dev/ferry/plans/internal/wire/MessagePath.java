package dev.ferry.plans.internal.wire;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a message is in its plan. It is a class and not a record because a record's methods would recurse. */
public final class MessagePath {
    static final MessagePath TOP = new MessagePath(null, "", -1);
    private static final int SHOWN_AT_EACH_END = 40;

    private final @Nullable MessagePath parent;
    private final String field;
    private final int index;

    MessagePath(@Nullable MessagePath parent, String field, int index) {
        this.parent = parent;
        this.field = field;
        this.index = index;
    }

    /** Such as {@code relations[0].root.input.filter}. The middle of a very long path is left out. */
    @Override
    public String toString() {
        List<String> steps = new ArrayList<>();
        for (MessagePath place = this; place.parent != null; place = place.parent) {
            steps.add(place.index < 0 ? place.field : place.field + "[" + place.index + "]");
        }
        Collections.reverse(steps);
        int omitted = steps.size() - 2 * SHOWN_AT_EACH_END;
        if (omitted > 1) {
            steps.subList(SHOWN_AT_EACH_END, SHOWN_AT_EACH_END + omitted).clear();
            steps.add(SHOWN_AT_EACH_END, "(" + omitted + " more)");
        }
        return steps.isEmpty() ? "the top of the plan" : String.join(".", steps);
    }
}
