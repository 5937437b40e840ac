package dev.ferry.consumer.api.internal.io;

import com.google.protobuf.ByteString;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows in memory, up to a number of bytes that is judged from their values. */
public final class RowBuffer {
    /** A few of these can be full at once and leave the engine most of the heap. */
    static final long USUAL_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 12, 256L << 20);

    private static final int OBJECT_BYTES = 24;
    private static final int SAMPLED_ITEMS = 1024;

    private RowBuffer() {}

    /** Adds rows until they take so many bytes, and tells whether the source may have more. */
    static boolean fill(List<@Nullable Object[]> rows, Supplier<@Nullable Object @Nullable []> source, long bytes) {
        for (long taken = 0; taken < bytes; ) {
            var row = source.get();
            if (row == null) {
                return false;
            }
            rows.add(row);
            taken += sizeOfRow(row);
        }
        return true;
    }

    public static long sizeOfRow(@Nullable Object[] row) {
        long bytes = OBJECT_BYTES;
        for (Object value : row) {
            bytes += size(value);
        }
        return bytes;
    }

    /** About the heap that a value takes. A long list is judged by its first items. */
    public static long size(@Nullable Object value) {
        if (value == null || value instanceof Long || value instanceof Double || value instanceof Integer) {
            return OBJECT_BYTES;
        }
        long content = 0;
        if (value instanceof String text) {
            content = 2L * text.length();
        } else if (value instanceof ByteString bytes) {
            content = bytes.size();
        } else if (value instanceof Collection<?> items) {
            content = items.stream()
                            .limit(SAMPLED_ITEMS)
                            .mapToLong(RowBuffer::size)
                            .sum()
                    * Math.max(SAMPLED_ITEMS, items.size())
                    / SAMPLED_ITEMS;
        } else if (value instanceof Map<?, ?> map) {
            content = size(map.keySet()) + size(map.values()) + 2L * OBJECT_BYTES * map.size();
        }
        return 2 * OBJECT_BYTES + content;
    }
}
