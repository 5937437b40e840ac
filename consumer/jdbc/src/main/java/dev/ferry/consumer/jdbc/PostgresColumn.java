package dev.ferry.consumer.jdbc;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of PostgreSQL's, and the filters on it that mean the same there.
 *
 * @param base the type of the values, below any domains and arrays
 * @param depth how many dimensions of arrays it declares
 * @param equalsByBytes whether its collation takes only identical texts to be equal
 * @param isUtf8 whether the database stores text so, which makes the order of bytes that of code points
 */
record PostgresColumn(
        String name, String typeName, @Nullable PostgresType base, int depth, boolean equalsByBytes, boolean isUtf8)
        implements Column {
    /** The driver gives these as the server writes them, whatever its settings. */
    private static final Set<String> UNCAST = Set.of("int2", "int4", "int8", "text", "varchar");

    private static final int MAX_YEAR = 9999;

    @Override
    public @Nullable Type type() {
        Type type = base == null ? null : base.type();
        for (int i = 0; i < depth && type != null; i++) {
            type = Type.list(type);
        }
        return type;
    }

    private PostgresType known() {
        return Objects.requireNonNull(base);
    }

    private String quoted() {
        return Sql.quoted(List.of(name), "\"");
    }

    @Override
    public String selected() {
        return depth == 0 && UNCAST.contains(known().name()) ? quoted() : quoted() + "::text";
    }

    @Override
    public @Nullable Object value(Object fetched, Type wanted) {
        return PostgresValues.read((String) fetched, known(), wanted);
    }

    @Override
    public Optional<Sql> test(Condition.Test test) {
        if (test.operator().isNullTest()) {
            return Optional.of(Sql.test(quoted(), test.operator(), "", List.of()));
        }
        if (depth > 0) {
            return Optional.empty();
        }
        List<Object> values = test.values();
        return switch (known().type().kind()) {
            case BOOLEAN -> compared(test, "boolean");
            // A real is widened to meet the value, and the value is never rounded. NaN and -0 sort as in Ferry.
            case FP32, FP64 -> compared(test, "float8");
            case I16, I32, I64, DECIMAL ->
                known().name().equals("oid")
                        ? Optional.empty()
                        : compared(
                                test,
                                !known().type().is(Kind.DECIMAL)
                                                && values.stream().allMatch(PostgresColumn::isWhole)
                                        ? "bigint"
                                        : "numeric");
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ ->
                values.stream().allMatch(PostgresColumn::isOrdinaryMoment)
                        ? compared(test, known().name())
                        : Optional.empty();
            case UUID, BINARY -> test.operator().isEquality() ? compared(test, known().name()) : Optional.empty();
            case STRING -> text(test);
            // Intervals are compared there as if a month had 30 days.
            default -> Optional.empty();
        };
    }

    private Optional<Sql> compared(Condition.Test test, String type) {
        return compared(quoted(), test, type);
    }

    private static Optional<Sql> compared(String operand, Condition.Test test, String type) {
        return Optional.of(Sql.test(
                operand,
                test.operator(),
                "CAST(? AS " + type + ")",
                test.values().stream().map(PostgresColumn::written).toList()));
    }

    /** As plain text under "C" there is no padding, no folding of case and no order of an enum's. That uses no index. */
    private Optional<Sql> text(Condition.Test test) {
        List<String> values = test.values().stream().map(String.class::cast).toList();
        boolean sendable =
                values.stream().allMatch(value -> value.chars().allMatch(c -> c != 0 && (isUtf8 || c < 0x80)));
        if (!sendable || !(isUtf8 || test.operator().isEquality())) {
            return Optional.empty();
        }
        if (test.operator().isEquality() && equalsByBytes) {
            if (known().name().equals("text") || known().name().equals("varchar")) {
                return compared(test, "text");
            }
            if (known().name().equals("bpchar") && values.stream().noneMatch(value -> value.endsWith(" "))) {
                return compared(test, "bpchar");
            }
        }
        return compared(quoted() + "::text COLLATE \"C\"", test, "text");
    }

    private static boolean isWhole(Object value) {
        BigDecimal number = ((BigDecimal) value).stripTrailingZeros();
        return number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
    }

    /** PostgreSQL would round a finer time, and writes other years in its own way. */
    private static boolean isOrdinaryMoment(Object value) {
        TemporalAccessor moment =
                value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : (TemporalAccessor) value;
        int year = moment.isSupported(ChronoField.YEAR) ? moment.get(ChronoField.YEAR) : 1;
        int nanos = moment.isSupported(ChronoField.NANO_OF_SECOND) ? moment.get(ChronoField.NANO_OF_SECOND) : 0;
        return year >= 1 && year <= MAX_YEAR && nanos % 1000 == 0;
    }

    private static String written(Object value) {
        if (value instanceof ByteString bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes.toByteArray());
        }
        return value instanceof BigDecimal number ? number.stripTrailingZeros().toPlainString() : value.toString();
    }
}
