package dev.ferry.consumer.delta.internal;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text in which the log keeps a file's partition. An instant without an offset is left as a wall clock's time, for {@link WallClocks}. */
final class PartitionValues {
    private static final String ESCAPE = "\\" + "u00";
    private static final Pattern ESCAPED_BYTES = Pattern.compile("(?:" + Pattern.quote(ESCAPE) + "\\p{XDigit}{2})++");

    private PartitionValues() {}

    static Map<ListedColumn, @Nullable Object> parse(
            String label, List<DeltaColumn> columns, Map<String, String> texts) {
        Map<String, String> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        inAnyCase.putAll(texts);
        Map<ListedColumn, @Nullable Object> values = new HashMap<>();
        for (DeltaColumn column : columns) {
            if (column.isPartition()) {
                String text = inAnyCase.get(column.physicalName());
                values.put(column.listed(), text == null || text.isEmpty() ? null : parse(label, column, text));
            }
        }
        return values;
    }

    private static @Nullable Object parse(String label, DeltaColumn column, String text) {
        if (column.type().is(Kind.BINARY)) {
            // Spark writes the bytes as UTF-8, and deltalake spells out an escape for each.
            return ESCAPED_BYTES.matcher(text).matches()
                    ? ByteString.copyFrom(HexFormat.of().parseHex(text.replace(ESCAPE, "")))
                    : ByteString.copyFromUtf8(text);
        }
        try {
            boolean isWallClock = column.type().is(Kind.TIMESTAMP_TZ) && !WallClocks.hasOffset(text);
            return Conversions.parse(
                    text, isWallClock ? Type.timestamp(column.type().precision()) : column.type());
        } catch (IllegalArgumentException e) {
            throw FerryException.queryFailed("the log of " + label + " has the partition "
                    + column.listed().name() + "=" + text + ", which is no "
                    + column.type().label());
        }
    }
}
