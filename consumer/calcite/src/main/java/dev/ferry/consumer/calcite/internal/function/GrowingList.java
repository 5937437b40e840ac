package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.api.internal.io.RowBuffer;
import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import dev.ferry.plans.FerryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list that a function makes. It fails before it fills the heap, where any other query's thread could be the one to fail. */
final class GrowingList<T extends @Nullable Object> {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final Site site;
    private final List<T> items = new ArrayList<>();
    private long bytes;

    GrowingList(Site site) {
        this.site = site;
    }

    /** Fails unless a list or a text may take so much. */
    static void requireRoom(Site site, long bytes) {
        if (bytes > MOST_BYTES) {
            throw FerryException.queryFailed("out of memory: "
                            + site.call().function().name() + " would take more than " + (MOST_BYTES >> 20)
                            + " MB for one value, which is a quarter of the Java heap. Give Java more with -Xmx")
                    .in(site.call());
        }
    }

    void add(T item) {
        // The same object again, such as a constant, takes only a place.
        boolean repeats = !items.isEmpty() && isSame(items.get(items.size() - 1), item);
        add(item, repeats ? Long.BYTES : RowBuffer.size(item));
    }

    void add(T item, long itemBytes) {
        Checkpoint.pass();
        bytes += itemBytes;
        requireRoom(site, bytes);
        items.add(item);
    }

    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return one == other;
    }

    List<T> items() {
        return items;
    }
}
