package dev.ferry.consumer.api.internal.parquet;

import dev.ferry.plans.types.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Spark 2, and a later one in its legacy mode, counts early days by the Julian calendar, and early instants by other
 * offsets of its zone than today's. Read as Parquet defines them, those values are off by days or minutes.
 */
public final class OldCalendar {
    private static final LocalDate FIRST_DAY = LocalDate.of(1582, 10, 15);
    private static final LocalDateTime FIRST_MOMENT = LocalDateTime.of(1900, 1, 1, 0, 0);
    private static final String SPARK = "org.apache.spark.";

    private OldCalendar() {}

    /** Those that Spark wrote so, unless their statistics show that no value is early enough. */
    static Set<Integer> columns(FileMetaData file, List<Footer.Column> columns) {
        Map<String, String> notes = new HashMap<>();
        if (file.isSetKey_value_metadata()) {
            file.getKey_value_metadata().forEach(note -> notes.put(note.getKey(), String.valueOf(note.getValue())));
        }
        if (!notes.containsKey(SPARK + "sql.parquet.row.metadata")) {
            return Set.of();
        }
        String version = notes.getOrDefault(SPARK + "version", "2.");
        boolean numbers = version.startsWith("2.") || notes.containsKey(SPARK + "legacyDateTime");
        boolean int96 =
                version.startsWith("2.") || version.startsWith("3.0.") || notes.containsKey(SPARK + "legacyINT96");
        Set<Integer> found = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            Footer.Column column = columns.get(i);
            if (column.type()
                    .contains(type -> type.is(Kind.DATE) || type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_TZ))) {
                for (RowGroup group : file.getRow_groups()) {
                    ColumnMetaData chunk =
                            group.getColumns().get(column.firstLeaf()).getMeta_data();
                    if (column.type().kind().isNested()
                            ? numbers || int96
                            : chunk.getType() == Type.INT96 ? int96 : numbers && !isRecent(chunk)) {
                        found.add(i);
                    }
                }
            }
        }
        return found;
    }

    /** A timestamp passes from 1970 on, whatever its unit. */
    private static boolean isRecent(ColumnMetaData chunk) {
        Statistics known = chunk.getStatistics();
        if (known == null || !known.isSetMin_value()) {
            return false;
        }
        ByteBuffer least = ByteBuffer.wrap(known.getMin_value()).order(ByteOrder.LITTLE_ENDIAN);
        return chunk.getType() == Type.INT32 ? least.getInt() >= FIRST_DAY.toEpochDay() : least.getLong() >= 0;
    }

    /** Whether a value of such a column, or a part of it, is early enough to be off. */
    public static boolean shifts(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().anyMatch(OldCalendar::shifts);
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().anyMatch(entry -> shifts(entry.getKey()) || shifts(entry.getValue()));
        } else if (value instanceof Instant instant) {
            return instant.isBefore(FIRST_MOMENT.toInstant(ZoneOffset.UTC));
        }
        return (value instanceof LocalDate day && day.isBefore(FIRST_DAY))
                || (value instanceof LocalDateTime time && time.isBefore(FIRST_MOMENT));
    }
}
