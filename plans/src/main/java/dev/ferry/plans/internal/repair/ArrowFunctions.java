package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The scalar functions of Arrow's C++ library, as pyarrow computes them. It writes some under standard names and the rest
 * under its own, and a name that is not listed here is refused, since the same name often means something else.
 */
public final class ArrowFunctions {
    private static final String CHECKED = "_checked";
    private static final String IN_ANY_TYPE =
            "add|subtract|multiply|divide|negate|abs|power|shift_(left|right)|coalesce|bitwise_.*";
    private static final Expr UTC = Expr.Literal.of("UTC");
    private static final Expr ASCII_WHITESPACE = Expr.Literal.of(" \t\n\13\f\r");

    private final PendingCall draft;
    private final List<Expr> all;

    private ArrowFunctions(PendingCall draft) {
        this.draft = draft;
        this.all = draft.arguments;
    }

    /** Arithmetic in one of Arrow's own types is left to {@link ForeignValues}. */
    public static boolean covers(Extensions.Declared function, @Nullable ForeignType result, Origin origin) {
        return ArrowValues.isArrow(origin)
                && !UserFunctions.isUsers(function.urn())
                && (result == null || !function.name().matches(IN_ANY_TYPE));
    }

    public static Resolved resolve(PendingCall draft, @Nullable ForeignType result, Repairs repairs) {
        repairs.fire(Repair.PRODUCER_FUNCTION, draft.node);
        if (draft.hasUnboundArgument()) {
            return Resolved.of(draft.asWritten(Signature.Role.SCALAR));
        }
        ArrowFunctions functions = new ArrowFunctions(draft);
        if (result != null && result != ForeignType.LARGE_STRING) {
            throw functions.refusal();
        }
        Expr value = functions.typed(functions.value());
        return placed -> value;
    }

    private Expr value() {
        if (all.isEmpty() || !draft.enums.isEmpty()) {
            throw refusal();
        }
        boolean checked = draft.name.endsWith(CHECKED);
        String name = checked ? draft.name.substring(0, draft.name.length() - CHECKED.length()) : draft.name;
        return switch (name) {
            case "equal", "not_equal", "lt", "lte", "gt", "gte" -> comparison(name);
            case "and", "or" -> draft.declared.urn().isEmpty() ? strict(name) : call(name);
            case "and_not" -> call("least", List.of(first(), call("not", all.subList(1, all.size()))));
            case "and_not_kleene" -> call("and_not");
            case "not",
                    "xor",
                    "is_null",
                    "is_not_null",
                    "coalesce",
                    "bitwise_and",
                    "bitwise_or",
                    "bitwise_xor",
                    "bitwise_not",
                    "exp",
                    "atan",
                    "atan2",
                    "sinh",
                    "cosh",
                    "tanh",
                    "asinh",
                    "sign",
                    "ceil",
                    "floor" -> call(name);
            case "true_unless_null" -> call("nullif", List.of(call("is_not_null"), Expr.Literal.FALSE));
            case "is_nan", "is_finite" -> call(name, floats());
            case "is_inf" -> call("is_infinite", floats());
            case "add", "subtract", "multiply", "negate", "abs", "power" -> overflowing(name);
            case "divide" -> quotient();
            case "remainder" -> integers(call("modulus"));
            case "modulo" -> integers(call("modulus")).withOption("division_type", List.of("FLOOR"));
            case "sin", "cos", "tan", "atanh" -> unlessChecked(checked, call(name));
            case "sqrt", "asin", "acos", "acosh" -> failing(call(name), checked, "on_domain_error");
            case "ln", "log2", "log10", "log1p" -> failing(call(name), checked, "on_domain_error", "on_log_zero");
            case "trunc" -> ArrowValues.rounded(first(), 0, "TRUNCATE");
            case "round" -> ArrowValues.rounded(first(), 0, "TIE_TO_EVEN");
            case "min_element_wise" -> extreme("least_skip_null");
            case "max_element_wise" -> extreme("greatest_skip_null");
            case "starts_with", "ends_with", "contains" -> search(name);
            case "utf8_length" -> call("char_length");
            case "binary_length" -> call("octet_length");
            case "utf8_lower", "utf8_upper", "utf8_reverse" -> call(name.substring("utf8_".length()));
            case "ascii_lower", "ascii_upper" ->
                call(name.substring("ascii_".length())).withOption("char_set", List.of("ASCII_ONLY"));
            case "binary_join_element_wise" -> joined();
            case "year" -> part("YEAR");
            case "iso_year" -> part("ISO_YEAR");
            case "quarter", "month", "day", "day_of_year", "iso_week" -> part(name, "ONE");
            case "day_of_week" -> part("MONDAY_DAY_OF_WEEK", "ZERO");
            case "hour", "minute", "second", "millisecond", "microsecond" -> part(name);
            case "week" -> part("ISO_WEEK", "ONE");
            case "ascii_trim_whitespace", "ascii_ltrim_whitespace", "ascii_rtrim_whitespace" ->
                call(name.replaceAll("ascii_|_whitespace", ""), List.of(first(), ASCII_WHITESPACE));
            default -> throw refusal();
        };
    }

