package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.api.spi.Batches;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Base64;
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

/** A data source that reads the parts of Ferry's batches on the executors, such as those of text files. */
public final class BatchSource implements TableProvider {
    private static final String OPTION = "parts";
    private static final ObjectInputFilter OWN_CLASSES = ObjectInputFilter.Config.createFilter(
            "dev.ferry.**;java.lang.*;java.util.*;java.time.*;java.math.*;com.google.protobuf.*;!*");

    /** What is read. It travels as text, which every version of Spark carries alike. */
    record Spec(String label, Schema columns, List<Batches> parts) implements Serializable {
        static Spec parse(String text) {
            try (ObjectInputStream in = new ObjectInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
                in.setObjectInputFilter(OWN_CLASSES);
                return (Spec) in.readObject();
            } catch (IOException | ClassNotFoundException e) {
                throw FerryException.internal("the description of a table did not reach Spark whole", e);
            }
        }

        String text() {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(this);
            } catch (IOException e) {
                throw FerryException.internal("the parts of " + label + " cannot be sent to Spark", e);
            }
            return Base64.getEncoder().encodeToString(bytes.toByteArray());
        }
    }

    /** For Spark. */
    public BatchSource() {}

    static Temporary view(String name, Spec spec) {
        String text = spec.text();
        return Temporary.view(
                name,
                spark -> spark.read()
                        .format(BatchSource.class.getName())
                        .option(OPTION, text)
                        .load(),
                () -> "USING " + BatchSource.class.getName() + " OPTIONS (" + OPTION + " '" + text + "')",
                Jars.ofFerry());
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return SparkTypes.of(SparkTypes.numbered(
                Spec.parse(Objects.requireNonNull(options.get(OPTION))).columns()));
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        String text = Objects.requireNonNull(properties.get(OPTION));
        return new BatchTable(Spec.parse(text), text, schema);
    }

    /** Spark asks for the name and the size thousands of times while it plans, so the text is parsed once. */
    private record BatchTable(Spec spec, String text, StructType all) implements SupportsRead {
        /** Spark reads a table once that a query names twice, if the two are equal. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof BatchTable table && text.equals(table.text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public String name() {
            return spec.label();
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
            return new BatchScan(spec, text, all);
        }
    }
}
