package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Order;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions of lists. */
final class ListFunctions {
    private static final Option DIRECTION =
            Option.of("direction", "ASC_NULLS_LAST", "ASC_NULLS_FIRST", "DESC_NULLS_FIRST", "DESC_NULLS_LAST");
    private static final Option NAN = Option.of("nan_equality", "NAN_IS_NAN", "NAN_IS_NOT_NAN");

    private ListFunctions() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "list");
        table.add(
                "cardinality", site -> site.strict(a -> (long) a.list(0).size()).neverFailing());
        table.add("transform", site -> site.strict(ListFunctions::transformed));
        table.add(
                "filter",
                site -> site.strict(a -> a.list(0).stream()
                        .filter(item -> Objects.equals(lambda(a).apply(item), true))
                        .toList()));
        table.add("any_match", site -> site.strict(a -> match(transformed(a), true)));
        table.add("all_match", site -> site.strict(a -> match(transformed(a), false)));
        table.add(
                "sort",
                site -> {
                    Comparator<@Nullable Object> order = Order.of(
                            site.get(DIRECTION).startsWith("DESC"),
                            site.get(DIRECTION).endsWith("FIRST"));
                    return site.strict(a -> a.list(0).stream().sorted(order).toList());
                },
                DIRECTION);
        FunctionRow.Table.standard(rows, "set")
                .add("index_in", site -> site.strict(a -> index(site, a.get(0), a.list(1))), NAN);
    }

    private static Forms.Lambda lambda(Arguments a) {
        return (Forms.Lambda) a.get(1);
    }

    private static List<@Nullable Object> transformed(Arguments a) {
        List<@Nullable Object> results = new ArrayList<>();
        a.list(0).forEach(item -> results.add(lambda(a).apply(item)));
        return results;
    }

    private static @Nullable Boolean match(List<@Nullable Object> results, boolean deciding) {
        if (results.contains(deciding)) {
            return deciding;
        }
        return results.contains(null) ? null : Boolean.valueOf(!deciding);
    }

    private static @Nullable Long index(Site site, Object needle, List<?> haystack) {
        if (needle instanceof Number number && Double.isNaN(number.doubleValue()) && site.is(NAN, "NAN_IS_NOT_NAN")) {
            return null;
        }
        for (int i = 0; i < haystack.size(); i++) {
            if (Order.equal(needle, haystack.get(i))) {
                return (long) i;
            }
        }
        return null;
    }
}
