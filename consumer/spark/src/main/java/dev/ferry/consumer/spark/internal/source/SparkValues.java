package dev.ferry.consumer.spark.internal.source;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.spark.internal.dialect.Literals;
import dev.ferry.consumer.spark.internal.dialect.SqlTypes;
import dev.ferry.plans.types.CompoundInterval;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Converts between the values of Spark's rows and of Ferry's. */
public final class SparkValues {
    private static final int NANO_DIGITS = 9;

    private SparkValues() {}

    /** A Connect client would give dates and instants as {@code java.sql}'s, which depend on a zone and a calendar. */
    public static Dataset<Row> withoutZones(Dataset<Row> rows, Schema schema) {
        Schema numbered = SparkTypes.numbered(schema);
        return schema.size() == 0
                ? rows
                : rows.toDF(numbered.names().toArray(new String[0]))
                        .selectExpr(numbered.fields().stream()
                                .map(field -> "CAST(" + field.name() + " AS " + zoneless(field.type()) + ")")
                                .toArray(String[]::new));
    }

    static String zoneless(Type type) {
        return SqlTypes.of(type).replaceAll("DATE|TIMESTAMP_LTZ", "TIMESTAMP_NTZ");
    }

    public static @Nullable Object[] fromRow(Row row, List<Type> types) {
        @Nullable Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = fromSpark(row.get(i), types.get(i));
        }
        return values;
    }

    static @Nullable Object fromSpark(@Nullable Object value, Type type) {
        if (value == null) {
            return null;
        }
        if (SqlTypes.isSeconds(type)) {
            Duration length = duration((BigDecimal) value);
            return switch (type.kind()) {
                case TIME -> LocalTime.ofNanoOfDay(length.toNanos());
                case TIMESTAMP -> LocalDateTime.ofInstant(Instant.EPOCH.plus(length), ZoneOffset.UTC);
                case TIMESTAMP_TZ -> Instant.EPOCH.plus(length);
                default -> length;
            };
        }
        return switch (type.kind()) {
            case DECIMAL -> ((BigDecimal) value).setScale(type.scale(), RoundingMode.UNNECESSARY);
            case BINARY, FIXED_BINARY -> ByteString.copyFrom((byte[]) value);
            case DATE -> value instanceof LocalDateTime clock ? clock.toLocalDate() : value;
            case TIMESTAMP_TZ -> value instanceof LocalDateTime clock ? clock.toInstant(ZoneOffset.UTC) : value;
            case UUID -> UUID.fromString((String) value);
            case INTERVAL_YEAR -> ((Period) value).normalized();
            case INTERVAL_COMPOUND ->
                new CompoundInterval(
                        Period.ofMonths(((Row) value).getInt(0)).normalized(), duration(((Row) value).getDecimal(1)));
            case STRUCT -> Collections.unmodifiableList(Arrays.asList(fromRow((Row) value, type.children())));
            case LIST ->
                convert(
                        CollectionConverters.asJava((scala.collection.Seq<?>) value),
                        item -> fromSpark(item, type.child(0)));
            case MAP ->
                convert(CollectionConverters.asJava((scala.collection.Map<?, ?>) value), type, SparkValues::fromSpark);
            default -> value;
        };
    }

    private static Duration duration(BigDecimal seconds) {
        return Duration.ofSeconds(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(NANO_DIGITS).longValue());
    }

    public static Row toRow(List<? extends @Nullable Object> values, List<Type> types) {
        @Nullable Object[] row = new Object[types.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = toSpark(values.get(i), types.get(i));
        }
        return RowFactory.create(row);
    }

    static @Nullable Object toSpark(@Nullable Object value, Type type) {
        if (value == null) {
            return null;
        }
        return SqlTypes.isSeconds(type)
                ? Literals.seconds(value)
                : switch (type.kind()) {
                    case BINARY, FIXED_BINARY -> ((ByteString) value).toByteArray();
                    case UUID -> value.toString();
                    case INTERVAL_COMPOUND ->
                        RowFactory.create(
                                Math.toIntExact(
                                        ((CompoundInterval) value).months().toTotalMonths()),
                                Literals.seconds(((CompoundInterval) value).time()));
                    case STRUCT -> toRow((List<?>) value, type.children());
                    case LIST ->
                        CollectionConverters.asScala(convert((List<?>) value, item -> toSpark(item, type.child(0))));
                    case MAP -> CollectionConverters.asScala(convert((Map<?, ?>) value, type, SparkValues::toSpark));
                    default -> value;
                };
    }

    private static List<@Nullable Object> convert(
            List<?> items, Function<@Nullable Object, @Nullable Object> conversion) {
        List<@Nullable Object> converted = new ArrayList<>(items.size());
        items.forEach(item -> converted.add(conversion.apply(item)));
        return Collections.unmodifiableList(converted);
    }

    private static Map<@Nullable Object, @Nullable Object> convert(
            Map<?, ?> entries, Type type, BiFunction<@Nullable Object, Type, @Nullable Object> conversion) {
        Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
        entries.forEach((key, item) ->
                converted.put(conversion.apply(key, type.child(0)), conversion.apply(item, type.child(1))));
        return Collections.unmodifiableMap(converted);
    }
}
