import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a script in which {@code #NAME} is the Delta table in the folder NAME. {@code KEEP NAME} has Spark read the
 * table, and save its rows as plain Parquet in {@code expected/NAME@VERSION}.
 */
public final class WriteTables {
    private static final String TIMESTAMPS = "spark.sql.parquet.outputTimestampType";

    public static void main(String[] arguments) throws IOException {
        String folder = arguments[1];
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", "false")
                .config("spark.log.level", "ERROR")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.warehouse.dir", folder + "/../warehouse")
                .config("spark.sql.shuffle.partitions", "1")
                .config("spark.sql.codegen.wholeStage", "false")
                .config("spark.databricks.delta.snapshotPartitions", "1")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .getOrCreate();
        String script = Files.readString(Path.of(arguments[0])).replaceAll("(?m)^--.*", "");
        for (String text : script.strip().split(";(\\s+|$)")) {
            System.out.println(text.lines().findFirst().orElse(""));
            String statement = text.replaceAll("#(\\w+)", "delta.`" + folder + "/$1`");
            if (statement.startsWith("KEEP ")) {
                String name = statement.substring("KEEP ".length());
                String table = "delta.`" + folder + "/" + name + "`";
                long version = spark.sql("DESCRIBE HISTORY " + table + " LIMIT 1").first().getLong(0);
                // The default, which the tables keep, does not say that its values are instants.
                spark.conf().set(TIMESTAMPS, "TIMESTAMP_MICROS");
                spark.table(table).coalesce(1).write().parquet(folder + "/expected/" + name + "@" + version);
                spark.conf().unset(TIMESTAMPS);
            } else {
                spark.sql(statement);
            }
        }
        spark.stop();
    }
}
