package dev.ferry.plans.internal.explain;

import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Names by which people can tell a row's columns apart. */
final class ColumnNames {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

    private ColumnNames() {}

    /** Unless the names are a result's own, one that occurs again is numbered: {@code id}, {@code id#2}. */
    static List<String> of(Schema schema, boolean isResult) {
        Map<String, Integer> seen = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String name : schema.names()) {
            int occurrence = seen.merge(name, 1, Integer::sum);
            names.add(quoted(name) + (occurrence == 1 || isResult ? "" : "#" + occurrence));
        }
        return names;
    }

    static String quoted(String name) {
        return PLAIN.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
