package dev.ferry.consumer.spark;

import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.model.Plan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Plans as Spark's own {@code Dataset}s.
 *
 * <pre>{@code
 * Dataset<Row> top = Datasets.of(spark, PlanReader.read(Path.of("topfilms.proto")));
 * }</pre>
 *
 * <p>A dataset belongs to a copy of the caller's session, which has the settings that the plan's meaning needs.
 */
public final class Datasets {
    private Datasets() {}

    /** The rows of a plan with one root, over the session's tables and views. */
    public static Dataset<Row> of(SparkSession spark, Plan plan) {
        try (Session session = Session.builder().engine("spark").attach(spark).open()) {
            return of(session.run(plan));
        }
    }

    /** The rows of a result of the Spark engine, which is used up. */
    public static Dataset<Row> of(Result result) {
        return ((Dataset<?>) result.handOver(Dataset.class)).toDF();
    }
}
