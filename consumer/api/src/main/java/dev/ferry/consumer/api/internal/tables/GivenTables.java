package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tables that a caller holds in memory. */
public final class GivenTables {
    /** Arrow's formats do not say how many rows they hold. */
    static final double GUESSED_ROWS = 100_000;

    private GivenTables() {}

    public static Table of(Schema schema, List<List<@Nullable Object>> rows) {
        return new InMemory(schema, rows);
    }

    public static Table of(String name, ArrowTable batches) {
        return new InArrow("table " + name, batches);
    }

    static @Nullable Object convert(String label, @Nullable Object value, Type from, Field to) {
        try {
            return Conversions.convert(value, from, to.type());
        } catch (IllegalArgumentException e) {
            throw Columns.badValue(label, to, from.label(), ValueText.of(Objects.requireNonNull(value), from));
        }
    }

    private record InMemory(Schema schema, List<List<@Nullable Object>> rows) implements Table {
        @Override
        public Input scan(Request request) {
            Schema wanted = request.columns();
            List<Integer> positions = request.positions(request.label(), schema.names());
            if (positions.contains(Columns.ABSENT)) {
                throw Columns.missing(request.label(), wanted.name(positions.indexOf(Columns.ABSENT)), schema.names());
            }
            List<List<@Nullable Object>> bound = new ArrayList<>(rows.size());
            for (List<@Nullable Object> row : rows) {
                List<@Nullable Object> values = new ArrayList<>(positions.size());
                for (int position : positions) {
                    values.add(convert(
                            request.label(), row.get(position), schema.type(position), wanted.field(values.size())));
                }
                bound.add(values);
            }
            return new Input.Rows(request.label(), wanted, bound);
        }
    }

    private record InArrow(String label, ArrowTable batches) implements Table {
        @Override
        public Schema schema() {
            return batches.schema(label);
        }

        @Override
        public Input scan(Request request) {
            return new Input.Streamed(
                    label,
                    Batches.of(
                            GUESSED_ROWS,
                            columns -> batches.rows(
                                    label,
                                    new Schema(Arrays.stream(columns)
                                            .mapToObj(request.columns()::field)
                                            .toList()),
                                    false)));
        }
    }
}
