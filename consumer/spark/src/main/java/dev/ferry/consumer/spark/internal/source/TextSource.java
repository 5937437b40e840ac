package dev.ferry.consumer.spark.internal.source;

import com.google.gson.Gson;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.consumer.spark.internal.dialect.SparkDialect;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A data source that reads delimited and JSON Lines files on the executors, as every engine does. Spark's own cannot
 * skip a title, tell a quoted null text from a bare one, or name the line of a bad row.
 */
public final class TextSource implements TableProvider {
    private static final String OPTION = "files";
    private static final Gson GSON = new Gson();

    /** A {@link DataFile}, in a form that JSON can hold. */
    record TextFile(
            String label,
            String path,
            boolean gzip,
            Layout.@Nullable Delimited delimited,
            Layout.@Nullable JsonLines json) {
        DataFile file() {
            return new DataFile(Path.of(path), gzip, delimited != null ? delimited : Objects.requireNonNull(json));
        }
    }

    /** What is read. It travels as JSON, which every version of Spark carries alike. */
    record Spec(List<TextFile> files, List<Field> columns) {
        static Spec parse(String json) {
            return GSON.fromJson(json, Spec.class);
        }

        String json() {
            return GSON.toJson(this);
        }
    }

    /** For Spark. */
    public TextSource() {}

    static Temporary view(String name, Input input, List<DataFile> files, Schema wanted) {
        List<TextFile> parts = new ArrayList<>();
        for (DataFile file : files) {
            String label = Columns.label(input, file);
            TextRows.of(label, file, wanted);
            parts.add(new TextFile(
                    label,
                    file.path().toString(),
                    file.gzip(),
                    file.layout() instanceof Layout.Delimited layout ? layout : null,
                    file.layout() instanceof Layout.JsonLines layout ? layout : null));
        }
        String spec = new Spec(parts, wanted.fields()).json();
        return Temporary.view(
                name,
                spark -> spark.read()
                        .format(TextSource.class.getName())
                        .option(OPTION, spec)
                        .load(),
                () -> "USING " + TextSource.class.getName() + " OPTIONS (" + OPTION + " "
                        + SparkDialect.INSTANCE.text(spec) + ")",
                Jars.ofFerry());
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        Spec spec = Spec.parse(Objects.requireNonNull(options.get(OPTION)));
        return SparkTypes.of(SparkTypes.numbered(new Schema(spec.columns())));
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return new TextTable(Spec.parse(Objects.requireNonNull(properties.get(OPTION))), schema);
    }

    private record TextTable(Spec spec, StructType all) implements SupportsRead {
        @Override
        public String name() {
            return spec.files().get(0).label();
        }

        @Override
        public org.apache.spark.sql.connector.catalog.Column[] columns() {
            return Arrays.stream(all.fields())
                    .map(field -> org.apache.spark.sql.connector.catalog.Column.create(field.name(), field.dataType()))
                    .toArray(org.apache.spark.sql.connector.catalog.Column[]::new);
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ);
        }

        @Override
        public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
            return new TextScan(spec, all);
        }
    }
}
