package dev.ferry.plans.internal.repair;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.formula.Formulas;
import dev.ferry.plans.internal.formula.RegexText;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads DataFusion's calls by the formulas of {@code datafusion.formulas}, and supplies the helpers that are code. */
final class DataFusionFunctions {
    private static final Formulas FORMULAS = new Formulas(DataFusionFunctions.class, "datafusion.formulas");
    private static final Set<String> COMPARING = Set.of(
            "equal",
            "not_equal",
            "lt",
            "lte",
            "gt",
            "gte",
            "is_distinct_from",
            "is_not_distinct_from",
            "between",
            "coalesce",
            "nvl",
            "ifnull",
            "nullif",
            "greatest",
            "least",
            "make_array");
    private static final Set<String> ORDERING =
            Set.of("lt", "lte", "gt", "gte", "between", "min", "max", "greatest", "least", "median", "percentile_cont");
    private static final Set<String> ARITHMETIC = Set.of("add", "subtract", "multiply", "divide", "modulus");
    private static final String ZONE = "the time zone of a cast";

    private final Repairs repairs;
    private final DataFusionCasts casts;
    private @Nullable PendingCall draft;

    DataFusionFunctions(Repairs repairs) {
        this.repairs = repairs;
        this.casts = new DataFusionCasts(repairs);
    }

    /** Gives the arguments DataFusion's types. The result is null for a call that a standard function computes. */
    @Nullable
    Resolved resolve(PendingCall call, Signature.Role role) {
        draft = call;
        if (role == Signature.Role.WINDOW) {
            repairs.untold().checkWindow(call);
        }
        if (!call.enums.isEmpty() || !call.options.isEmpty()) {
            return null;
        }
        List<Expr> arguments = coerced(call.name, call.arguments);
        if (!arguments.equals(call.arguments)) {
            repairs.fire(Repair.IMPLICIT_CAST, call.node);
            Collections.copy(call.arguments, arguments);
        }
        String name = variant(call, role);
        boolean standard = Catalog.signatures(name).stream()
                .anyMatch(signature -> !signature.id().urn().equals(FunctionId.FERRY_URN));
        if (!FORMULAS.has(name) || (standard && !FORMULAS.takes(name, arguments) && !name.startsWith("concat"))) {
            return null;
        }
        repairs.fire(Repair.PRODUCER_FUNCTION, call.node);
        Resolved resolved = placed -> {
            Expr value = FORMULAS.apply(name, arguments, conversions(name), this::code, placed);
            return call.outputType == null ? value : Casts.to(value, call.outputType);
        };
        // An error has to arise here, where it is reported as the call's.
        try {
            Expr value = resolved.place(function -> {
                if (role == Signature.Role.SCALAR) {
                    throw FerryException.invalid(name + " is not " + role.description());
                }
                return new Expr.Column(0, function.type());
            });
            return role == Signature.Role.SCALAR ? placed -> value : resolved;
        } catch (FerryException fault) {
            throw fault.kind() == ErrorKind.INVALID_PLAN
                    ? FerryException.unsupported("DataFusion's " + call.name + ": " + fault.reason())
                    : fault;
        }
    }

    /** Only a concatenation writes a date as text. Elsewhere that would undo the reading of a text as a date. */
    private Formulas.Conversions conversions(String name) {
        return (value, type) -> type.kind().isText()
                        && (value.type().is(Kind.DATE) || value.type().kind().hasSubseconds())
                        && !name.contains("concat")
                ? null
                : casts.implicit(value, type);
    }

    private static String variant(PendingCall call, Signature.Role role) {
        if (role == Signature.Role.WINDOW && FORMULAS.has(call.name + "_over")) {
            return call.name + "_over";
        }
        boolean descending = role == Signature.Role.AGGREGATE
                && FORMULAS.has(call.name + "_desc")
                && call.node.list("sorts").stream()
                        .anyMatch(key ->
                                key.enumName("direction", "SORT_DIRECTION_").startsWith("DESC"));
        return descending ? call.name + "_desc" : call.name;
    }

    private List<Expr> coerced(String name, List<Expr> given) {
        List<Expr> arguments = ORDERING.contains(name)
                ? given.stream()
                        .map(Objects.requireNonNull(repairs.doubts())::ordered)
                        .toList()
                : given;

        if (COMPARING.contains(name)) {
            arguments.forEach(DataFusionFunctions::checkComparable);
            return casts.unify(arguments, true);
        }
        if (!ARITHMETIC.contains(name)) {
            return arguments;
        }
        // A float draws the other operand to its own type, a decimal too.
        Optional<Type> real = Stream.of(Type.FP64, Type.FP32)
                .filter(type ->
                        arguments.stream().anyMatch(value -> value.type().matches(type)))
                .findFirst();
        return arguments.stream()
                .map(value -> real.isPresent() && value.type().kind().isNumeric()
                        ? Casts.to(value, real.get())
                        : name.equals("subtract")
                                        && arguments.stream()
                                                .noneMatch(other ->
                                                        other.type().kind().isInterval())
                                ? inAnyZone(value)
                                : value)
                .toList();
    }

