package dev.ferry.plans.internal.repair;

import dev.ferry.plans.internal.wire.MessagePath;
import dev.ferry.plans.internal.wire.MessageReader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that have fired on one plan, and who wrote it, which decides whether some of them may. */
public final class Repairs {
    public record Fired(Repair rule, int count, String firstPath) {}

    /** Spellings that Ferry chooses for the version or the consumer that it writes for. In its plans they are no faults. */
    private static final Set<Repair> FOR_A_TARGET = EnumSet.of(
            Repair.EXTENSION_URI,
            Repair.OLD_FETCH,
            Repair.OLD_GROUPING,
            Repair.OLD_VIRTUAL_TABLE,
            Repair.OLD_JOIN_TYPE,
            Repair.OLD_TIME_TYPE,
            Repair.OLD_INTERVAL,
            Repair.FUNCTION_BY_NAME,
            Repair.FUNCTION_SIGNATURE,
            Repair.PRODUCER_FUNCTION,
            Repair.DECLARED_TYPE);

    private final Origin origin;
    private final Untold untold;
    private final @Nullable DataFusionDoubts doubts;
    private final @Nullable IbisPlans ibis;
    private final Map<Repair, MessagePath> firstPlaces = new EnumMap<>(Repair.class);
    private final Map<Repair, Integer> counts = new EnumMap<>(Repair.class);

    public Repairs(Origin origin, Untold untold) {
        this.untold = untold;
        this.origin = origin;
        this.doubts = origin.isDataFusion() ? new DataFusionDoubts(untold) : null;
        this.ibis = origin.isIbis() ? new IbisPlans(this) : null;
    }

    public Origin origin() {
        return origin;
    }

    /** Null unless Ibis wrote the plan. */
    public @Nullable IbisPlans ibis() {
        return ibis;
    }

    /** Null unless DataFusion wrote the plan. */
    public @Nullable DataFusionDoubts doubts() {
        return doubts;
    }

    public Untold untold() {
        return untold;
    }

    public void fire(Repair rule, MessageReader at) {
        if (origin.isFerry() && FOR_A_TARGET.contains(rule)) {
            return;
        }
        firstPlaces.putIfAbsent(rule, at.place());
        counts.merge(rule, 1, Integer::sum);
    }

    public List<Fired> fired() {
        List<Fired> fired = new ArrayList<>();
        firstPlaces.forEach(
                (rule, place) -> fired.add(new Fired(rule, counts.getOrDefault(rule, 0), place.toString())));
        return fired;
    }
}
