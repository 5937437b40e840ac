package dev.ferry.plans.write;

import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.repair.Between;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says a call with other signatures, where the target lacks its own or gives it another result type. */
final class Equivalents {
    private static final String DISTRIBUTION = "distribution";
    private static final Type FP64 = Type.FP64.required();

    private final TargetForms dialect;

    Equivalents(TargetForms dialect) {
        this.dialect = dialect;
    }

    /** An expression with the type and the value of a scalar call: the call itself where nothing need change. */
    Expr scalar(Expr.Call call) {
        if (!call.function().urn().startsWith(FunctionId.STANDARD_PREFIX)) {
            return call;
        }
        return switch (call.signature().compoundName()) {
            case "exp:i64", "ln:i64", "log10:i64", "log2:i64", "logb:i64_i64" ->
                dialect.has(47) ? call : onFloats(call);
            // The root of a negative decimal fails, where that of a float is NaN.
            case "sqrt:dec" -> dialect.has(53) ? call : onFloats(call).withOption("on_domain_error", List.of("ERROR"));
            case "ln:dec", "log10:dec", "log2:dec", "log1p:dec" -> dialect.has(53) ? call : onFloats(call);
            case "logb:dec_dec" -> dialect.has(hasAlikeArguments(call) ? 53 : 103) ? call : onFloats(call);
            case "strpos:vchar_vchar" -> dialect.has(103) || hasAlikeArguments(call) ? call : onStrings(call);
            case "regexp_match_substring:vchar_vchar",
                    "regexp_count_substring:vchar_vchar",
                    "regexp_count_substring:fchar_fchar",
                    "regexp_replace:vchar_vchar_vchar" -> dialect.has(106) ? call : onStrings(call);
            case "round_calendar:date_req_req_req_i64", "round_calendar:pt_req_req_req_i64" ->
                dialect.has(106) ? call : withOrigin(call);
            case "round_calendar:date_req_req_req_i64_date", "round_calendar:pt_req_req_req_i64_pt" ->
                dialect.has(106) ? withoutOrigin(call) : call;
            case "subtract:ptstz_iyear" ->
                dialect.has(107)
                        ? Catalog.call("subtract", call.argument(0), call.argument(1), Expr.Literal.of("UTC"))
                        : call;
            case "between:any_any_any" ->
                dialect.has(Between.THREE_VALUED_SINCE) && Between.differs(call)
                        ? unlessNull(call.arguments().subList(1, 3), Between.comparisons(call))
                        : call;
            case "is_distinct_from:any_any" -> dialect.has(49) ? call : not(same(call.argument(0), call.argument(1)));
            case "is_true:bool" -> dialect.has(64) ? call : same(call.argument(0), Expr.Literal.TRUE);
            case "is_false:bool" -> dialect.has(64) ? call : same(call.argument(0), Expr.Literal.FALSE);
            case "is_not_true:bool" -> dialect.has(64) ? call : not(same(call.argument(0), Expr.Literal.TRUE));
            case "is_not_false:bool" -> dialect.has(64) ? call : not(same(call.argument(0), Expr.Literal.FALSE));
            case "add:date_iyear" ->
                dialect.has(86) ? call : Casts.to(onTimestamp(call, TargetForms.MICROSECONDS), call.type());
            case "add:date_iday" ->
                dialect.has(88) ? call : onTimestamp(call, call.type().precision());
            case "subtract:date_iday" ->
                dialect.has(91) ? call : onTimestamp(call, call.type().precision());
            case "assume_timezone:date_str_i8" ->
                dialect.has(88) ? call : onTimestamp(call, call.type().precision());
            case "assume_timezone:date_str" -> onTimestamp(call, TargetForms.MICROSECONDS);
            case "strptime_time:str_str", "strptime_timestamp:str_str", "strptime_timestamp:str_str_str" ->
                dialect.has(88) ? withPrecision(call) : call;
            case "negate:dec" -> dialect.has(102) ? call : fromZero(call);
            default -> call;
        };
    }

