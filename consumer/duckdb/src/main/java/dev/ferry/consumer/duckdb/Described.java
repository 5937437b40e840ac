package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.sql.Scan;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;

/** The columns of a Parquet file or a stored table. */
record Described(List<String> names, List<SourceType> types) {
    static Described of(Database database, String from) {

        List<List<String>> columns = database.inspect("DESCRIBE SELECT * FROM " + from);
        List<String> names = columns.stream().map(column -> column.get(0)).toList();
        return new Described(
                names,
                columns.stream().map(column -> SourceType.parse(column.get(1))).toList());
    }

    Schema schema(String label) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Type type = types.get(i).type();
            if (type == null) {
                throw FerryException.unsupported("column " + names.get(i) + " of " + label + " is "
                        + types.get(i).sql() + ", which Substrait has no type for");
            }
            fields.add(new Field(names.get(i), type.is(Kind.UNBOUND) ? Type.STRING : type));
        }
        return new Schema(fields);
    }

    List<Scan.Column> bind(String label, Schema wanted) {
        List<Scan.Column> columns = new ArrayList<>();
        for (int position : Columns.bind(label, wanted.names(), names)) {
            Field field = wanted.field(columns.size());
            SourceType source = types.get(position);
            columns.add(new Scan.Column(
                    names.get(position),
                    value -> source.holdsAsItIs(field.type())
                            ? value
                            : Conversion.reading(label, field, source.label()).apply(value, source, field.type())));
        }
        return columns;
    }
}
