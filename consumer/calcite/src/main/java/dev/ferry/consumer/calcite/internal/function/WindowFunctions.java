package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ranks, and the functions that read another row of the partition. */
final class WindowFunctions {
    private static final Option DOMAIN = Option.of("on_domain_error", "ERROR", "NAN");

    private WindowFunctions() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "arithmetic");
        Map.<String, Computation.Positional>of(
                        "row_number", at -> at.row() + 1L,
                        "rank", at -> at.peersStart() + 1L,
                        "dense_rank", at -> at.peerGroup() + 1L,
                        "percent_rank", at -> at.peersStart() / Math.max(1.0, at.size() - 1),
                        "cume_dist", at -> at.peersEnd() / (double) at.size(),
                        "first_value", at -> inFrame(at, at.frameStart()),
                        "last_value", at -> inFrame(at, at.frameEnd() - 1L))
                .forEach((name, code) -> table.add(name, site -> new Computation.Window(code)));
        table.add("ntile", site -> new Computation.Window(at -> tile(site, at)));
        table.add("nth_value", site -> new Computation.Window(at -> nth(site, at)), DOMAIN);
        table.add("lead", site -> new Computation.Window(at -> neighbour(site, at, 1)));
        table.add("lag", site -> new Computation.Window(at -> neighbour(site, at, -1)));
    }

    private static @Nullable Object inFrame(WindowPosition at, long row) {
        return row >= at.frameStart() && row < at.frameEnd() ? at.argument(0, (int) row) : null;
    }

    private static @Nullable Object nth(Site site, WindowPosition at) {
        Object offset = at.argument(1, at.row());
        if (offset instanceof Integer place && place > 0) {
            return inFrame(at, at.frameStart() + (place - 1L));
        }
        return site.undefined(
                site.is(DOMAIN, "NAN") && !site.kind().isFloat() ? "NULL" : site.get(DOMAIN),
                "the offset " + offset + " is not positive");
    }

    /** The first tiles are one row larger than the rest. */
    private static @Nullable Object tile(Site site, WindowPosition at) {
        if (!(at.argument(0, at.row()) instanceof Number tiles)) {
            return null;
        }
        if (tiles.longValue() < 1) {
            throw site.failure("the number of tiles is " + tiles + ", and must be at least 1");
        }
        long small = at.size() / tiles.longValue();
        long large = at.size() % tiles.longValue();
        return Numbers.integer(
                1 + (at.row() < large * (small + 1) ? at.row() / (small + 1) : (at.row() - large) / small),
                site.kind());
    }

    private static @Nullable Object neighbour(Site site, WindowPosition at, long direction) {
        Object offset = site.arity() > 1 ? at.argument(1, at.row()) : Integer.valueOf(1);
        if (offset == null) {
            return null;
        }
        long row = at.row() + direction * (Integer) offset;
        if (row >= 0 && row < at.size()) {
            return at.argument(0, (int) row);
        }
        return site.arity() > 2 ? at.argument(2, at.row()) : null;
    }
}