    /** DataFusion compares the months, then the days, and then the rest, and its plans do not tell days from hours. */
    private static void checkComparable(Expr value) {
        if (value instanceof Expr.Literal literal
                && literal.value() instanceof CompoundInterval interval
                && (!interval.months().isZero() || interval.time().toDays() != 0)) {
            throw FerryException.lacking("DataFusion's comparison with an interval of a day or more");
        }
    }

    Expr expand(String name, List<Expr> arguments) {
        return FORMULAS.apply(name, arguments, casts::implicit, this::code, call -> call);
    }

    /** The instant itself, where a cast may have changed its zone and nothing depends on the zone. */
    static Expr inAnyZone(Expr value) {
        return Untold.isCheckOf(value, ZONE)
                        && value.children().get(0).children().get(0).type().is(Kind.TIMESTAMP_TZ)
                ? value.children().get(2)
                : value;
    }

    private Formulas.@Nullable Code code(String name) {
        return switch (name) {
            case "since" ->
                values -> Expr.Literal.of(!repairs.origin().before(((Number) constant(values.get(0))).intValue()));
            case "whole_result", "in_days" -> values -> Expr.Literal.of(declares(name.equals("in_days")));
            case "untold" -> values -> Expr.Literal.of(Untold.reason(text(values.get(0))));
            case "respects_nulls", "ignores_nulls" ->
                values -> Expr.Literal.of(
                        repairs.untold().tellsOfNulls(Objects.requireNonNull(draft), name.startsWith("ignores")));
            case "zone_lost" ->
                values -> repairs.untold().whereAlike(Catalog.call("is_null", values.get(0)), ZONE, values.get(1));
            case "in_utc" -> values -> repairs.untold().inUtc(values.get(0));
            case "the_time" -> values -> new Expr.Context(Type.timestampTz(6).required());
            case "the_date" -> values -> new Expr.Context(Type.DATE.required());
            case "exactly" -> values -> exactly(values.get(0), values.get(1).type());
            case "numbered" ->
                values -> new Expr.Nested(
                        values,
                        Type.struct(Schema.of(
                                        IntStream.range(0, values.size())
                                                .mapToObj(i -> "c" + i)
                                                .toList(),
                                        Expr.types(values)))
                                .required());
            case "flagged" ->
                values -> flagged(values.get(0), text(values.get(1)).replace("g", ""));
            case "groups" -> values -> RegexText.groups(values.get(0), text(values.get(1)));
            case "replacement" -> values -> Expr.Literal.of(replacement(text(values.get(0))));
            default -> null;
        };
    }

    /** Whether the call declares an integer, or else nothing where {@code orNone} is set. */
    private boolean declares(boolean orNone) {
        Type type = Objects.requireNonNull(draft).outputType;
        return type == null
                ? orNone && !repairs.origin().before(Untold.TODAYS)
                : type.kind().isInteger();
    }

    private static Object constant(Expr value) {
        if (value instanceof Expr.Literal literal && literal.value() != null) {
            return literal.value();
        }
        throw FerryException.unsupported("the flags of a regular expression must be a literal that is not null");
    }

    private static String text(Expr value) {
        return constant(value).toString();
    }

    /** Arrow scales the float, and rounds the product. */
    private static Expr exactly(Expr real, Type type) {
        double scaled = ((Number) constant(real)).doubleValue() * Math.pow(10, type.scale());
        BigDecimal value = Double.isFinite(scaled)
                ? new BigDecimal(scaled).setScale(0, RoundingMode.HALF_UP).movePointLeft(type.scale())
                : null;
        return value != null && Values.fits(value, type)
                ? new Expr.Literal(value, type.required())
                : new Expr.Cast(real, type, false);
    }

    private static Expr flagged(Expr pattern, String flags) {
        if (!flags.matches("[ims]*")) {
            throw FerryException.lacking("a flag of a regular expression other than g, i, m and s");
        }
        if (flags.isEmpty()) {
            return pattern;
        }
        return pattern instanceof Expr.Literal literal && literal.value() != null
                ? Expr.Literal.of("(?" + flags + ")" + literal.value())
                : Catalog.call("concat", Expr.Literal.of("(?" + flags + ")"), pattern);
    }

    /** A group is named as {@code $1}, {@code ${1}} or {@code \1}, and any other backslash is itself. */
    private static String replacement(String text) {
        return Pattern.compile("\\$\\$|\\$\\{(\\w+)}|\\$(\\w+)|\\\\{1,2}(\\d+)|\\\\")
                .matcher(text)
                .replaceAll(part -> {
                    String group = Stream.of(part.group(1), part.group(2), part.group(3))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null);
                    if (group != null && !group.matches("\\d")) {
                        throw FerryException.lacking("the group " + part.group() + " in a replacement");
                    }
                    return Matcher.quoteReplacement(
                            group != null ? "\\" + group : part.group().equals("$$") ? "$" : "\\\\");
                });
    }
}
