package dev.ferry.consumer.spark.internal.source;

import dev.ferry.consumer.spark.internal.dialect.SqlTypes;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.encoders.RowEncoder;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Converts between Spark's types and a plan's. */
public final class SparkTypes {
    private static final int MICRO_DIGITS = 6;

    private static final Map<DataType, Type> PLAIN = Map.ofEntries(
            Map.entry(DataTypes.BooleanType, Type.BOOLEAN),
            Map.entry(DataTypes.ByteType, Type.I8),
            Map.entry(DataTypes.ShortType, Type.I16),
            Map.entry(DataTypes.IntegerType, Type.I32),
            Map.entry(DataTypes.LongType, Type.I64),
            Map.entry(DataTypes.FloatType, Type.FP32),
            Map.entry(DataTypes.DoubleType, Type.FP64),
            Map.entry(DataTypes.BinaryType, Type.BINARY),
            Map.entry(DataTypes.DateType, Type.DATE),
            Map.entry(DataTypes.TimestampNTZType, Type.timestamp(MICRO_DIGITS)),
            Map.entry(DataTypes.TimestampType, Type.timestampTz(MICRO_DIGITS)),
            Map.entry(DataTypes.NullType, Type.UNBOUND));

    private SparkTypes() {}

    /** The same columns under names that Spark cannot confuse. */
    static Schema numbered(Schema schema) {
        return Schema.of(
                IntStream.range(0, schema.size()).mapToObj(i -> "c" + i).toList(), schema.types());
    }

    static StructType of(Schema schema) {
        return new StructType(schema.fields().stream()
                .map(field ->
                        DataTypes.createStructField(field.name(), DataType.fromDDL(SqlTypes.of(field.type())), true))
                .toArray(StructField[]::new));
    }

    /** It takes the classes of {@code java.time}, whatever the session's settings. */
    static Encoder<Row> encoder(Schema schema) {
        return RowEncoder.encoderFor(of(schema), true);
    }

    /** Spark converts types freely, so a slip in the dialect would otherwise change a result without a sign. */
    public static void check(StructType result, Schema wanted) {
        if (wanted.size() > 0 && !DataType.equalsStructurally(result, of(wanted), true)) {
            throw FerryException.internal("Spark gave " + result.catalogString() + " for " + wanted, null);
        }
    }

    static Optional<Type> toFerry(DataType type) {
        if (type instanceof ArrayType list) {
            return toFerry(list.elementType()).map(Type::list);
        }
        if (type instanceof MapType map) {
            return toFerry(map.keyType())
                    .flatMap(key -> toFerry(map.valueType()).map(value -> Type.map(key, value)));
        }
        if (type instanceof StructType struct) {
            List<Field> fields = Arrays.stream(struct.fields())
                    .flatMap(field -> toFerry(field.dataType()).map(part -> new Field(field.name(), part)).stream())
                    .toList();
            return fields.size() == struct.fields().length
                    ? Optional.of(Type.struct(new Schema(fields)))
                    : Optional.empty();
        }
        if (type instanceof DecimalType decimal) {
            return Optional.of(Type.decimal(decimal.precision(), decimal.scale()));
        }
        if (type instanceof DayTimeIntervalType || type instanceof YearMonthIntervalType) {
            return Optional.of(
                    type instanceof DayTimeIntervalType ? Type.intervalDay(MICRO_DIGITS) : Type.INTERVAL_YEAR);
        }
        return Optional.ofNullable(type instanceof StringType ? Type.STRING : PLAIN.get(type));
    }
}
