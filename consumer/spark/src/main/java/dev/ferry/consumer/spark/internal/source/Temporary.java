package dev.ferry.consumer.spark.internal.source;

import java.net.URI;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A view or a function that exists while a query runs.
 *
 * @param definition SQL that creates it, for showing
 * @param jars what the executors need beyond Spark
 */
public record Temporary(
        Consumer<SparkSession> create, Consumer<SparkSession> drop, Supplier<String> definition, List<URI> jars) {
    /** The definition is what follows the view's name. */
    static Temporary view(
            String name, Function<SparkSession, Dataset<Row>> rows, Supplier<String> definition, List<URI> jars) {
        return new Temporary(
                spark -> rows.apply(spark).createOrReplaceTempView(name),
                spark -> spark.catalog().dropTempView(name),
                () -> "CREATE TEMPORARY VIEW " + name + " " + definition.get(),
                jars);
    }
}
