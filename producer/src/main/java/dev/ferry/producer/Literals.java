package dev.ferry.producer;

import com.google.protobuf.ByteString;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.JavaTypes;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Java values as literals. */
final class Literals {
    static final int MICROSECONDS = JavaTypes.MICROSECONDS;

    private Literals() {}

    static Expr.Literal of(@Nullable Object given) {
        if (given == null) {
            return Expr.Literal.nullOf(Type.UNBOUND);
        }
        Object value = JavaTypes.canonical(given);
        if (value instanceof Collection<?> items) {
            List<Expr> literals = items.stream().<Expr>map(Literals::of).toList();
            Type element = literals.isEmpty()
                    ? Type.UNBOUND
                    : CommonType.of(Expr.types(Operands.unify(literals, "a list's items")))
                            .orElseThrow();
            return as(value, Type.list(element).required());
        }
        return new Expr.Literal(value, typeOf(value).required());
    }

    /** The value as a literal of the type, which must hold it exactly. */
    static Expr.Literal as(@Nullable Object value, Type type) {
        return new Expr.Literal(convert(value, type), type);
    }

    private static @Nullable Object convert(@Nullable Object value, Type type) {
        if (value == null) {
            return null;
        }
        if (value instanceof Record record && type.is(Kind.STRUCT)) {
            return convert(JavaTypes.values(record), type);
        }
        if (value instanceof Collection<?> items
                && (type.is(Kind.LIST)
                        || (type.is(Kind.STRUCT)
                                && items.size() == type.children().size()))) {
            List<@Nullable Object> converted = new ArrayList<>();
            items.forEach(item -> converted.add(convert(item, type.child(type.is(Kind.LIST) ? 0 : converted.size()))));
            return Collections.unmodifiableList(converted);
        }
        if (value instanceof Map<?, ?> map && type.is(Kind.MAP)) {
            // Sorted, because the order of many maps changes from run to run, and the plan's bytes must not.
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            map.entrySet().stream()
                    .sorted(Comparator.comparing(entry -> String.valueOf(entry.getKey())))
                    .forEach(entry -> converted.put(
                            convert(entry.getKey(), type.child(0)), convert(entry.getValue(), type.child(1))));
            return Collections.unmodifiableMap(converted);
        }
        if (type.is(Kind.FIXED_BINARY)
                && JavaTypes.canonical(value) instanceof ByteString bytes
                && Values.fits(bytes, type)) {
            return bytes;
        }
        if (Casts.to(Operands.beside(of(value), type), type) instanceof Expr.Literal literal) {
            return literal.value();
        }
        throw FerryException.invalid("the value " + value + " does not fit the type " + type.label());
    }

    private static Type typeOf(Object value) {
        if (value instanceof BigDecimal number) {
            return Type.decimal((int) JavaTypes.digits(number), number.scale());
        }
        Type type = JavaTypes.scalarType(value instanceof ByteString ? ByteString.class : value.getClass());
        if (type == null) {
            throw FerryException.invalid("a " + value.getClass().getName() + " cannot be a value in a plan; "
                    + "use a column, a number, text, a boolean, bytes, a UUID, a list or a java.time value");
        }
        return Values.fits(value, type) ? type : Type.of(type.kind(), 9);
    }
}
