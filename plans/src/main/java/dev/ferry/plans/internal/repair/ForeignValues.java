package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Knows which values of a plan have a {@link ForeignType}, and gives casts and calls of them that type's meaning. */
public final class ForeignValues {
    private static final Set<String> OF_THE_EXTENSION =
            Set.of("add", "subtract", "multiply", "divide", "sum", "min", "max");

    /** Their result is one of their arguments' values. */
    private static final Set<String> CHOOSING = Set.of(
            "min",
            "max",
            "any_value",
            "first_value",
            "last_value",
            "nth_value",
            "lead",
            "lag",
            "coalesce",
            "nullif",
            "least",
            "greatest");

    /** DataFusion writes no type for these, and gives them u64. */
    private static final Set<String> COUNTING = Set.of("row_number", "rank", "dense_rank", "ntile", "approx_distinct");

    private final Repairs repairs;

    /** Null while the plan has no such value, as most have none. */
    private @Nullable Lineage<ForeignType> types;

    public ForeignValues(Repairs repairs) {
        this.repairs = repairs;
    }

    public <E extends Expr> E typed(E value, @Nullable ForeignType type) {
        if (type == null || !(type.isUnsigned() || type == ForeignType.NULL)) {
            return value;
        }
        types = types != null ? types : new Lineage<>(ForeignValues::shared, this::byParts);
        return types.mark(value, type);
    }

    /** A reference to a column of these relations. One of the null type is a null, which takes any type. */
    public Expr column(List<Rel> inputs, Expr.Column column) {
        return types == null ? column : read(column, types.of(inputs, column.index()));
    }

    /** A table's column. Its carrier has room for values that the plan's type has not. */
    public Expr stored(Expr.Column column, @Nullable ForeignType type) {
        return read(type != null && type.isUnsigned() ? new Unsigned(type).checked(column, false) : column, type);
    }

    private Expr read(Expr column, @Nullable ForeignType type) {
        return typed(type == ForeignType.NULL ? Expr.Literal.nullOf(type.carrier()) : column, type);
    }

    private @Nullable ForeignType typeOf(Expr value) {
        return types == null ? null : types.of(value);
    }

    private @Nullable ForeignType byParts(Expr value) {
        if (value instanceof Expr.IfThen ifThen) {
            List<Expr> results = new ArrayList<>(List.of(ifThen.otherwise()));
            ifThen.clauses().forEach(clause -> results.add(clause.result()));
            return typeOf(results);
        }
        return value instanceof Expr.Subquery subquery && subquery.form() == Expr.Subquery.Form.SCALAR && types != null
                ? types.of(List.of(subquery.relation()), 0)
                : null;
    }

    /** A constant that was cast to the others' type has lost its own. */
    private @Nullable ForeignType typeOf(List<Expr> values) {
        List<@Nullable ForeignType> found = new ArrayList<>();
        List<Expr> constants = new ArrayList<>();
        for (Expr value : values) {
            if (value instanceof Expr.Literal && !isUnsigned(value)) {
                constants.add(value);
            } else {
                found.add(typeOf(value));
            }
        }
        ForeignType type = shared(found);
        return type != null && type.isUnsigned() && constants.stream().allMatch(new Unsigned(type)::holds)
                ? type
                : null;
    }

    /** Notes that a value has the type of another. */
    public Expr like(Expr other, Expr value) {
        return typed(value, typeOf(other));
    }

    private static @Nullable ForeignType shared(List<@Nullable ForeignType> types) {
        ForeignType widest = null;
        for (ForeignType type : types) {
            if (type == null) {
                return null;
            }
            if (widest == null || widest == ForeignType.NULL || (type.isUnsigned() && type.compareTo(widest) > 0)) {
                widest = type;
            }
        }
        return widest;
    }

    /**
     * A cast to the carrier of this target, or to a standard type if there is none.
     *
     * @param cast the producer's cast between standard types
     */
    public Expr cast(
            Expr input, Type type, @Nullable ForeignType target, boolean orNull, BiFunction<Expr, Type, Expr> cast) {
        ForeignType source = typeOf(input);
        if (source == null && target == null) {
            return cast.apply(input, type);
        }
        if (source == ForeignType.NULL) {
            return typed(Expr.Literal.nullOf(type), target);
        }
        if (target != null && target.isUnsigned()) {
            Unsigned unsigned = new Unsigned(target);
            return typed(
                    source != null && source.compareTo(target) <= 0
                            ? new Expr.Cast(input, type, false)
                            : unsigned.cast(input, orNull, value -> cast.apply(value, Type.I64)),
                    target);
        }
        if (target == ForeignType.NULL
                || target == ForeignType.FP16
                || (target == ForeignType.DATE_MILLIS && !input.type().is(Kind.DATE))) {
            throw FerryException.unsupported(
                    "Ferry does not cast " + input.type().label() + " to " + target.label());
        }
        boolean asInteger = source == ForeignType.U64
                && !(type.kind().isNumeric() || type.kind().isText() || type.is(Kind.BOOLEAN));
        return cast.apply(asInteger ? new Expr.Cast(input, Type.I64, orNull) : input, type);
    }

