package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.Node;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import org.jspecify.annotations.Nullable;

/** A variation may change what a type's values mean, so only DataFusion's, whose meaning is known, are read. */
public final class TypeVariations {
    private TypeVariations() {}

    /**
     * The type that a varied one stands for. An unsigned integer becomes the next wider signed one.
     *
     * @param withoutPrecision whether this is a timestamp from before the spec gave them a precision
     */
    public static Type apply(Type type, boolean withoutPrecision, Node node, Extensions extensions, Repairs repairs) {
        int variation = node.integer("type_variation_reference");
        boolean givesUnit =
                withoutPrecision && type.is(Kind.TIMESTAMP) && repairs.origin().isDataFusion();
        if (variation == 0 && !givesUnit) {
            return type;
        }
        String declared = variation == 0 ? null : extensions.variation(variation);
        if (declared != null) {
            throw FerryException.unsupported("the type variation '" + declared + "' of " + type.label()
                    + " has a meaning that Ferry does not know");
        }
        Type plain = repairs.origin().isDataFusion() ? dataFusion(type, givesUnit, variation) : null;
        if (plain == null) {
            throw FerryException.invalid("type variation " + Integer.toUnsignedString(variation) + " of " + type.label()
                    + " is not declared in the plan's extensions");
        }
        repairs.fire(Repair.TYPE_VARIATION, node);
        return plain.withNullable(type.nullable());
    }

    private static @Nullable Type dataFusion(Type type, boolean givesUnit, int variation) {
        if (givesUnit) {
            return variation >= 0 && variation <= 3 ? Type.timestamp(3 * variation) : null;
        }
        if (type.kind().isInteger()) {
            return variation != 1 ? null : type.is(Kind.I8) ? Type.I16 : type.is(Kind.I16) ? Type.I32 : Type.I64;
        }
        // On these it picks one of Arrow's layouts for the same values.
        return switch (type.kind()) {
            case STRING, BINARY, LIST, DECIMAL, DATE, TIME -> variation == 1 || variation == 2 ? type : null;
            default -> null;
        };
    }
}
