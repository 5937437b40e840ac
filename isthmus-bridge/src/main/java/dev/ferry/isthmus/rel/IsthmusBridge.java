package dev.ferry.isthmus.rel;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.Reasons;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.write.SubstraitJava;
import dev.ferry.plans.write.Target;
import io.substrait.isthmus.ConverterProvider;
import io.substrait.isthmus.SubstraitToCalcite;
import io.substrait.isthmus.SubstraitToSql;
import io.substrait.plan.ProtoPlanConverter;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.dialect.DuckDBSqlDialect;

/**
 * Hands plans to Isthmus, the Calcite binding of substrait-java, and takes them from it. What Isthmus would get wrong is
 * rewritten, or is {@code unsupported}.
 *
 * <pre>{@code
 * String sql = IsthmusBridge.toSql(plan);
 * Plan compiled = IsthmusBridge.compile("SELECT region, SUM(amount) FROM sales GROUP BY region", session::schema);
 * }</pre>
 */
public final class IsthmusBridge {
    private IsthmusBridge() {}

    /** The plan as Isthmus takes it, written for the target {@code isthmus}. */
    public static io.substrait.plan.Plan toIsthmus(Plan plan) {
        io.substrait.proto.Plan message = SubstraitJava.toProto(plan, Target.parse("isthmus"));
        return onIsthmus(() -> new ProtoPlanConverter().from(message));
    }

    /** A plan that Isthmus made, with its quirks repaired. */
    public static Plan fromIsthmus(io.substrait.plan.Plan plan) {
        return SubstraitJava.fromPojo(plan);
    }

    /** Isthmus's relational algebra for the plan. */
    public static RelRoot toRelRoot(Plan plan) {
        io.substrait.plan.Plan converted = toIsthmus(plan);
        return onIsthmus(() -> new SubstraitToCalcite(new ConverterProvider())
                .convert(converted.getRoots().get(0)));
    }

    /** Isthmus's SQL for the plan, in Calcite's dialect for DuckDB, where it gives Ferry's answer. */
    public static String toSql(Plan plan) {
        io.substrait.plan.Plan converted = toIsthmus(plan);
        return onIsthmus(() -> new SubstraitToSql()
                .convert(converted, DuckDBSqlDialect.DEFAULT)
                .get(0));
    }

    /** The plan of one query in Calcite's standard SQL. The function gives the columns of each table that it names. */
    public static Plan compile(String query, Function<Source.Table, Schema> tables) {
        return onIsthmus(() -> IsthmusCompiler.compile(query, tables));
    }

    /** Isthmus and Calcite say what they cannot do with any unchecked exception, and with assertions. */
    private static <T> T onIsthmus(Supplier<T> work) {
        return DeepStack.call(() -> {
            try {
                return work.get();
            } catch (FerryException e) {
                throw e;
            } catch (RuntimeException | AssertionError e) {
                throw new FerryException(
                        ErrorKind.UNSUPPORTED,
                        "Isthmus cannot convert it: "
                                + Reasons.of(
                                        e, "it fails inside, as it does on a correlated subquery in ON or over groups"),
                        e);
            }
        });
    }
}