    /** Arrow's result may be a narrower integer, or a decimal of as many digits as its argument. */
    private Expr typed(Expr value) {
        Type declared = Objects.requireNonNullElse(draft.outputType, value.type());
        Type derived = value.type();
        if (!derived.matches(declared)
                && !(derived.kind().isInteger() && declared.kind().isInteger())
                && !(derived.is(Kind.DECIMAL) && declared.is(Kind.DECIMAL) && derived.scale() <= declared.scale())) {
            throw refusal();
        }
        return Casts.to(value, declared);
    }

    /** NaN is unequal to every number, itself too, and neither less nor greater. To Ferry it is the greatest. */
    private Expr comparison(String name) {
        Expr plain = call(name);
        List<Expr> open = all.stream()
                .filter(value -> value.type().kind().isFloat()
                        && !(value instanceof Expr.Literal literal
                                && literal.value() instanceof Number number
                                && !Double.isNaN(number.doubleValue())))
                .toList();
        if (open.isEmpty()) {
            return plain;
        }
        Expr nan = Catalog.call("is_nan", open.size() == 1 ? open.get(0) : call("greatest"));
        return name.equals("not_equal")
                ? Catalog.call("or", plain, nan)
                : Catalog.call("and", plain, Catalog.call("not", nan));
    }

    /** Under Arrow's own name, a connective is null wherever an operand is. */
    private Expr strict(String connective) {
        return call(connective.equals("and") ? "least" : "greatest");
    }

    private Expr.Call overflowing(String name) {
        if (!all.stream().allMatch(value -> value.type().kind().isNumeric())) {
            throw refusal();
        }
        Expr.Call call = call(name);
        List<String> overflow = draft.options.get("overflow");
        return overflow != null && call.type().kind().isInteger() ? call.withOption("overflow", overflow) : call;
    }

    /** Where a quotient of integers overflows, Arrow's unchecked one is 0. Here it fails. */
    private Expr quotient() {
        Expr.Call call = call("divide");
        if (!call.type().kind().isFloat()) {
            return integers(call);
        }
        return failing(call, List.of("ERROR").equals(draft.options.get("overflow")), "on_division_by_zero");
    }

    private Expr extreme(String name) {
        if (first().type().kind().isFloat()) {
            throw refusal();
        }
        return call(name);
    }

    private Expr search(String name) {
        if (!draft.options.equals(Map.of("case_sensitivity", List.of("CASE_SENSITIVE")))) {
            throw refusal();
        }
        return call(name);
    }

    /** The last argument goes between the others. */
    private Expr joined() {
        if (all.size() < 3) {
            throw refusal();
        }
        List<Expr> parts = new ArrayList<>(List.of(first()));
        all.subList(1, all.size() - 1).forEach(part -> parts.addAll(List.of(all.get(all.size() - 1), part)));
        return call("concat", parts).withOption("null_handling", List.of("ACCEPT_NULLS"));
    }

    /** Arrow writes no instant of another zone than UTC. */
    private Expr part(String... enums) {
        List<Expr> arguments = first().type().is(Kind.TIMESTAMP_TZ) ? List.of(first(), UTC) : all;
        return Catalog.bind(Catalog.signatures("extract"), List.of(enums), arguments)
                .orElseThrow(this::refusal);
    }

    private static Expr failing(Expr.Call call, boolean checked, String... options) {
        Expr.Call result = call;
        for (String option : options) {
            result = checked ? result.withOption(option, List.of("ERROR")) : result;
        }
        return result;
    }

    /** For the checks that no option of the standard function makes. */
    private Expr unlessChecked(boolean checked, Expr value) {
        if (checked) {
            throw refusal();
        }
        return value;
    }

    private Expr.Call integers(Expr.Call call) {
        if (!call.type().kind().isInteger()) {
            throw refusal();
        }
        return call;
    }

    private List<Expr> floats() {
        return List.of(
                first().type().kind().isNumeric() && !first().type().kind().isFloat()
                        ? Casts.to(first(), Type.FP64)
                        : first());
    }

    private Expr first() {
        return all.get(0);
    }

    private Expr.Call call(String name) {
        return call(name, all);
    }

    private Expr.Call call(String name, List<Expr> arguments) {
        return Catalog.bind(Catalog.signatures(name), List.of(), arguments).orElseThrow(this::refusal);
    }

    private FerryException refusal() {
        return FerryException.unsupported("Ferry does not compute Arrow's function '" + draft.name + "' of "
                + all.stream().map(value -> value.type().label()).toList()
                + (draft.options.isEmpty() ? "" : " with the options " + draft.options));
    }
}