    /** Binds a call, whose declared type is the carrier of {@code declared} if that is given. */
    public Resolved call(PendingCall draft, Signature.Role role, @Nullable ForeignType declared) {
        boolean extension = draft.declared.urn().equals(ForeignType.UNSIGNED_URN);
        if (draft.outputType == null && repairs.origin().isDataFusion() && COUNTING.contains(draft.name)) {
            return typed(standard(draft, role, draft.outputType, Type.I64), ForeignType.U64);
        }
        if (declared == null
                && !extension
                && (types == null || draft.arguments.stream().noneMatch(this::isUnsigned))) {
            return new FunctionResolver(repairs).resolve(draft, role);
        }
        ForeignType result = draft.outputType == null ? derived(draft) : declared;
        if (extension) {
            checkInExtension(draft, result);
        }
        if (declared == null && isMisdeclaredQuotient(draft)) {
            throw FerryException.unsupported("DataFusion declares a whole number for a u64 divided by a signed integer,"
                    + " but computes a fraction; send its optimized plan, or cast the u64 first");
        }
        if (result != null && result.isOnlyRead() && !CHOOSING.contains(draft.name)) {
            throw FerryException.unsupported("Ferry does not compute " + draft.name + " in the type " + result.label()
                    + "; cast its arguments first");
        }
        if (result == null || !result.isUnsigned()) {
            return typed(signed(draft, role, result == ForeignType.NULL ? null : draft.outputType), result);
        }
        String arithmetic = UnsignedArithmetic.name(draft);
        return typed(
                arithmetic != null && arithmetic.equals("sum") == (role != Signature.Role.SCALAR)
                        ? new UnsignedArithmetic(draft, result).resolve(arithmetic)
                        : unsigned(draft, role, result),
                result);
    }

    private boolean isMisdeclaredQuotient(PendingCall draft) {
        return repairs.origin().isDataFusion()
                && draft.name.equals("divide")
                && draft.outputType != null
                && draft.outputType.matches(ForeignType.U64.carrier());
    }

    private boolean isUnsigned(Expr value) {
        ForeignType type = typeOf(value);
        return type != null && type.isUnsigned();
    }

    /** The unsigned type, if any, of a call that declares none. */
    private @Nullable ForeignType derived(PendingCall draft) {
        if (draft.arguments.isEmpty()) {
            return null;
        }
        if (CHOOSING.contains(draft.name)) {
            return typeOf(draft.name.matches("lead|lag|nth_value") ? draft.arguments.subList(0, 1) : draft.arguments);
        }
        if (UnsignedArithmetic.name(draft) == null || !draft.arguments.stream().allMatch(this::isUnsigned)) {
            return null;
        }
        return draft.name.equals("sum") ? ForeignType.U64 : typeOf(draft.arguments);
    }

    private static void checkInExtension(PendingCall draft, @Nullable ForeignType result) {
        if (!OF_THE_EXTENSION.contains(draft.name)) {
            throw FerryException.unsupported(
                    "the function '" + draft.declared.written() + "' is not in " + ForeignType.UNSIGNED_URN);
        }
        if (result == null || !result.isUnsigned()) {
            throw FerryException.invalid(
                    "the function '" + draft.declared.written() + "' takes and returns unsigned integers");
        }
    }

    private Resolved unsigned(PendingCall draft, Signature.Role role, ForeignType type) {
        // A length or a position stays an integer, which more functions take than a decimal.
        boolean small = type == ForeignType.U64
                && draft.arguments.stream().noneMatch(value -> value.type().contains(part -> part.is(Kind.DECIMAL)));
        Resolved exact = signed(draft, role, small ? Type.I64 : type.carrier());
        Resolved resolved = exact instanceof Resolved.OneCall one
                        && one.call().type().kind().isFloat()
                ? standard(draft, role, Type.I64, Type.I64)
                : exact;
        return small || CHOOSING.contains(draft.name)
                ? resolved
                : placed -> new Unsigned(type).checked(resolved.place(placed), false);
    }

    /** A function that takes no decimal takes a u64 as an i64, and fails on its upper half. */
    private Resolved signed(PendingCall draft, Signature.Role role, @Nullable Type output) {
        if (draft.name.matches("avg|mean|.*median|.*percentile.*|quantile.*")) {
            return standard(draft, role, output, Type.FP64);
        }
        if (draft.name.matches("str_concat|concat|concat_ws")) {
            return standard(draft, role, output, Type.STRING);
        }
        try {
            return standard(draft, role, output, ForeignType.U64.carrier());
        } catch (FerryException mismatch) {
            return standard(draft, role, output, Type.I64);
        }
    }

    /** Binds a copy of the call, with this output type and with each u64 argument as that type. */
    private Resolved standard(PendingCall draft, Signature.Role role, @Nullable Type output, Type forU64) {
        Extensions.Declared function = draft.declared.urn().equals(ForeignType.UNSIGNED_URN)
                ? new Extensions.Declared("", draft.name)
                : draft.declared;
        PendingCall copy = new PendingCall(draft.node, function, output);
        copy.enums.addAll(draft.enums);
        copy.options.putAll(draft.options);
        for (Expr value : draft.arguments) {
            boolean wide = value.type().is(Kind.DECIMAL) && typeOf(value) == ForeignType.U64;
            copy.addArgument(wide ? Casts.to(value, forU64) : value);
        }
        return new FunctionResolver(repairs).resolve(copy, role);
    }

    private Resolved typed(Resolved resolved, @Nullable ForeignType type) {
        return placed -> typed(resolved.place(call -> placed.apply(typed(call, type))), type);
    }
}
