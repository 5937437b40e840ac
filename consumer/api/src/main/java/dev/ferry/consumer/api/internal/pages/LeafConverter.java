package dev.ferry.consumer.api.internal.pages;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Decodes one primitive column. A dictionary's entry is decoded once, and its rows share the object. */
final class LeafConverter extends PrimitiveConverter {
    private final PrimitiveTypeName physical;
    private final Function<Object, @Nullable Object> decode;
    private final Consumer<@Nullable Object> sink;
    private @Nullable Dictionary dictionary;
    private @Nullable Object[] decoded = new Object[0];

    LeafConverter(
            PrimitiveTypeName physical, Function<Object, @Nullable Object> decode, Consumer<@Nullable Object> sink) {
        this.physical = physical;
        this.decode = decode;
        this.sink = sink;
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary entries) {
        dictionary = entries;
        decoded = new Object[entries.getMaxId() + 1];
    }

    @Override
    public void addValueFromDictionary(int id) {
        if (decoded[id] == null) {
            decoded[id] = decode.apply(entry(Objects.requireNonNull(dictionary), id));
        }
        sink.accept(decoded[id]);
    }

    private Object entry(Dictionary entries, int id) {
        return switch (physical) {
            case BOOLEAN -> entries.decodeToBoolean(id);
            case INT32 -> entries.decodeToInt(id);
            case INT64 -> entries.decodeToLong(id);
            case FLOAT -> entries.decodeToFloat(id);
            case DOUBLE -> entries.decodeToDouble(id);
            case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> entries.decodeToBinary(id);
        };
    }

    @Override
    public void addBinary(Binary value) {
        sink.accept(decode.apply(value));
    }

    @Override
    public void addBoolean(boolean value) {
        sink.accept(decode.apply(value));
    }

    @Override
    public void addDouble(double value) {
        sink.accept(decode.apply(value));
    }

    @Override
    public void addFloat(float value) {
        sink.accept(decode.apply(value));
    }

    @Override
    public void addInt(int value) {
        sink.accept(decode.apply(value));
    }

    @Override
    public void addLong(long value) {
        sink.accept(decode.apply(value));
    }
}
