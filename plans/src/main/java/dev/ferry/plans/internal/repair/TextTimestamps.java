package dev.ferry.plans.internal.repair;

import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.wire.Node;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.regex.Pattern;

/** DuckDB writes a timestamp constant as text, which only the values beside it give away. */
public final class TextTimestamps {
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");

    private TextTimestamps() {}

    /** The values, with such text as a timestamp if one of them is one. */
    public static List<Expr> apply(List<Expr> values, Node node, Repairs repairs) {
        if (!repairs.origin().isDuckDb() || values.stream().noneMatch(TextTimestamps::isOne)) {
            return values;
        }
        for (Expr beside : values) {
            Type type = beside.type();
            if (type.is(Kind.TIMESTAMP)) {
                repairs.fire(Repair.TEXT_TIMESTAMP, node);
                return values.stream()
                        .map(value -> isOne(value) ? Casts.to(value, type) : value)
                        .toList();
            }
        }
        return values;
    }

    private static boolean isOne(Expr value) {
        return value instanceof Expr.Literal literal
                && literal.value() instanceof String text
                && TIMESTAMP.matcher(text).matches();
    }
}
