import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a script of Spark SQL, in which {@code @DB} is the tables' folder. Iceberg's Java library does the statements
 * that Spark has no SQL for, and Spark then reads the result.
 *
 * <ul>
 *   <li>{@code KEEP t} saves the rows of the current snapshot as plain Parquet in {@code expected/t@ID}
 *   <li>{@code NOW t} saves them with today's columns in {@code expected/t@now}
 *   <li>{@code KEYS t a,b QUERY} deletes by equality on a and b, in the partition of the query's first row
 *   <li>{@code DEFAULT t column type JSON} adds a column that old rows have a value of
 * </ul>
 */
public final class WriteTables {
    public static void main(String[] arguments) throws Exception {
        String folder = arguments[1] + "/db";
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config(Map.<String, Object>of(
                        "spark.ui.enabled", "false",
                        "spark.log.level", "ERROR",
                        "spark.driver.host", "127.0.0.1",
                        "spark.sql.warehouse.dir", arguments[1] + "/warehouse",
                        "spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                        "spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog",
                        "spark.sql.catalog.lake.type", "hadoop",
                        "spark.sql.catalog.lake.cache-enabled", "false",
                        "spark.sql.catalog.lake.warehouse", arguments[1]))
                .getOrCreate();
        String script = Files.readString(Path.of(arguments[0])).replaceAll("(?m)^--.*", "");
        for (String statement : script.replace("@DB", folder).strip().split(";(\\s+|$)")) {
            System.out.println(statement.lines().findFirst().orElse(""));
            String[] words = statement.split("\\s+", 4);
            if (!words[0].matches("KEEP|NOW|KEYS|DEFAULT")) {
                spark.sql(statement);
                continue;
            }
            Table table = Spark3Util.loadIcebergTable(spark, words[1]);
            String expected = folder + "/expected/" + words[1] + "@";
            long id = table.currentSnapshot().snapshotId();
            switch (words[0]) {
                case "KEEP" ->
                    spark.sql("SELECT * FROM " + words[1] + " VERSION AS OF " + id)
                            .coalesce(1)
                            .write()
                            .parquet(expected + id);
                case "NOW" -> spark.table(words[1]).coalesce(1).write().parquet(expected + "now");
                case "KEYS" ->
                    deleteKeys(table, List.of(words[2].split(",")), spark.sql(words[3]).collectAsList());
                default -> addColumn(table, words[2], words[3].split(" ", 2));
            }
        }
        spark.stop();
    }

    private static void deleteKeys(Table table, List<String> keys, List<Row> rows) throws Exception {
        Schema schema = table.schema().select(rows.get(0).schema().fieldNames());
        PartitionKey partition = new PartitionKey(table.spec(), schema);
        partition.partition(record(schema.asStruct(), rows.get(0)));
        EqualityDeleteWriter<Record> writer = Parquet.writeDeletes(
                        table.io().newOutputFile(table.location() + "/data/keys-" + UUID.randomUUID() + ".parquet"))
                .forTable(table)
                .rowSchema(schema)
                .withPartition(partition)
                .createWriterFunc(GenericParquetWriter::create)
                .equalityFieldIds(
                        keys.stream().map(key -> schema.findField(key).fieldId()).toList())
                .buildEqualityWriter();
        try (writer) {
            rows.forEach(row -> writer.write(record(schema.asStruct(), row)));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    private static Record record(Types.StructType type, Row row) {
        Record record = GenericRecord.create(type);
        for (String name : row.schema().fieldNames()) {
            Object value = row.getAs(name);
            record.setField(
                    name, value instanceof Row inner ? record(type.fieldType(name).asStructType(), inner) : value);
        }
        return record;
    }

    private static void addColumn(Table table, String name, String[] typeAndValue) {
        Type type = Types.fromPrimitiveString(typeAndValue[0]);
        Literal<?> value = Expressions.lit(SingleValueParser.fromJson(type, typeAndValue[1]));
        int dot = name.lastIndexOf('.');
        table.updateSchema()
                .addColumn(dot < 0 ? null : name.substring(0, dot), name.substring(dot + 1), type, value)
                .commit();
    }
}
