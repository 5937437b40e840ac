package dev.ferry.consumer.calcite.internal.value;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts a source's values to the plan's type, and fails on one that would lose something. */
public final class Lossless {
    private Lossless() {}

    /** Converts values that are not null. It throws at once if no value of the source's type could be converted. */
    public static Function<Object, @Nullable Object> converter(
            String label, Field column, Type source, boolean mayLackFields) {
        Type target = column.type();
        requirePossible(label, column, source, source, target, mayLackFields);
        if (!target.kind().isNested() && Casting.isLossless(source, target)) {
            return Casting.of(source, target);
        }
        return value -> {
            try {
                return Conversions.convert(value, source, target, mayLackFields);
            } catch (IllegalArgumentException e) {
                throw Columns.badValue(label, column, source.label(), ValueText.of(value, source));
            }
        };
    }

    private static void requirePossible(
            String label, Field column, Type source, Type from, Type to, boolean mayLackFields) {
        if (!Conversions.possible(from, to)) {
            throw Columns.badType(label, column, source.label());
        }
        List<Integer> parts = from.is(Kind.STRUCT)
                ? Conversions.fieldPositions("column " + column.name() + " of " + label, from, to, mayLackFields)
                : IntStream.range(0, from.children().size()).boxed().toList();
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) != Columns.ABSENT) {
                requirePossible(label, column, source, from.child(parts.get(i)), to.child(i), mayLackFields);
            }
        }
    }
}
