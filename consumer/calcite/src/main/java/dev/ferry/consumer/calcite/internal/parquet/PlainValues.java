package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.pages.Leaves;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Packing;
import dev.ferry.plans.types.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Decodes a column's values in Parquet's plain encoding, straight to longs where they are packed as they are stored. */
final class PlainValues {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int INT96_BYTES = 12;
    private static final int MICRO_DIGITS = 6;

    private final PrimitiveTypeName physical;
    private final Leaves.Leaf leaf;
    private final boolean isText;

    /** Of each value, or 0 if each has its length before it. */
    private final int width;

    private final @Nullable Packing direct;

    PlainValues(PrimitiveType field) {
        physical = field.getPrimitiveTypeName();
        leaf = Leaves.of(field);
        LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
        isText = LogicalTypeAnnotation.stringType().equals(logical) && physical == PrimitiveTypeName.BINARY;
        width = switch (physical) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> field.getTypeLength();
            default -> 0;
        };
        boolean unsigned =
                logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer && !integer.isSigned();
        direct = !unsigned && width > 0 && width <= Long.BYTES && isStoredPacked(leaf.type())
                ? Packing.of(leaf.type())
                : null;
    }

    private boolean isStoredPacked(Type type) {
        return switch (type.kind()) {
            case I32, I64, DATE, DECIMAL, FP64 -> true;
            case FP32 -> physical == PrimitiveTypeName.FLOAT;
            case TIMESTAMP, TIMESTAMP_TZ -> type.precision() == MICRO_DIGITS;
            default -> false;
        };
    }

    static int intAt(byte[] bytes, int offset) {
        return (int) INTS.get(bytes, offset);
    }

    static long longAt(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    /** Notes the offsets of so many values from one on, and gives the offset after them. */
    int locate(byte[] bytes, int start, int[] offsets, int count) {
        long offset = start;
        for (int i = 0; i < count; i++) {
            offsets[i] = (int) offset;
            offset += width > 0 ? width : Integer.BYTES + Integer.toUnsignedLong(intAt(bytes, (int) offset));
            if (offset > bytes.length) {
                throw new IllegalArgumentException("a page has fewer values than its header says");
            }
        }
        return (int) offset;
    }

    /** The values at these offsets, and null for -1. */
    Column read(byte[] bytes, int[] offsets) {
        if (direct == null) {
            @Nullable Object[] values = new Object[offsets.length];
            for (int i = 0; i < offsets.length; i++) {
                values[i] = offsets[i] < 0 ? null : value(bytes, offsets[i]);
            }
            return Column.of(values);
        }
        long[] numbers = new long[offsets.length];
        boolean[] nulls = null;
        boolean bigEndian = physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
        for (int i = 0; i < offsets.length; i++) {
            int at = offsets[i];
            if (at >= 0) {
                numbers[i] = bigEndian ? digits(bytes, at) : width == Long.BYTES ? longAt(bytes, at) : intAt(bytes, at);
            } else {
                nulls = nulls == null ? new boolean[offsets.length] : nulls;
                nulls[i] = true;
            }
        }
        return new Column(direct, numbers, nulls);
    }

    private long digits(byte[] bytes, int at) {
        long digits = bytes[at];
        for (int i = 1; i < width; i++) {
            digits = digits << Byte.SIZE | (bytes[at + i] & 0xFF);
        }
        return digits;
    }

    private Object value(byte[] bytes, int at) {
        if (isText) {
            String text = new String(bytes, at + Integer.BYTES, intAt(bytes, at), StandardCharsets.UTF_8);
            if (text.indexOf('\uFFFD') < 0) {
                return text;
            }
        }
        return leaf.decode()
                .apply(
                        switch (physical) {
                            case INT32 -> (Object) intAt(bytes, at);
                            case INT64 -> (Object) longAt(bytes, at);
                            case BINARY -> Binary.fromConstantByteArray(bytes, at + Integer.BYTES, intAt(bytes, at));
                            default -> Binary.fromConstantByteArray(bytes, at, width);
                        });
    }
}
