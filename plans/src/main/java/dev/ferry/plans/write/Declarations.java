package dev.ferry.plans.write;

import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The functions that a plan declares, numbered in order of first use, under the names that the target knows. */
final class Declarations {
    private static final String STANDARD_URI =
            "https://github.com/substrait-io/substrait/blob/main/extensions/functions_";

    /** When a standard signature arrived or took today's result type: by extension, by name, or by compound name. */
    private static final Map<String, Integer> SINCE = since("""
            45 sum0:dec
            46 cos:fp32 sin:fp32 tan:fp32 acos:fp32 asin:fp32 atan:fp32 atan2:fp32_fp32
            47 least least_skip_null greatest greatest_skip_null index_in
            49 abs:dec
            51 initcap
            53 aggregate_decimal_output bitwise_and:dec_dec bitwise_or:dec_dec bitwise_xor:dec_dec factorial:dec
            54 power:dec_dec
            63 regexp_match_substring:str_str regexp_count_substring:str_str regexp_replace:str_str_str
            68 max:pts
            69 rounding_decimal
            74 shift_left shift_right shift_right_unsigned
            79 transform filter
            84 cardinality sort any_match all_match
            86 repeat:vchar_i64
            88 strptime_time:str_str_i8 strptime_timestamp:str_str_i8 strptime_timestamp:str_str_str_i8
            102 negate:dec
            """);

    private final TargetForms dialect;
    private final Map<String, Integer> extensions = new LinkedHashMap<>();
    private final Map<FunctionId, Integer> functions = new LinkedHashMap<>();

    Declarations(TargetForms dialect) {
        this.dialect = dialect;
    }

    /** Whether the call is written with the signature that had no precision argument, its last one. */
    boolean dropsPrecision(Expr.Call call) {
        return isDatetime(call)
                && call.signature().compoundName().matches("strptime_.*_i8")
                && dialect.spellsOld(call.type());
    }

    int anchor(Expr.Call call, Optional<String> ownName) {
        String urn = call.function().urn();
        String name = isDatetime(call) ? datetimeName(call) : call.signature().compoundName();
        Map<String, String> uris = dialect.consumer().map(ConsumerProfile::uris).orElse(Map.of());
        if (ownName.isPresent()) {
            urn = uris.getOrDefault("own", urn);
            name = ownName.get();
        } else if (dialect.consumer().isPresent()) {
            urn = uris.getOrDefault("standard", urn);
        } else if (urn.startsWith(FunctionId.STANDARD_PREFIX)) {
            for (String key :
                    List.of(name, call.function().name(), call.function().extension())) {
                dialect.need(SINCE.getOrDefault(key, 0), "the function " + name);
            }
            requireOptions(call);
        }
        extensions.putIfAbsent(urn, extensions.size() + 1);
        return functions.computeIfAbsent(new FunctionId(urn, name), id -> functions.size() + 1);
    }

    void addTo(MessageWriter plan) {
        boolean urns = dialect.has(75);
        boolean uris = !dialect.has(85) || dialect.doubles();
        List<MessageWriter> urnList = new ArrayList<>();
        List<MessageWriter> uriList = new ArrayList<>();
        extensions.forEach((urn, anchor) -> {
            urnList.add(MessageWriter.of("extension_urn_anchor", anchor).set("urn", urn));
            uriList.add(MessageWriter.of("extension_uri_anchor", anchor).set("uri", uri(urn)));
        });
        List<MessageWriter> declared = new ArrayList<>();
        functions.forEach((id, anchor) -> {
            int extension = Objects.requireNonNull(extensions.get(id.urn()));
            declared.add(MessageWriter.of(
                    "extension_function",
                    MessageWriter.of("function_anchor", anchor)
                            .set("name", id.name())
                            .set("extension_urn_reference", urns ? extension : 0)
                            .set("extension_uri_reference", uris ? extension : 0)));
        });
        plan.set("extension_urns", urns ? urnList : List.of())
                .set("extension_uris", uris ? uriList : List.of())
                .set("extensions", declared);
    }

    private static String uri(String urn) {
        return urn.startsWith(FunctionId.STANDARD_PREFIX)
                ? STANDARD_URI + urn.substring(FunctionId.STANDARD_PREFIX.length()) + ".yaml"
                : urn;
    }

    private static boolean isDatetime(Expr.Call call) {
        return call.function().urn().equals(FunctionId.STANDARD_PREFIX + "datetime");
    }

    private String datetimeName(Expr.Call call) {
        String name = call.signature().compoundName();
        if (dropsPrecision(call)) {
            return name.substring(0, name.length() - "_i8".length());
        }
        boolean old = false;
        for (Type type : Expr.types(call.arguments())) {
            String what = call.function().name() + " of " + type.label();
            if (dialect.spellsOld(type)) {
                old = true;
            } else if (type.is(Kind.TIME)) {
                dialect.need(88, what);
            } else if (type.is(Kind.INTERVAL_DAY)) {
                dialect.need(type.precision() == TargetForms.MICROSECONDS ? 0 : 55, what);
            } else if (type.kind().hasSubseconds() && !call.function().name().equals("extract")) {
                dialect.need(53, what);
            }
        }
        if (call.enums().contains("PICOSECOND")) {
            dialect.need(67, "extracting PICOSECOND");
        }
        if (old && call.enums().contains("NANOSECOND")) {
            throw new TargetForms.TooOld(53, "extracting NANOSECOND");
        }
        return old ? name.replaceAll("(?<=[:_])pts", "ts").replaceAll("(?<=[:_])pt", "time") : name;
    }

    private void requireOptions(Expr.Call call) {
        String function = call.function().name();
        call.options().forEach((option, values) -> {
            String what = "the option " + option + " of " + function;
            if (function.equals("any_value")) {
                dialect.need(51, what);
            } else if (function.equals("divide") && option.startsWith("on_")) {
                boolean known = call.type().kind().isFloat() && !values.contains("NULL") && !values.contains("IEEE");
                dialect.need(known ? 0 : 46, what);
            }
        });
    }

    private static Map<String, Integer> since(String table) {
        Map<String, Integer> since = new HashMap<>();
        table.lines()
                .map(line -> List.of(line.split(" ", -1)))
                .forEach(words ->
                        words.subList(1, words.size()).forEach(key -> since.put(key, Integer.valueOf(words.get(0)))));
        return Map.copyOf(since);
    }
}
