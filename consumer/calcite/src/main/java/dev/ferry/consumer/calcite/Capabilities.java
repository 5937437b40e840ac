package dev.ferry.consumer.calcite;

import dev.ferry.consumer.api.spi.Support;
import dev.ferry.consumer.calcite.internal.algebra.Lowering;
import dev.ferry.consumer.calcite.internal.batch.BatchSource;
import dev.ferry.consumer.calcite.internal.function.Functions;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** What the engine runs. */
final class Capabilities {
    private static final BatchSource NO_ROWS = BatchSource.range(0);

    private Capabilities() {}

    static Support support() {
        List<Support.Feature> features = new ArrayList<>();
        for (String relation : List.of(
                "read",
                "virtualTable",
                "filter",
                "project",
                "join",
                "aggregate",
                "sort",
                "fetch",
                "setOp",
                "shared",
                "range",
                "unnest",
                "recursive",
                "transform")) {
            features.add(new Support.Feature(Support.Category.RELATION, relation));
        }
        features.add(new Support.Feature(
                Support.Category.RELATION, "change", Map.of(), "tables that are not Parquet files"));
        for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.FUNCTION, Kind.UNBOUND))) {
            features.add(new Support.Feature(
                    Support.Category.TYPE,
                    kind.specName(),
                    Map.of(),
                    kind.hasSubseconds() ? "more than 9 digits of a second" : ""));
        }
        features.addAll(Functions.features());
        return new Support(features);
    }

    /** The API makes a change to files out of queries, so only what the change computes is checked. */
    static void check(Rel relation) {
        if (relation instanceof Rel.Change change) {
            change.queries().forEach(Capabilities::check);
        } else {
            new Lowering(read -> NO_ROWS).lowerRoot(relation);
        }
    }
}
