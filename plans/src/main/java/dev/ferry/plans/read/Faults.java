package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Collects a plan's faults, so that one of them does not hide the next. */
final class Faults {
    private static final int MOST_KEPT = 100;

    /** Faults that only follow from another are not kept, but they take time too. */
    private static final int MOST_PASSED_OVER = 1000;

    private final List<FerryException> found = new ArrayList<>();
    private int passedOver;
    private boolean pastLimit;

    /** Ends the reading at once, where a fault would only end one relation or expression. */
    static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    List<FerryException> all() {
        return found;
    }

    /** Returns whether the fault is new. */
    boolean add(FerryException fault) {
        if (found.stream().anyMatch(other -> Objects.equals(other.getMessage(), fault.getMessage()))) {
            passOver();
            return false;
        }
        found.add(fault);
        if (found.size() >= MOST_KEPT) {
            throw new Stop();
        }
        return true;
    }

    /** A field that was not understood may be the cause of the other faults, so those come first. */
    void addUnread(MessageReader plan) {
        List<FerryException> unread = new ArrayList<>();
        plan.reportUnread(fault -> {
            if (unread.size() < MOST_KEPT) {
                unread.add(fault);
            }
        });
        found.addAll(0, unread);
    }

    void passOver() {
        if (++passedOver >= MOST_PASSED_OVER && !found.isEmpty()) {
            throw new Stop();
        }
    }

    boolean isPastLimit() {
        return pastLimit;
    }

    /** For a limit that the plan is past. */
    Stop stop(FerryException fault) {
        pastLimit = true;
        found.add(0, fault);
        return new Stop();
    }
}
