package dev.ferry.tests.spark;

import dev.ferry.consumer.api.Session;
import dev.ferry.producer.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A session that Ferry has not set up, in the Spark that it embeds. Spark's classes are not on this class path. */
public final class PlainSpark {
    private final Object spark;

    public PlainSpark(Session onSpark) throws ReflectiveOperationException {
        Object dataset = onSpark.run(Frame.range(1)).handOver(Object.class);
        spark = call(call(dataset, "sparkSession"), "newSession");
    }

    /** Runs a statement, and gives its rows. */
    public List<List<Object>> rows(String sql) throws ReflectiveOperationException {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(spark.getClass().getClassLoader());
        try {
            List<List<Object>> rows = new ArrayList<>();
            Object dataset = spark.getClass().getMethod("sql", String.class).invoke(spark, sql);
            for (Object row : (List<?>) call(dataset, "collectAsList")) {
                rows.add(Arrays.asList((Object[]) call(row, "values")));
            }
            return rows;
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }
}
