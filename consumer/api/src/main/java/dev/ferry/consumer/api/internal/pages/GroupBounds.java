package dev.ferry.consumer.api.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.plans.types.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Whether a row group may have a value that passes one test. Its least and greatest need only be bounds. */
final class GroupBounds implements Predicate<RowGroup> {
    private final Footer.Column column;
    private final Condition.Test test;
    private final Kind family;
    private final SchemaElement leaf;
    private final boolean ordered;

    GroupBounds(FileMetaData file, Footer.Column column, Condition.Test test) {
        this.column = column;
        this.test = test;
        family = Condition.family(column.type());
        leaf = file.getSchema().stream()
                .filter(element -> element.getNum_children() == 0 && element.isSetType())
                .skip(column.firstLeaf())
                .findFirst()
                .orElseThrow();
        ordered = hasKnownOrder(file);
    }

    private boolean hasKnownOrder(FileMetaData file) {
        boolean bytes = leaf.getType() == Type.BYTE_ARRAY || leaf.getType() == Type.FIXED_LEN_BYTE_ARRAY;
        boolean usual = file.getColumn_ordersSize() > column.firstLeaf()
                ? file.getColumn_orders().get(column.firstLeaf()).isSetTYPE_ORDER()
                : !bytes;
        return usual
                && switch (family) {
                    // Arrow compared the bytes of decimals as signed, in the versions that call themselves so.
                    case DECIMAL ->
                        !bytes || !String.valueOf(file.getCreated_by()).startsWith("parquet-cpp version");
                    case FP64 -> !bytes;
                    case STRING, BOOLEAN, DATE -> true;
                    case TIMESTAMP, TIMESTAMP_TZ -> leaf.getType() == Type.INT64;
                    default -> false;
                };
    }

    @Override
    public boolean test(RowGroup group) {
        ColumnMetaData chunk = group.getColumns().get(column.firstLeaf()).getMeta_data();
        Statistics known = chunk == null ? null : chunk.getStatistics();
        if (known == null) {
            return true;
        }
        if (test.operator() == Condition.Operator.IS_NULL) {
            return !known.isSetNull_count() || known.getNull_count() != 0;
        }
        if (known.isSetNull_count() && known.getNull_count() == group.getNum_rows()) {
            return false;
        }
        if (!ordered || !known.isSetMin_value() || !known.isSetMax_value()) {
            return true;
        }
        byte[] least = known.getMin_value();
        byte[] greatest = known.getMax_value();
        try {
            if (family != Kind.FP64) {
                return mayPass(least, greatest);
            }
            // Writers leave NaN out, so any group may have one. Some let it spoil the ends instead.
            byte[] nan = leaf.getType() == Type.FLOAT
                    ? bytes(new byte[Float.BYTES]).putFloat(Float.NaN).array()
                    : bytes(new byte[Double.BYTES]).putDouble(Double.NaN).array();
            return Double.isNaN(real(least))
                    || Double.isNaN(real(greatest))
                    || mayPass(least, greatest)
                    || mayPass(nan, nan);
        } catch (BufferUnderflowException | NumberFormatException malformed) {
            return true;
        }
    }

    private boolean mayPass(byte[] least, byte[] greatest) {
        return switch (test.operator()) {
            case IN -> test.values().stream().anyMatch(v -> compare(least, v) <= 0 && compare(greatest, v) >= 0);
            case NOT_IN -> test.values().stream().noneMatch(v -> compare(least, v) == 0 && compare(greatest, v) == 0);
            case LESS -> stands(least, order -> order < 0);
            case AT_MOST -> stands(least, order -> order <= 0);
            case GREATER -> stands(greatest, order -> order > 0);
            case AT_LEAST -> stands(greatest, order -> order >= 0);
            case LIKE -> {
                byte[] start = ((String) test.values().get(0))
                        .replaceFirst("(?s)[%_\\\\].*", "")
                        .getBytes(UTF_8);
                yield Arrays.compareUnsigned(greatest, start) >= 0
                        && Arrays.compareUnsigned(Arrays.copyOf(least, Math.min(least.length, start.length)), start)
                                <= 0;
            }
            case NOT_LIKE, IS_NULL, IS_NOT_NULL -> true;
        };
    }

    private boolean stands(byte[] end, IntPredicate order) {
        return order.test(compare(end, test.values().get(0)));
    }

    private int compare(byte[] end, Object value) {
        return switch (family) {
            case STRING -> Arrays.compareUnsigned(end, ((String) value).getBytes(UTF_8));
            // Adding zero makes the two zeros one.
            case FP64 -> Double.compare(real(end) + 0.0, (Double) value + 0.0);
            case BOOLEAN -> Boolean.compare(bytes(end).get() != 0, (Boolean) value);
            case DATE -> Long.compare(bytes(end).getInt(), ((LocalDate) value).toEpochDay());
            case DECIMAL -> new BigDecimal(unscaled(end), column.type().scale()).compareTo((BigDecimal) value);
            default -> BigDecimal.valueOf(bytes(end).getLong(), secondDigits()).compareTo(seconds(value));
        };
    }

    private static ByteBuffer bytes(byte[] end) {
        return ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN);
    }

    private double real(byte[] end) {
        return leaf.getType() == Type.FLOAT ? bytes(end).getFloat() : bytes(end).getDouble();
    }

    private BigInteger unscaled(byte[] end) {
        boolean unsigned = (leaf.isSetLogicalType() && leaf.getLogicalType().isSetINTEGER())
                ? !leaf.getLogicalType().getINTEGER().isIsSigned()
                : String.valueOf(leaf.getConverted_type()).startsWith("UINT");
        return switch (leaf.getType()) {
            case INT32 ->
                BigInteger.valueOf(
                        unsigned
                                ? Integer.toUnsignedLong(bytes(end).getInt())
                                : bytes(end).getInt());
            case INT64 ->
                unsigned
                        ? new BigInteger(Long.toUnsignedString(bytes(end).getLong()))
                        : BigInteger.valueOf(bytes(end).getLong());
            default -> new BigInteger(end);
        };
    }

    private int secondDigits() {
        if (leaf.isSetLogicalType() && leaf.getLogicalType().isSetTIMESTAMP()) {
            TimeUnit unit = leaf.getLogicalType().getTIMESTAMP().getUnit();
            return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
        }
        return leaf.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS ? 3 : 6;
    }

    private static BigDecimal seconds(Object moment) {
        Instant instant = moment instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) moment;
        return BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9));
    }
}
