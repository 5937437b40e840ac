package dev.ferry.consumer.spark.internal.dialect;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.types.Kind;
import java.time.Duration;
import java.time.Period;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the subqueries and frames that Spark cannot run. */
public final class Limits {
    public static final String SUBQUERIES =
            "an outer reference that skips a level, or stands where Spark takes none, as in a sort, a window, an outer join or an expression with a map";
    public static final String FRAMES = "frame offsets that vary or contradict each other";

    /** A shared subtree has no outer columns, so one visit does for all its uses. */
    private final Set<Rel> shared = Collections.newSetFromMap(new IdentityHashMap<>());

    private Limits() {}

    static void check(Rel top) {
        new Limits().relation(top, null);
    }

    /** For a relation that is spelled out more than once. */
    static void checkRepeatable(Rel relation) {
        if (Draws.within(relation)) {
            throw FerryException.unsupported(
                            "Spark would draw these random numbers more than once; write them to a table first")
                    .in(relation);
        }
    }

    /** The correlation is that of the nearest subquery or lateral join. */
    private void relation(Rel relation, @Nullable Correlation nearest) {
        if (relation instanceof Rel.Shared && !shared.add(relation)) {
            return;
        }
        try {
            for (Expr expr : Walk.expressions(relation.expressions())) {
                if (expr instanceof Expr.OuterColumn column
                        && !column.correlation().equals(nearest)) {
                    throw FerryException.unsupported("Spark cannot run an outer reference that skips a level");
                } else if (expr instanceof Expr.Subquery subquery) {
                    relation(subquery.relation(), subquery.correlation());
                } else if (expr instanceof Expr.Window window) {
                    frame(window.frame());
                }
            }
            if (relation instanceof Rel.Join join && join.lateral() != null) {
                relation(join.left(), nearest);
                relation(join.right(), join.lateral());
            } else {
                relation.inputs().forEach(input -> relation(input, nearest));
            }
        } catch (FerryException e) {
            throw e.in(relation);
        }
    }

    private static void frame(WindowFrame frame) {
        if (position(frame.lower(), Double.NEGATIVE_INFINITY) > position(frame.upper(), Double.POSITIVE_INFINITY)) {
            throw FerryException.unsupported("Spark cannot run a frame that ends before it starts");
        }
    }

    private static double position(WindowFrame.Bound bound, double unbounded) {
        if (bound.offset() == null) {
            return bound.side() == WindowFrame.Side.UNBOUNDED ? unbounded : 0;
        }
        Expr offset = bound.offset();
        while (offset instanceof Expr.Cast cast
                && cast.input().type().kind().isNumeric()
                && !cast.type().is(Kind.I64)) {
            offset = cast.input();
        }
        Object value = offset instanceof Expr.Literal literal ? literal.value() : null;
        double size = Double.NaN;
        if (value instanceof Number number) {
            size = number.doubleValue();
        } else if (value instanceof Duration length) {
            size = Literals.seconds(length).doubleValue();
        } else if (value instanceof Period months) {
            size = (double) months.toTotalMonths();
        }
        if (Double.isNaN(size) || size < 0) {
            throw FerryException.unsupported("Spark needs the offset of a frame to be a constant that is not negative");
        }
        return bound.side() == WindowFrame.Side.PRECEDING ? -size : size;
    }
}
