package dev.ferry.consumer.sql;

import dev.ferry.plans.types.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives the columns of one table, or the fields of one struct, names that SQL can tell apart. */
public final class Labels {
    private final Map<String, Integer> lastSuffix = new HashMap<>();

    /** The names, changed only where one is empty, is not Unicode, holds NUL or equals an earlier one when case is ignored. */
    public static List<String> distinct(List<String> names) {
        Labels labels = new Labels();
        List<String> result = new ArrayList<>(names.size());
        for (String name : names) {
            result.add(labels.claim(name));
        }
        return result;
    }

    String claim(String name) {
        String base = name.isEmpty() || !Values.isUnicode(name) ? "column" : name.replace('\0', '_');
        String key = base.toLowerCase(Locale.ROOT);
        Integer last = lastSuffix.putIfAbsent(key, 1);
        if (last == null) {
            return base;
        }
        int suffix = last + 1;
        while (lastSuffix.putIfAbsent(key + "_" + suffix, 1) != null) {
            suffix++;
        }
        lastSuffix.put(key, suffix);
        return base + "_" + suffix;
    }
}
