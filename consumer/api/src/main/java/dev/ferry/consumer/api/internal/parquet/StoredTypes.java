package dev.ferry.consumer.api.internal.parquet;

import dev.ferry.consumer.api.spi.Input.Parquet.Encoding;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The types that a Parquet schema stands for. Times have at least six digits of a second. */
final class StoredTypes {
    private static final int MAX_DEPTH = 500;

    private final Iterator<SchemaElement> elements;
    private final Map<Integer, Integer> durations;
    private final Function<SchemaElement, String> naming;
    private final boolean fromSpark;
    private int leaves;
    private Encoding encoding = Encoding.PLAIN;

    private record SchemaTree(SchemaElement element, List<SchemaTree> children) {
        boolean repeats() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }
    }

    StoredTypes(FileMetaData file, Function<SchemaElement, String> naming) {
        this.naming = naming;
        elements = file.getSchema().iterator();
        List<KeyValue> notes = Objects.requireNonNullElse(file.getKey_value_metadata(), List.of());
        fromSpark = notes.stream().anyMatch(note -> note.getKey().startsWith("org.apache.spark."));
        durations = ArrowNote.of(file).digits;
    }

    /** They have no ranges yet. */
    List<Footer.Column> columns() {
        List<Footer.Column> columns = new ArrayList<>();
        for (SchemaTree field : node(0).children()) {
            int first = leaves;
            encoding = Encoding.PLAIN;
            Type type = type(field);
            columns.add(
                    new Footer.Column(naming.apply(field.element()), type, encoding, List.of(), first, leaves - first));
        }
        return columns;
    }

    private SchemaTree node(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("its schema is nested too deeply");
        }
        SchemaElement element = elements.next();
        List<SchemaTree> children = new ArrayList<>();
        while (children.size() < element.getNum_children()) {
            children.add(node(depth + 1));
        }
        return new SchemaTree(element, children);
    }

    private Type type(SchemaTree field) {
        return field.repeats() ? Type.list(single(field)) : single(field);
    }

    private Type single(SchemaTree field) {
        SchemaElement element = field.element();
        if (field.children().isEmpty() && element.isSetType()) {
            return leaf(element, durations.get(leaves++));
        }
        boolean annotated = element.isSetConverted_type() || element.isSetLogicalType();
        if (!annotated
                || field.children().size() != 1
                || !field.children().get(0).repeats()) {
            return struct(field);
        }
        SchemaTree repeated = field.children().get(0);
        if (element.getConverted_type() == ConvertedType.LIST
                || logical(element).isSetLIST()) {
            // Old writers repeat the item itself, with no group around it.
            String name = repeated.element().getName();
            boolean bare = repeated.children().size() != 1
                    || name.equals("array")
                    || name.equals(element.getName() + "_tuple");
            return Type.list(bare ? single(repeated) : type(repeated.children().get(0)));
        }
        Type entry = struct(repeated);
        return entry.children().size() == 2 ? Type.map(entry.child(0), entry.child(1)) : Type.list(entry);
    }

    private Type struct(SchemaTree group) {
        List<Field> fields = new ArrayList<>();
        group.children().forEach(field -> fields.add(new Field(naming.apply(field.element()), type(field))));
        return Type.struct(new Schema(fields));
    }

    private static LogicalType logical(SchemaElement element) {
        return element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    }

    private Type leaf(SchemaElement leaf, @Nullable Integer durationDigits) {
        LogicalType logical = logical(leaf);
        if (durationDigits != null && leaf.getType() == org.apache.parquet.format.Type.INT64) {
            encoding = Encoding.DURATION;
            return Type.intervalDay(durationDigits);
        }
        if (logical.isSetTIMESTAMP()) {
            Kind kind = logical.getTIMESTAMP().isIsAdjustedToUTC() ? Kind.TIMESTAMP_TZ : Kind.TIMESTAMP;
            return Type.of(kind, digits(logical.getTIMESTAMP().getUnit()));
        }
        if (logical.isSetTIME()) {
            return Type.time(digits(logical.getTIME().getUnit()));
        }
        if (logical.isSetDECIMAL()) {
            return decimal(
                    logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
        }
        if (logical.isSetINTEGER()) {
            return integer(
                    logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
        }
        if (logical.isSetUUID() || logical.isSetFLOAT16() || logical.isSetDATE()) {
            return logical.isSetUUID() ? Type.UUID : logical.isSetDATE() ? Type.DATE : Type.FP32;
        }
        if (logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON()) {
            return Type.STRING;
        }
        // Some writers mark an interval as unknown too.
        if (logical.isSetUNKNOWN() && leaf.getConverted_type() != ConvertedType.INTERVAL) {
            return Type.UNBOUND;
        }
        return leaf.isSetConverted_type() ? converted(leaf) : physical(leaf);
    }

    private Type converted(SchemaElement leaf) {
        String name = leaf.getConverted_type().name();
        return switch (leaf.getConverted_type()) {
            case UTF8, ENUM, JSON -> Type.STRING;
            case DECIMAL -> decimal(leaf.getPrecision(), leaf.getScale());
            case DATE -> Type.DATE;
            case TIME_MILLIS, TIME_MICROS -> Type.time(6);
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Type.timestamp(6);
            case INTERVAL -> Type.intervalCompound(6);
            case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
                integer(Integer.parseInt(name.substring(name.indexOf('_') + 1)), name.startsWith("INT"));
            default -> physical(leaf);
        };
    }

    private Type physical(SchemaElement leaf) {
        return switch (leaf.getType()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT32 -> Type.I32;
            case INT64 -> Type.I64;
            case FLOAT -> Type.FP32;
            case DOUBLE -> Type.FP64;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Type.BINARY;
            case INT96 -> {
                // Spark has only microseconds, and often dates past the reach of 64 bits of nanoseconds.
                encoding = fromSpark || encoding != Encoding.PLAIN ? encoding : Encoding.INT96;
                yield Type.timestamp(fromSpark ? 6 : 9);
            }
        };
    }

    private Type decimal(int precision, int scale) {
        if (precision <= Type.MAX_DECIMAL_PRECISION) {
            return Type.decimal(precision, scale);
        }
        encoding = encoding == Encoding.DURATION ? encoding : Encoding.WIDE_DECIMAL;
        // As text they would all fit, but compare wrongly.
        return Type.decimal(Type.MAX_DECIMAL_PRECISION, Math.min(scale, Type.MAX_DECIMAL_PRECISION / 2));
    }

    private static Type integer(int bits, boolean signed) {
        return switch (signed ? bits : 2 * bits) {
            case Byte.SIZE -> Type.I8;
            case Short.SIZE -> Type.I16;
            case Integer.SIZE -> Type.I32;
            case Long.SIZE -> Type.I64;
            default -> Type.decimal(20, 0);
        };
    }

    private static int digits(TimeUnit unit) {
        return unit.isSetNANOS() ? 9 : 6;
    }
}
