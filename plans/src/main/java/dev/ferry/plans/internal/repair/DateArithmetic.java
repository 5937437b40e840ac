package dev.ferry.plans.internal.repair;

import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Sums of dates, numbers of days and intervals, which SQL allows in more shapes than the spec has signatures for. */
final class DateArithmetic {
    private static final Expr ONE_DAY =
            new Expr.Literal(Duration.ofDays(1), Type.intervalDay(0).required());

    private DateArithmetic() {}

    static boolean apply(PendingCall draft) {
        boolean add = draft.name.equals("add");
        if (draft.arguments.size() != 2 || !(add || draft.name.equals("subtract") || draft.name.equals("multiply"))) {
            return false;
        }
        if (draft.name.equals("multiply")) {
            return swapIf(draft.kind(0).isInterval() && draft.kind(1).isInteger(), draft);
        }
        if (add && draft.kind(0).isInterval() && draft.kind(0) == draft.kind(1)) {
            draft.name = "add_intervals";
            return true;
        }
        if (!add && draft.kind(0) == Kind.DATE && draft.kind(1) == Kind.DATE && countsDays(draft)) {
            draft.arguments.replaceAll(date -> Catalog.call("extract", List.of("UNIX_TIME"), List.of(date)));
            draft.then(seconds -> Catalog.call(
                    "divide", seconds, Expr.Literal.of(Duration.ofDays(1).toSeconds())));
            return true;
        }
        boolean swapped = swapIf(add && !isPoint(draft.kind(0)) && isPoint(draft.kind(1)), draft);
        if (draft.kind(0) == Kind.DATE && draft.kind(1).isInteger()) {
            draft.arguments.set(1, Catalog.call("multiply", draft.arguments.get(1), ONE_DAY));
            draft.then(timestamp -> Casts.to(timestamp, Type.DATE));
            return true;
        }
        if (isPoint(draft.kind(0))
                && draft.arguments.get(1) instanceof Expr.Literal literal
                && literal.value() instanceof CompoundInterval interval) {
            splitCompound(draft, interval, literal.type().precision());
            return true;
        }
        if (add && draft.kind(0) == Kind.TIMESTAMP_TZ && draft.kind(1) == Kind.INTERVAL_YEAR) {
            draft.addArgument(Expr.Literal.of("UTC"));
            return true;
        }
        return swapped;
    }

    private static boolean countsDays(PendingCall draft) {
        return draft.outputType != null && draft.outputType.kind().isInteger();
    }

    /** The months come first and then the rest, as in SQL. */
    private static void splitCompound(PendingCall draft, CompoundInterval interval, int precision) {
        if (!interval.months().isZero()) {
            List<Expr> arguments = new ArrayList<>(List.of(
                    draft.arguments.get(0), new Expr.Literal(interval.months(), Type.INTERVAL_YEAR.required())));
            if (draft.kind(0) == Kind.TIMESTAMP_TZ) {
                arguments.add(Expr.Literal.of("UTC"));
            }
            draft.arguments.set(0, Catalog.call(draft.name, List.of(), arguments));
        }
        // Nanoseconds that are not needed would cut the range of the result to the years 1677 to 2262.
        int needed = interval.time().toNanosPart() == 0 ? 0 : precision;
        draft.arguments.set(
                1, new Expr.Literal(interval.time(), Type.intervalDay(needed).required()));
    }

    private static boolean isPoint(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ;
    }

    private static boolean swapIf(boolean reversed, PendingCall draft) {
        if (reversed) {
            Collections.reverse(draft.arguments);
        }
        return reversed;
    }
}
