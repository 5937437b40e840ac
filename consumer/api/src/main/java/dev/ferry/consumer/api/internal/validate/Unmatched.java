package dev.ferry.consumer.api.internal.validate;

import dev.ferry.plans.types.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that each of two results has beyond the other, taken as multisets. */
record Unmatched(List<List<@Nullable Object>> first, List<List<@Nullable Object>> second) {
    /** How far ahead a row looks for its partner among rows that differ only in floats. */
    private static final int REACH = 1000;

    static Unmatched of(List<List<@Nullable Object>> first, List<List<@Nullable Object>> second, Schema schema) {
        Map<List<?>, Unmatched> groups = new LinkedHashMap<>();
        int[] exact = IntStream.range(0, schema.size())
                .filter(i -> !schema.type(i).contains(type -> type.kind().isFloat()))
                .toArray();
        Function<List<@Nullable Object>, Unmatched> group = row -> groups.computeIfAbsent(
                Arrays.stream(exact).mapToObj(row::get).toList(),
                key -> new Unmatched(new ArrayList<>(), new ArrayList<>()));
        first.forEach(row -> group.apply(row).first.add(row));
        second.forEach(row -> group.apply(row).second.add(row));
        Unmatched all = new Unmatched(new ArrayList<>(), new ArrayList<>());
        groups.values().forEach(all::addUnpaired);
        return all;
    }

    boolean isEmpty() {
        return first.isEmpty() && second.isEmpty();
    }

    /** Floats that differ in their last digits can sort differently, so partners are near each other but not in step. */
    private void addUnpaired(Unmatched group) {
        group.first.sort(Unmatched::byFloats);
        group.second.sort(Unmatched::byFloats);
        Deque<List<@Nullable Object>> rest = new ArrayDeque<>(group.second);
        for (List<@Nullable Object> row : group.first) {
            if (!takePartner(row, rest)) {
                first.add(row);
            }
        }
        second.addAll(rest);
    }

    private static boolean takePartner(List<@Nullable Object> row, Deque<List<@Nullable Object>> candidates) {
        Iterator<List<@Nullable Object>> next = candidates.iterator();
        for (int tried = 0; tried < REACH && next.hasNext(); tried++) {
            if (Tolerance.same(row, next.next())) {
                next.remove();
                return true;
            }
        }
        return false;
    }

    /** By the floats at single precision, at which most of the engines' differences vanish. */
    private static int byFloats(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Number x && b instanceof Number y) {
            return Float.compare(x.floatValue(), y.floatValue());
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            int order = Integer.compare(x.size(), y.size());
            for (int i = 0; order == 0 && i < x.size(); i++) {
                order = byFloats(x.get(i), y.get(i));
            }
            return order;
        }
        return Boolean.compare(a != null, b != null);
    }
}
