package dev.ferry.consumer.api.internal.parquet;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input.Parquet.Encoding;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a Parquet file.
 *
 * @param elements its schema as it stands there
 * @param inOldCalendar by their positions, the columns that may have values of {@link OldCalendar}
 */
public record Footer(
        FileVersion version,
        long rows,
        List<Footer.Column> columns,
        List<SchemaElement> elements,
        Map<Integer, OldCalendar.Early> inOldCalendar) {
    private static final Remembered<FileVersion, Footer> KNOWN = new Remembered<>();
    private static final Remembered<FileVersion, byte[]> FETCHED = new Remembered<>();
    private static final int TAIL_BYTES = 8;

    /**
     * A top field.
     *
     * @param range as in {@link dev.ferry.consumer.api.spi.Input.Parquet.Column}
     * @param firstLeaf the position of its first chunk in a row group
     */
    public record Column(
            String name, Type type, Encoding encoding, List<BigDecimal> range, int firstLeaf, int leaves) {}

    public static Footer of(FileVersion version) {
        return KNOWN.get(version, version, () -> {
            FileMetaData file = metadata(version);
            try {
                List<Column> columns = columns(file);
                return new Footer(
                        version, file.getNum_rows(), columns, file.getSchema(), OldCalendar.columns(file, columns));
            } catch (RuntimeException e) {
                throw damaged(version, e);
            }
        });
    }

    public static List<Column> columns(FileMetaData file) {
        return new StoredTypes(file, SchemaElement::getName)
                .columns().stream()
                        .map(column -> new Column(
                                column.name,
                                column.type,
                                column.encoding,
                                range(file, column),
                                column.firstLeaf,
                                column.leaves))
                        .toList();
    }

    /** A new object each time, which the caller may change. */
    public static FileMetaData metadata(FileVersion version) {
        try (SeekableByteChannel file = Files.newByteChannel(version.path())) {
            ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            file.position(Math.max(0, file.size() - TAIL_BYTES)).read(tail);
            String magic = new String(tail.array(), Integer.BYTES, Integer.BYTES, StandardCharsets.ISO_8859_1);
            if (magic.equals("PARE")) {
                throw FerryException.unsupported(version.location() + " is encrypted, and Ferry takes no keys");
            }
            long start = file.size() - TAIL_BYTES - Integer.toUnsignedLong(tail.getInt(0));
            if (!magic.equals("PAR1") || start < 0) {
                throw damaged(version, null);
            }
            InputStream bytes = Channels.newInputStream(file.position(start));
            return Util.readFileMetaData(
                    Locations.isRemote(version.location())
                            ? new ByteArrayInputStream(FETCHED.get(version, version, () -> rest(version, bytes)))
                            : new BufferedInputStream(bytes));
        } catch (FileSystemException e) {
            throw IoErrors.reading(version.path(), e);
        } catch (IOException e) {
            throw damaged(version, e);
        }
    }

    private static byte[] rest(FileVersion version, InputStream bytes) {
        try {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw IoErrors.reading(version.path(), e);
        }
    }

    public static FerryException damaged(FileVersion version, @Nullable Exception cause) {
        return new FerryException(
                ErrorKind.QUERY_FAILED,
                version.location() + " is not a Parquet file, or is damaged or cut short",
                cause);
    }

    /** The time zones that Arrow noted for its instants. */
    public Set<String> zones() {
        return ArrowNote.of(metadata(version)).zones;
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** Whether a Parquet column of the first type is what writing the second gives. Parquet has no lengths. */
    public static boolean storedAlike(Type actual, Type planned) {
        if (actual.kind().isNested()) {
            return actual.kind() == planned.kind()
                    && actual.children().size() == planned.children().size()
                    && IntStream.range(0, actual.children().size())
                            .allMatch(i -> actual.fieldName(i).equals(planned.fieldName(i))
                                    && storedAlike(actual.child(i), planned.child(i)));
        }
        return actual.matches(planned)
                || (actual.kind().isText() && planned.kind().isText())
                || (actual.kind().isBinary() && planned.kind().isBinary())
                || (actual.kind().isInterval() && planned.kind().isInterval())
                || (actual.kind() == planned.kind() && actual.kind().hasSubseconds());
    }

    /** What files must have in common for one scan to read them. */
    public record Layout(List<SchemaElement> elements, List<Type> types, List<Encoding> encodings) {}

    public Layout layout() {
        return new Layout(
                elements,
                columns.stream().map(Column::type).toList(),
                columns.stream().map(Column::encoding).toList());
    }

    /** A struct of its columns in which, at every depth, a field's name is its id, or is empty. */
    public Type fieldIds() {
        List<Column> named = new StoredTypes(
                        new FileMetaData().setSchema(elements),
                        field -> field.isSetField_id() ? Integer.toString(field.getField_id()) : "")
                .columns();
        return Type.struct(Schema.of(
                named.stream().map(Column::name).toList(),
                named.stream().map(Column::type).toList()));
    }

    private static List<BigDecimal> range(FileMetaData file, Column column) {
        if (!column.type.kind().isInteger() && !column.type.is(Kind.DECIMAL)) {
            return List.of();
        }
        List<BigDecimal> ends = new ArrayList<>();
        for (RowGroup group : file.getRow_groups()) {
            ColumnMetaData chunk = group.getColumns().get(column.firstLeaf).getMeta_data();
            Statistics known = chunk == null ? null : chunk.getStatistics();
            if (chunk != null && known != null && known.isSetMin_value() && known.isSetMax_value()) {
                for (byte[] end : List.of(known.getMin_value(), known.getMax_value())) {
                    ends.add(new BigDecimal(unscaled(end, chunk.getType()), column.type.scale()));
                }
                // An unsigned value past the sign bit comes out negative, and the types that hold those are wider.
                if (ends.get(ends.size() - 1).signum() < 0 && isWidened(column.type, chunk.getType())) {
                    return List.of();
                }
            } else if (known == null || known.getNull_count() != group.getNum_rows()) {
                return List.of();
            }
        }
        return ends.isEmpty()
                ? List.of(BigDecimal.ZERO, BigDecimal.ZERO)
                : List.of(Collections.min(ends), Collections.max(ends));
    }

    private static boolean isWidened(Type type, org.apache.parquet.format.Type physical) {
        return physical == org.apache.parquet.format.Type.INT32
                ? type.is(Kind.I64)
                : physical == org.apache.parquet.format.Type.INT64 && type.matches(Type.decimal(20, 0));
    }

    private static BigInteger unscaled(byte[] bytes, org.apache.parquet.format.Type physical) {
        ByteBuffer number = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return switch (physical) {
            case INT32 -> BigInteger.valueOf(number.getInt());
            case INT64 -> BigInteger.valueOf(number.getLong());
            default -> bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
        };
    }
}
