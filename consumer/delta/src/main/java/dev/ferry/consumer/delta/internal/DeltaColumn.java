package dev.ferry.consumer.delta.internal;

import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.types.TypeWideningChecker;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TypeChange;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A column of a table.
 *
 * @param physicalName what the log's partition values and statistics call it
 */
record DeltaColumn(ListedColumn listed, String physicalName, boolean isPartition) {
    private static final Map<String, Type> TYPES = Map.ofEntries(
            Map.entry("boolean", Type.BOOLEAN),
            Map.entry("byte", Type.I8),
            Map.entry("short", Type.I16),
            Map.entry("integer", Type.I32),
            Map.entry("long", Type.I64),
            Map.entry("float", Type.FP32),
            Map.entry("double", Type.FP64),
            Map.entry("binary", Type.BINARY),
            Map.entry("date", Type.DATE),
            Map.entry("timestamp", Type.timestampTz(6)),
            Map.entry("timestamp_ntz", Type.timestamp(6)));

    /** The type of a column that has only nulls, which Kernel does not parse. It is read as text. */
    private static final Pattern VOID = Pattern.compile("([Tt]ype\"\\s*:\\s*)\"void\"");

    static List<DeltaColumn> of(String label, SnapshotImpl snapshot) {
        ColumnMappingMode mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
        if (mode != ColumnMappingMode.NONE
                && snapshot.getProtocol().getMinReaderVersion() != 2
                && !snapshot.getProtocol()
                        .getReaderFeatures()
                        .contains(TableFeatures.COLUMN_MAPPING_RW_FEATURE.featureName())) {
            throw FerryException.unsupported(label + " maps its columns by " + mode
                    + " without the feature columnMapping, so its files could be read in two ways");
        }
        Mapping mapping = new Mapping(label, mode);
        Set<String> partitions = snapshot.getMetadata().getPartitionColNames();
        String schema = VOID.matcher(snapshot.getMetadata().getSchemaString()).replaceAll("$1\"string\"");
        return DataTypeJsonSerDe.deserializeStructType(schema).fields().stream()
                .map(field -> {
                    // A file may hold a partition's column too, but the log's value is the one that counts.
                    boolean isPartition = partitions.contains(field.getName().toLowerCase(Locale.ROOT));
                    return new DeltaColumn(
                            isPartition ? mapping.unbound(field) : mapping.bound(field),
                            mapping.physicalName(field),
                            isPartition);
                })
                .toList();
    }

    static List<ListedColumn> listed(List<DeltaColumn> columns) {
        return columns.stream().map(DeltaColumn::listed).toList();
    }

    Type type() {
        return listed.type();
    }

    private record Mapping(String label, ColumnMappingMode mode) {
        String physicalName(StructField field) {
            return mode == ColumnMappingMode.NONE
                    ? field.getName()
                    : (String) noted(field, ColumnMapping.COLUMN_MAPPING_PHYSICAL_NAME_KEY);
        }

        ListedColumn bound(StructField field) {
            return mode == ColumnMappingMode.ID
                    ? unbound(field)
                            .storedAs(
                                    Math.toIntExact((Long) noted(field, ColumnMapping.COLUMN_MAPPING_ID_KEY)),
                                    List.of())
                    : unbound(field).storedAs(null, List.of(physicalName(field)));
        }

        private Object noted(StructField field, String key) {
            Object value = field.getMetadata().get(key);
            if (value == null) {
                throw FerryException.queryFailed(
                        label + " maps its columns, but " + field.getName() + " has no " + key);
            }
            return value;
        }

        ListedColumn unbound(StructField field) {
            for (TypeChange change : field.getTypeChanges()) {
                if (!TypeWideningChecker.isWideningSupported(change.getFrom(), change.getTo())) {
                    throw FerryException.unsupported(label + " changed " + field.getName() + " from " + change.getFrom()
                            + " to " + change.getTo() + ", which the feature typeWidening does not cover");
                }
            }
            String name = field.getName();
            DataType type = field.getDataType();
            if (type instanceof StructType struct) {
                return ListedColumn.nested(
                        name,
                        Kind.STRUCT,
                        struct.fields().stream().map(this::bound).toList());
            } else if (type instanceof ArrayType list) {
                return ListedColumn.nested(name, Kind.LIST, List.of(unbound(list.getElementField())));
            } else if (type instanceof MapType map) {
                return ListedColumn.nested(
                        name, Kind.MAP, List.of(unbound(map.getKeyField()), unbound(map.getValueField())));
            } else if (type instanceof DecimalType decimal) {
                return ListedColumn.of(name, Type.decimal(decimal.getPrecision(), decimal.getScale()));
            }
            Type simple = type instanceof StringType ? Type.STRING : TYPES.get(type.toString());
            return simple == null ? ListedColumn.unreadable(name, type.toString()) : ListedColumn.of(name, simple);
        }
    }
}