    /** The distribution of {@code std_dev} and {@code variance} is an option before 0.87, and an argument from then. */
    Expr.Call aggregate(Expr.Call call) {
        String name = call.function().name();
        if (!call.function().equals(FunctionId.standard("arithmetic", name))
                || !(name.equals("std_dev") || name.equals("variance"))) {
            return call;
        }
        List<String> distribution = call.enums().isEmpty()
                ? call.options().getOrDefault(DISTRIBUTION, List.of("SAMPLE")).subList(0, 1)
                : call.enums();
        Map<String, List<String>> options = new TreeMap<>(call.options());
        options.remove(DISTRIBUTION);
        if (dialect.has(87) && !dialect.portable()) {
            return rebind(call, distribution, call.arguments(), options);
        }
        options.put(DISTRIBUTION, distribution);
        return rebind(call, List.of(), call.arguments(), options);
    }

    private static Expr.Call rebind(
            Expr.Call call, List<String> enums, List<Expr> arguments, Map<String, List<String>> options) {
        Expr.Call bound = Catalog.call(call.function().name(), enums, arguments);
        return new Expr.Call(bound.signature(), bound.enums(), bound.arguments(), options, call.type());
    }

    private static Expr.Call onFloats(Expr.Call call) {
        List<Expr> floats =
                call.arguments().stream().map(value -> Casts.to(value, FP64)).toList();
        return rebind(call, List.of(), floats, call.options());
    }

    private static boolean hasAlikeArguments(Expr.Call call) {
        return call.argument(0).type().matches(call.argument(1).type());
    }

    private static Expr onStrings(Expr.Call call) {
        List<Expr> strings = call.arguments().stream()
                .map(text -> Casts.to(text, Type.STRING))
                .toList();
        Expr.Call bound = Catalog.call(call.function().name(), List.of(), strings);
        return Casts.to(
                new Expr.Call(bound.signature(), List.of(), strings, call.options(), bound.type()), call.type());
    }

    /** The last argument of {@code round_calendar} counted only in being null. */
    private static Expr withOrigin(Expr.Call call) {
        Type type = call.argument(0).type().required();
        Expr origin = new Expr.Literal(type.is(Kind.DATE) ? LocalDate.EPOCH : LocalTime.MIDNIGHT, type);
        return rebind(call, call.enums(), List.of(call.argument(0), call.argument(1), origin), call.options());
    }

    private static Expr withoutOrigin(Expr.Call call) {
        return unlessNull(
                List.of(call.argument(2)),
                Catalog.call("round_calendar", call.enums(), call.arguments().subList(0, 2)));
    }

    /** The value, or null where an operand is. */
    private static Expr unlessNull(List<Expr> operands, Expr value) {
        List<Expr.IfThen.Clause> nulls = operands.stream()
                .filter(operand -> !(operand instanceof Expr.Literal literal && literal.value() != null))
                .map(operand ->
                        new Expr.IfThen.Clause(Catalog.call("is_null", operand), Expr.Literal.nullOf(value.type())))
                .toList();
        return nulls.isEmpty() ? value : new Expr.IfThen(nulls, value);
    }

    /** The call of the same name on the date's midnight and the second argument. */
    private static Expr onTimestamp(Expr.Call call, int precision) {
        return Catalog.call(
                call.function().name(), Casts.to(call.argument(0), Type.timestamp(precision)), call.argument(1));
    }

    private static Expr withPrecision(Expr.Call call) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.add(new Expr.Literal((byte) TargetForms.MICROSECONDS, Type.I8.required()));
        return rebind(call, List.of(), arguments, call.options());
    }

    private static Expr fromZero(Expr.Call call) {
        Expr zero = new Expr.Literal(BigDecimal.ZERO, Type.decimal(1, 0).required());
        Expr difference = Catalog.call("subtract", zero, call.argument(0));
        // At 38 digits a subtraction gives up some of the scale.
        return difference.type().scale() == call.argument(0).type().scale() ? Casts.to(difference, call.type()) : call;
    }

    private static Expr same(Expr left, Expr right) {
        return Catalog.call("is_not_distinct_from", left, right);
    }

    private static Expr not(Expr value) {
        return Catalog.call("not", value);
    }
}
