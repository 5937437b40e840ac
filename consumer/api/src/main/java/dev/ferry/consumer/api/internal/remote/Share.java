package dev.ferry.consumer.api.internal.remote;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** How much of a read is fetched. It is asked about the read's files in their order. */
interface Share {
    Share ALL = matching -> matching.isEmpty() ? List.of() : List.of(matching);

    /** Every file, with no rows. */
    Share FOOTERS = matching -> List.of(new BitSet());

    /** The row groups of each copy to make of a file. */
    List<BitSet> take(BitSet matching);

    /** Whether it has left a row group out, so that nothing after that is wanted. */
    default boolean isCutShort() {
        return false;
    }

    /** So many first row groups. A larger share is cut at the same places, so it fetches only what it adds. */
    final class First implements Share {
        static final int GROWTH = 4;

        private final long groups;
        private long taken;
        private long nextCut = 1;
        private boolean cutShort;

        /** The number is a power of {@link #GROWTH}. */
        First(long groups) {
            this.groups = groups;
        }

        @Override
        public List<BitSet> take(BitSet matching) {
            List<BitSet> copies = new ArrayList<>();
            for (int group : matching.stream().toArray()) {
                if (taken == groups) {
                    cutShort = true;
                    break;
                }
                if (copies.isEmpty() || taken == nextCut) {
                    copies.add(new BitSet());
                }
                nextCut *= taken == nextCut ? GROWTH : 1;
                copies.get(copies.size() - 1).set(group);
                taken++;
            }
            return copies;
        }

        @Override
        public boolean isCutShort() {
            return cutShort;
        }
    }
}
