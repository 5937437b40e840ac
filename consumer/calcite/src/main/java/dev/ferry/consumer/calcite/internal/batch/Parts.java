package dev.ferry.consumer.calcite.internal.batch;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of a relation, in parts that threads can compute side by side. Their order is that of the parts. */
@FunctionalInterface
public interface Parts extends AutoCloseable {
    /**
     * The next part, which is the caller's to close.
     *
     * @param early whether the parts before it may be unfinished. Only a part that is given early may be computed on
     *     another thread, or before it is needed
     * @return null if none can be given early, or else at the end
     */
    @Nullable
    BatchStream next(boolean early);

    /** Whether no part is ever given early. */
    default boolean isSerial() {
        return false;
    }

    /** Frees what the parts share. */
    @Override
    default void close() {}

    /** Parts that may all be computed early. */
    static Parts of(Iterator<BatchStream> parts) {
        return early -> parts.hasNext() ? parts.next() : null;
    }

    /** One part, which is opened and computed only as its rows are needed. */
    static Parts serial(Supplier<BatchStream> open) {
        return new Parts() {
            private boolean given;

            @Override
            public @Nullable BatchStream next(boolean early) {
                if (early || given) {
                    return null;
                }
                given = true;
                return open.get();
            }

            @Override
            public boolean isSerial() {
                return true;
            }
        };
    }

    /** The parts of each source in turn. A source is opened when those before it are finished. */
    static <T> Parts concat(List<T> sources, Function<T, Parts> open) {
        Iterator<T> pending = sources.iterator();
        return new Parts() {
            private Parts current = early -> null;

            @Override
            public @Nullable BatchStream next(boolean early) {
                BatchStream part = current.next(early);
                while (part == null && !early && pending.hasNext()) {
                    close();
                    current = open.apply(pending.next());
                    part = current.next(false);
                }
                return part;
            }

            @Override
            public void close() {
                current.close();
                current = early -> null;
            }
        };
    }

    default Parts map(UnaryOperator<BatchStream> change) {
        return map(change, () -> {});
    }

    /** Parts that also do this when they are closed. */
    default Parts closing(Runnable release) {
        return map(part -> part, release);
    }

    private Parts map(UnaryOperator<BatchStream> change, Runnable release) {
        return new Parts() {
            @Override
            public @Nullable BatchStream next(boolean early) {
                BatchStream part = Parts.this.next(early);
                return part == null ? null : change.apply(part);
            }

            @Override
            public boolean isSerial() {
                return Parts.this.isSerial();
            }

            @Override
            public void close() {
                Parts.this.close();
                release.run();
            }
        };
    }
}
