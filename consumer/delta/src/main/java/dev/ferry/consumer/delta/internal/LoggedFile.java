package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.table.ListedColumn;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the log says of a data file.
 *
 * @param path without escapes, and not yet checked against what a plan may read
 * @param statistics as JSON
 */
record LoggedFile(
        String path,
        Map<ListedColumn, @Nullable Object> partition,
        @Nullable String statistics,
        @Nullable DeletionVectorDescriptor deletions) {}
