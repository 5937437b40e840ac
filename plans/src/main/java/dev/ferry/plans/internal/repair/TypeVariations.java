package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import org.jspecify.annotations.Nullable;

/** A variation may change what a type's values mean, so only DataFusion's, whose meaning is known, are read. */
public final class TypeVariations {
    private TypeVariations() {}

    /**
     * The type that a varied one stands for, which for a {@link ForeignType} is its carrier.
     *
     * @param withoutPrecision whether this is a timestamp from before the spec gave them a precision
     */
    public static Type apply(
            Type type, boolean withoutPrecision, MessageReader node, Extensions extensions, Repairs repairs) {
        int variation = node.integer("type_variation_reference");
        boolean givesUnit =
                withoutPrecision && type.is(Kind.TIMESTAMP) && repairs.origin().isDataFusion();
        if (variation == 0 && !givesUnit) {
            return type;
        }
        String declared = variation == 0 ? null : extensions.variation(variation);
        if (declared == null && !repairs.origin().isDataFusion()) {
            throw FerryException.invalid("type variation " + Integer.toUnsignedString(variation) + " of " + type.label()
                    + " is not declared in the plan's extensions");
        }
        Type plain = declared == null ? dataFusion(type, givesUnit, variation) : null;
        if (plain == null) {
            throw FerryException.unsupported("the type variation '"
                    + (declared == null ? Integer.toUnsignedString(variation) : declared) + "' of " + type.label()
                    + " has a meaning that Ferry does not know");
        }
        repairs.fire(Repair.TYPE_VARIATION, node);
        return plain.withNullable(type.nullable());
    }

    /** What a type with a variation that {@link #apply} accepted stands for, if that is no mere layout. */
    public static @Nullable ForeignType foreign(Type type, int variation) {
        return variation != 1
                ? null
                : switch (type.kind()) {
                    case I8 -> ForeignType.U8;
                    case I16 -> ForeignType.U16;
                    case I32 -> ForeignType.U32;
                    case I64 -> ForeignType.U64;
                    case DATE -> ForeignType.DATE_MILLIS;
                    default -> null;
                };
    }

    private static @Nullable Type dataFusion(Type type, boolean givesUnit, int variation) {
        if (givesUnit) {
            return variation >= 0 && variation <= 3 ? Type.timestamp(3 * variation) : null;
        }
        ForeignType foreign = foreign(type, variation);
        if (foreign != null) {
            return foreign.carrier();
        }
        return switch (type.kind()) {
            // One of Arrow's layouts for the same values: large, a view, 256 bits, a duration.
            case STRING, BINARY, LIST, DECIMAL, TIME, INTERVAL_DAY -> variation == 1 || variation == 2 ? type : null;
            // A dictionary, from its indexes to its values. DataFusion gives no names for the fields in one.
            case MAP -> variation == 1 && !type.contains(part -> part.is(Kind.STRUCT)) ? type.child(1) : null;
            default -> null;
        };
    }
}
