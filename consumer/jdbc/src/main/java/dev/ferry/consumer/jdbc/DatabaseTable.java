package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table or a view. */
final class DatabaseTable implements Table {
    private final DatabaseSnapshot snapshot;
    private final List<String> name;
    private @Nullable Layout layout;

    record Layout(List<String> name, Vendor vendor, List<Column> columns) {}

    DatabaseTable(DatabaseSnapshot snapshot, List<String> name) {
        this.snapshot = snapshot;
        this.name = name;
    }

    private synchronized Layout layout() {
        if (layout == null) {
            layout = snapshot.describe(name);
        }
        return layout;
    }

    /** A column that cannot be read is said to be text, so that only a query that uses it is refused. */
    @Override
    public Schema schema() {
        return new Schema(layout().columns().stream()
                .map(column -> new Field(column.name(), Objects.requireNonNullElse(column.type(), Type.STRING)))
                .toList());
    }

    @Override
    public Input scan(Request request) {
        List<String> names = layout().columns().stream().map(Column::name).toList();
        List<Column> used = new ArrayList<>();
        for (int position : request.positions(request.label(), names)) {
            Field wanted = request.columns().field(used.size());
            if (position == Columns.ABSENT) {
                throw Columns.missing(request.label(), wanted.name(), names);
            }
            Column column = layout().columns().get(position);
            checkReadable(request.label(), column, wanted);
            used.add(column);
        }
        Scan scan = new Scan(snapshot, request.label(), layout(), used, request.columns(), where(request, used));
        snapshot.add(scan);
        return new Input.Streamed(request.label(), scan);
    }

    private static void checkReadable(String label, Column column, Field wanted) {
        Type stored = column.type();
        if (stored == null) {
            throw FerryException.unsupported("column " + column.name() + " of " + label + " is " + column.typeName()
                    + ", which Substrait has no type for; leave it out, or cast it in a view");
        }
        if (!Conversions.possible(stored, wanted.type())
                || !Conversions.possible(innermost(stored), innermost(wanted.type()))) {
            throw Columns.badType(label, wanted, column.typeName());
        }
    }

    /** An array may have more dimensions than its column declares. */
    private static Type innermost(Type type) {
        return type.is(Kind.LIST) ? innermost(type.child(0)) : type;
    }

    private Optional<Sql> where(Request request, List<Column> used) {
        int[] room = {layout().vendor().maxParameters()};
        return Condition.of(request.filters())
                .translate(
                        test -> {
                            Column column = used.get(test.column());
                            if (test.values().size() > room[0]
                                    || !test.holdsFor(Objects.requireNonNull(column.type()))) {
                                return Optional.empty();
                            }
                            room[0] -= test.values().size();
                            return column.test(test);
                        },
                        parts -> Sql.joined("AND", parts),
                        parts -> Sql.joined("OR", parts));
    }
}
