package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Casting;
import dev.ferry.consumer.calcite.internal.value.Checkpoint;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.model.FunctionId;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions of lists. */
final class ListFunctions {
    private static final Option DIRECTION =
            Option.of("direction", "ASC_NULLS_LAST", "ASC_NULLS_FIRST", "DESC_NULLS_FIRST", "DESC_NULLS_LAST");
    private static final Option NAN = Option.of("nan_equality", "NAN_IS_NAN", "NAN_IS_NOT_NAN");

    private static final long MOST_ITEMS = 1L << 30;

    /** A number of a sequence, once it is made. */
    private static final int ITEM_BYTES = 24;

    private ListFunctions() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "list");
        table.add(
                "cardinality", site -> site.strict(a -> (long) a.list(0).size()).neverFailing());
        table.add("transform", site -> site.strict(a -> transformed(site, a)));
        table.add("filter", site -> site.strict(a -> filtered(site, a)));
        table.add("any_match", site -> site.strict(a -> match(transformed(site, a), true)));
        table.add("all_match", site -> site.strict(a -> match(transformed(site, a), false)));
        table.add(
                "sort",
                site -> {
                    Comparator<@Nullable Object> order = Order.of(
                            site.get(DIRECTION).startsWith("DESC"),
                            site.get(DIRECTION).endsWith("FIRST"));
                    return site.strict(a -> {
                        GrowingList.requireRoom(
                                site, (long) ITEM_BYTES * a.list(0).size());
                        return a.list(0).stream().sorted(order).toList();
                    });
                },
                DIRECTION);
        FunctionRow.Table.standard(rows, "set")
                .add("index_in", site -> site.strict(a -> index(site, a.get(0), a.list(1))), NAN);
        addOwn(new FunctionRow.Table(rows, FunctionId.FERRY_URN));
    }

    private static void addOwn(FunctionRow.Table table) {
        table.add("element_at", site -> site.strict(a -> element(a.list(0), a.integer(1))));
        table.add(
                "sublist",
                site -> site.strict(a -> {
                    int end = (int) Math.max(0, Math.min(a.integer(2), a.list(0).size()));
                    return a.list(0).subList((int) Math.min(Math.max(a.integer(1), 1) - 1, end), end);
                }));
        table.add("flatten", site -> site.strict(a -> flattened(site, a)));
        table.add("sequence", site -> site.strict(a -> sequence(site, a.integer(0), a.integer(1), a.integer(2))));
        table.add("fold", site -> site.lenient(a -> a.isNull(0) ? null : fold(a)));
        table.add(
                "join",
                site -> site.strict(a -> Text.join(
                        site, a.text(1), present(a).map(String.class::cast).toList())));
        table.add(
                "entries",
                site -> site.strict(a -> ((Map<?, ?>) a.get(0))
                        .entrySet().stream()
                                .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                                .toList()));
        table.add("from_entries", site -> site.strict(a -> map(site, a.list(0))));
    }

    private static Stream<?> present(Arguments a) {
        return a.list(0).stream().filter(Objects::nonNull);
    }

    private static @Nullable Object element(List<?> items, long position) {
        long index = position < 0 ? items.size() + position : position - 1;
        return index >= 0 && index < items.size() ? items.get((int) index) : null;
    }

    private static List<Long> sequence(Site site, long start, long stop, long step) {
        if (step == 0 || (step > 0 ? start > stop : start < stop)) {
            return List.of();
        }
        long steps = Math.subtractExact(stop, start) / step;
        if (steps >= MOST_ITEMS) {
            throw site.failure("the list would have more than " + MOST_ITEMS + " items");
        }

        // Formulas count through lists with these, so the numbers are made only when they are read.
        return new AbstractList<>() {
            @Override
            public Long get(int index) {
                return start + Objects.checkIndex(index, size()) * step;
            }

            @Override
            public int size() {
                return (int) steps + 1;
            }
        };
    }

    private static @Nullable Object fold(Arguments a) {
        Object state = a.isNull(1) ? null : a.get(1);
        for (Object item : a.list(0)) {
            state = ((Forms.Lambda) a.get(2)).apply(Arrays.asList(state, item));
        }
        return state;
    }

    private static Object map(Site site, List<?> entries) {
        List<@Nullable Object> parts = new ArrayList<>();
        entries.forEach(entry -> parts.addAll(entry == null ? Arrays.asList(null, null) : (List<?>) entry));
        try {
            return Casting.map(parts);
        } catch (IllegalArgumentException e) {
            throw site.failure(String.valueOf(e.getMessage()));
        }
    }

    private static Forms.Lambda lambda(Arguments a) {
        return (Forms.Lambda) a.get(1);
    }

    private static List<@Nullable Object> transformed(Site site, Arguments a) {
        GrowingList<@Nullable Object> results = new GrowingList<>(site);
        a.list(0).stream().map(item -> lambda(a).apply(item)).forEachOrdered(results::add);
        return results.items();
    }

    private static List<@Nullable Object> filtered(Site site, Arguments a) {
        GrowingList<@Nullable Object> kept = new GrowingList<>(site);
        for (Object item : a.list(0)) {
            if (Objects.equals(lambda(a).apply(item), true)) {
                kept.add(item);
            }
        }
        return kept.items();
    }

    private static List<@Nullable Object> flattened(Site site, Arguments a) {
        GrowingList<@Nullable Object> all = new GrowingList<>(site);
        present(a).forEach(items -> ((List<?>) items).forEach(all::add));
        return all.items();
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
            Checkpoint.pass();
            if (Order.equal(needle, haystack.get(i))) {
                return (long) i;
            }
        }
        return null;
    }
}
