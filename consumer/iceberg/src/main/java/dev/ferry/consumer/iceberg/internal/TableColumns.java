package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A table's columns, each found in a file by its field id, or by the table's name mapping in a file that has none. */
final class TableColumns {
    private final TableMetadata metadata;
    private final Schema schema;
    private final NameMapping mapping;
    private final List<ListedColumn> top;

    TableColumns(TableMetadata metadata, Schema schema) {
        this.metadata = metadata;
        this.schema = schema;
        this.mapping = NameMappingParser.fromJson(metadata.property(TableProperties.DEFAULT_NAME_MAPPING, "[]"));
        this.top = schema.columns().stream().map(this::column).toList();
    }

    List<ListedColumn> top() {
        return top;
    }

    Schema schema() {
        return schema;
    }

    /** The top column that holds a field, with nothing else in it. The field may since have been dropped. */
    ListedColumn holding(int id) {
        Schema having = Stream.concat(
                        Stream.of(schema),
                        metadata.schemas().stream()
                                .sorted(Comparator.comparingInt(Schema::schemaId)
                                        .reversed()))
                .filter(candidate -> candidate.findField(id) != null)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no schema has the field " + id));
        return column(TypeUtil.select(having, Set.of(id)).columns().get(0));
    }

    /** Whether a column that is now a timestamp was a date, whose statistics the library would misread. */
    boolean wasADate(Types.NestedField field) {
        return !field.type().equals(Types.DateType.get())
                && metadata.schemas().stream()
                        .anyMatch(older -> Types.DateType.get().equals(older.findType(field.fieldId())));
    }

    ListedColumn column(Types.NestedField field) {
        MappedField mapped = mapping.find(field.fieldId());
        ListedColumn column =
                typed(field).storedAs(field.fieldId(), mapped == null ? List.of() : List.copyOf(mapped.names()));
        Object initial = IcebergValues.of(field.initialDefault(), column.type());
        return initial == null ? column : column.withInitial(new Expr.Literal(initial, column.type()));
    }

    private ListedColumn typed(Types.NestedField field) {
        var type = field.type();
        if (type.isNestedType()) {
            return ListedColumn.nested(
                    field.name(),
                    type.isStructType() ? Kind.STRUCT : type.isListType() ? Kind.LIST : Kind.MAP,
                    type.asNestedType().fields().stream().map(this::column).toList());
        }
        return IcebergValues.type(type)
                .map(known -> ListedColumn.of(field.name(), known))
                .orElseGet(() -> ListedColumn.unreadable(field.name(), type.toString()));
    }
}
