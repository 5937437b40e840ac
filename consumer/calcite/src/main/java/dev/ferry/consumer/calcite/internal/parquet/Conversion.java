package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.spi.EarlyValues;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.function.BulkNumbers;
import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Lossless;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the stored values of one of a read's columns into the plan's type, and fails on one that would lose something. */
final class Conversion {
    private final Function<Object, @Nullable Object> converter;
    private final Type target;
    private final boolean keepsValues;
    private final boolean canFail;

    /** It refuses at once a type that no value converts from. */
    Conversion(Input.Parquet input, Schema columns, int column, Type stored) {
        Input.Parquet.Column described = input.columns().get(column);
        target = columns.type(column);
        boolean countsTicks = described.encoding() == Input.Parquet.Encoding.DURATION;
        if (countsTicks) {
            Duration unit =
                    Duration.ofNanos(Values.nanosPerUnit(described.type().precision()));
            converter = Lossless.converter(input.label(), columns.field(column), described.type(), false)
                    .compose(ticks -> unit.multipliedBy((Long) ticks));
        } else if (described.inOldCalendar()) {
            converter = Lossless.converter(input.label(), columns.field(column), stored, input.mayLackFields())
                    .compose(value -> {
                        if (EarlyValues.isEarly(value)) {
                            throw EarlyValues.refusal(columns.name(column), input.label());
                        }
                        return value;
                    });
        } else {
            converter = Lossless.converter(input.label(), columns.field(column), stored, input.mayLackFields());
        }
        canFail = countsTicks
                || described.inOldCalendar()
                || target.kind().isNested()
                || !Casting.isLossless(stored, target);
        keepsValues = !canFail && Casting.keepsValues(stored, target);
    }

    boolean canFail() {
        return canFail;
    }

    Column apply(Column stored, int size) {
        Column converted = keepsValues ? stored : BulkNumbers.cast(stored, size, target);
        return converted != null
                ? converted
                : Column.of(size, row -> {
                    Object value = stored.get(row);
                    return value == null ? null : converter.apply(value);
                });
    }
}
