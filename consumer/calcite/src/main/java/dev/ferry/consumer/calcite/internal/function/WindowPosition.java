package dev.ferry.consumer.calcite.internal.function;

import org.jspecify.annotations.Nullable;

/** The current row of a window partition. Rows count from 0, and an end is one past the last. */
public interface WindowPosition {
    int row();

    int size();

    /** The first row that sorts equal to the current one. */
    int peersStart();

    int peersEnd();

    /** How many distinct sort keys come before the current one. */
    int peerGroup();

    int frameStart();

    /** Not above the start, if the frame is empty. */
    int frameEnd();

    @Nullable
    Object argument(int index, int row);
}
