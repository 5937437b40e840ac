package dev.ferry.consumer.api.internal.parquet;

import dev.ferry.consumer.api.spi.EarlyValues;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Spark 2, and a later one in its legacy mode, counts early days by the Julian calendar, and early instants by other
 * offsets of its zone than today's. Read as Parquet defines them, those values are off by days or minutes.
 */
public final class OldCalendar {
    private static final String SPARK = "org.apache.spark.";

    private OldCalendar() {}

    /** What a file's statistics tell of a column's values that are early enough. */
    public enum Early {
        POSSIBLE,
        CERTAIN
    }

    /** By their positions, the columns that Spark wrote so and that may have such values. */
    static Map<Integer, Early> columns(FileMetaData file, List<Footer.Column> columns) {
        Map<String, String> notes = new HashMap<>();
        if (file.isSetKey_value_metadata()) {
            file.getKey_value_metadata().forEach(note -> notes.put(note.getKey(), String.valueOf(note.getValue())));
        }
        if (!notes.containsKey(SPARK + "sql.parquet.row.metadata")) {
            return Map.of();
        }
        String version = notes.getOrDefault(SPARK + "version", "2.");
        boolean numbers = version.startsWith("2.") || notes.containsKey(SPARK + "legacyDateTime");
        boolean int96 =
                version.startsWith("2.") || version.startsWith("3.0.") || notes.containsKey(SPARK + "legacyINT96");
        List<SchemaElement> leaves = file.getSchema().stream()
                .filter(element -> element.isSetType() && element.getNum_children() == 0)
                .toList();
        Map<Integer, Early> found = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Footer.Column column = columns.get(i);
            for (int leaf = column.firstLeaf(); leaf < column.firstLeaf() + column.leaves(); leaf++) {
                Long first = numbers ? firstSafe(leaves.get(leaf)) : null;
                if (int96 && leaves.get(leaf).getType() == Type.INT96) {
                    found.putIfAbsent(i, Early.POSSIBLE);
                } else if (first != null) {
                    for (RowGroup group : file.getRow_groups()) {
                        Long least = least(group.getColumns().get(leaf).getMeta_data());
                        if (least == null) {
                            found.putIfAbsent(i, Early.POSSIBLE);
                        } else if (least < first) {
                            found.put(i, Early.CERTAIN);
                        }
                    }
                }
            }
        }
        return found;
    }

    /** The least stored number that both calendars read alike, or none for a type that Spark never shifts. */
    private static @Nullable Long firstSafe(SchemaElement leaf) {
        LogicalType logical = leaf.getLogicalType();
        if (logical != null
                && logical.isSetTIMESTAMP()
                && !logical.getTIMESTAMP().isIsAdjustedToUTC()) {
            return null;
        }
        ConvertedType type = leaf.getConverted_type();
        long millis = EarlyValues.FIRST_MOMENT.toInstant(ZoneOffset.UTC).toEpochMilli();
        if (type == ConvertedType.TIMESTAMP_MILLIS || type == ConvertedType.TIMESTAMP_MICROS) {
            return type == ConvertedType.TIMESTAMP_MILLIS ? millis : millis * 1000;
        }
        return type == ConvertedType.DATE ? EarlyValues.FIRST_DAY.toEpochDay() : null;
    }

    private static @Nullable Long least(ColumnMetaData chunk) {
        Statistics known = chunk.getStatistics();
        if (known == null || !(known.isSetMin_value() || known.isSetMin())) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.wrap(known.isSetMin_value() ? known.getMin_value() : known.getMin())
                .order(ByteOrder.LITTLE_ENDIAN);
        return chunk.getType() == Type.INT32 ? bytes.getInt() : bytes.getLong();
    }
}
