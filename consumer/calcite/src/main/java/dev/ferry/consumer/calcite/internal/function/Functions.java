package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Support;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** All the functions that the engine computes. One that has no row is refused. */
public final class Functions {
    private static final Map<FunctionId, FunctionRow> ROWS = rows();

    private Functions() {}

    private static Map<FunctionId, FunctionRow> rows() {
        List<FunctionRow> rows = new ArrayList<>();
        Logic.addTo(rows);
        Arithmetic.addTo(rows);
        DecimalArithmetic.addTo(rows);
        RealFunctions.addTo(rows);
        Rounding.addTo(rows);
        TextFunctions.addTo(rows);
        TextSearch.addTo(rows);
        Regexes.addTo(rows);
        TimeFunctions.addTo(rows);
        ListFunctions.addTo(rows);
        Aggregates.addTo(rows);
        Statistics.addTo(rows);
        WindowFunctions.addTo(rows);
        FerryFunctions.addTo(rows);
        return rows.stream().collect(Collectors.toUnmodifiableMap(FunctionRow::id, row -> row));
    }

    public static List<Support.Feature> features() {
        return ROWS.values().stream()
                .map(row -> new Support.Feature(
                        Support.Category.FUNCTION,
                        row.id().toString(),
                        new TreeMap<>(row.options().stream().collect(Collectors.toMap(Option::name, Option::values))),
                        ""))
                .sorted(Comparator.comparing(Support.Feature::name))
                .toList();
    }

    public static Computation resolve(Expr.Call call) {
        return resolve(call, false);
    }

    /** An aggregate is {@code sorted} if the plan orders its rows. */
    public static Computation resolve(Expr.Call call, boolean sorted) {
        FunctionRow row = ROWS.get(call.function());
        if (row == null) {
            throw FerryException.unsupported("the calcite engine has no function "
                            + call.signature().compoundName() + " of "
                            + call.function().urn())
                    .in(call);
        }
        Map<String, String> chosen = new HashMap<>();
        call.options().forEach((name, preference) -> {
            List<String> honoured = row.options().stream()
                    .filter(option -> option.name().equals(name))
                    .flatMap(option -> option.values().stream())
                    .toList();
            chosen.put(
                    name,
                    preference.stream()
                            .filter(honoured::contains)
                            .findFirst()
                            .orElseThrow(() -> FerryException.unsupported("the calcite engine cannot compute "
                                            + call.function() + " with " + name + " = "
                                            + String.join(" or ", preference) + "; it offers " + Columns.list(honoured))
                                    .in(call)));
        });
        return row.definition().apply(new Site(call, chosen, sorted));
    }
}
