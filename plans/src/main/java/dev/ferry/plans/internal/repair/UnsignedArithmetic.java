package dev.ferry.plans.internal.repair;

import static dev.ferry.plans.catalog.Catalog.call;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A call whose unsigned result depends on its width, as standard calls on the type's carrier. */
final class UnsignedArithmetic {
    private static final Type WIDE = ForeignType.U64.carrier();

    /** Their numbers of arguments. */
    private static final Map<String, Integer> FUNCTIONS = Map.ofEntries(
            Map.entry("add", 2),
            Map.entry("subtract", 2),
            Map.entry("multiply", 2),
            Map.entry("divide", 2),
            Map.entry("negate", 1),
            Map.entry("abs", 1),
            Map.entry("bitwise_not", 1),
            Map.entry("shift_left", 2),
            Map.entry("shift_right", 2),
            Map.entry("sum", 1));

    private final PendingCall draft;
    private final ForeignType type;
    private final Unsigned unsigned;

    UnsignedArithmetic(PendingCall draft, ForeignType type) {
        this.draft = draft;
        this.type = type;
        this.unsigned = new Unsigned(type);
    }

    /** The standard name of the call's function, if it is one of these and is given whole numbers. */
    static @Nullable String name(PendingCall draft) {
        String name = draft.name.replace("bitwise_shift", "shift").replace("negative", "negate");
        boolean whole = draft.arguments.stream()
                .allMatch(value ->
                        Unsigned.isWhole(value) || (value instanceof Expr.Literal literal && literal.value() == null));
        return whole && draft.enums.isEmpty() && FUNCTIONS.getOrDefault(name, -1) == draft.arguments.size()
                ? name
                : null;
    }

    Resolved resolve(String name) {
        List<Expr> values = draft.arguments;
        Expr first = values.get(0);
        // The signed function has the same options, and checks them.
        Expr.Call signed = Catalog.call(
                name, List.of(), values.stream().map(Unsigned::bits).toList());
        for (Map.Entry<String, List<String>> option : draft.options.entrySet()) {
            signed = signed.withOption(option.getKey(), option.getValue());
        }
        String overflow =
                signed.options().getOrDefault("overflow", List.of("ERROR")).get(0);
        UnaryOperator<Expr> fitted =
                switch (overflow) {
                    case "SILENT" -> unsigned::wrapped;
                    case "SATURATE" -> unsigned::saturated;
                    default -> exact -> unsigned.checked(exact, false);
                };
        return switch (name) {
            case "sum" -> new Resolved.OneCall(call(name, Casts.to(first, WIDE)), fitted);
            case "divide" ->
                type == ForeignType.U64 ? wideQuotient(signed) : new Resolved.OneCall(signed, unsigned::carried);
            case "abs" -> placed -> unsigned.carried(first);
            case "bitwise_not" ->
                new Resolved.OneCall(call("subtract", unsigned.max(), exact(first)), unsigned::carried);
            case "shift_left" -> new Resolved.OneCall(call(name, signed.argument(0), shift()), unsigned::wrapped);
            case "shift_right" ->
                new Resolved.OneCall(call("shift_right_unsigned", signed.argument(0), shift()), unsigned::wrapped);
            default -> new Resolved.OneCall(overflow.equals("SILENT") ? signed : exactly(name, overflow), fitted);
        };
    }

    private Expr.Call exactly(String name, String overflow) {
        // The product of two u64 can be too long even for a decimal.
        return Catalog.call(
                        name,
                        List.of(),
                        draft.arguments.stream().map(this::exact).toList())
                .withOption("overflow", List.of(overflow));
    }

    /** In a type with room for the product of two. */
    private Expr exact(Expr value) {
        boolean decimal = type == ForeignType.U64 || (type == ForeignType.U32 && draft.name.equals("multiply"));
        return Casts.to(value, decimal ? WIDE : Type.I64);
    }

    /** Decimal division rounds to the nearest, so this is x / y - 1 / 2 + 1 / 2y, whose nearest is the floor. */
    private Resolved wideQuotient(Expr.Call signed) {
        Expr x = exact(draft.arguments.get(0));
        Expr y = exact(draft.arguments.get(1));
        if (signed.options()
                .getOrDefault("on_division_by_zero", List.of("ERROR"))
                .get(0)
                .equals("NULL")) {
            y = call("nullif", y, Expr.Literal.of(0));
        }
        Expr two = Expr.Literal.of(2);
        Expr above = call("add", call("subtract", call("multiply", x, two), y), Expr.Literal.of(1));
        Expr.Call quotient = call("divide", above, call("multiply", y, two));
        return Resolved.of(quotient.withType(WIDE.withNullable(quotient.type().nullable())));
    }

    /** Past the width, one producer's engine keeps the count's low bits and another does not shift. */
    private Expr shift() {
        if (Casts.to(draft.arguments.get(1), Type.I32) instanceof Expr.Literal count
                && count.value() instanceof Integer places
                && places >= 0
                && places < type.bits()) {
            return count;
        }
        throw FerryException.unsupported(
                "Ferry shifts a " + type.label() + " only by a constant from 0 to " + (type.bits() - 1));
    }
}
