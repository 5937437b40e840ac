package dev.ferry.consumer.duckdb.internal.dialect;

import static dev.ferry.consumer.duckdb.internal.dialect.Harness.FAILS;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.check;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.expect;
import static dev.ferry.consumer.duckdb.internal.dialect.Harness.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.sql.Scan;
import dev.ferry.consumer.sql.SqlGenerator;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.catalog.RoundingModes;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arithmetic, rounding and numeric casts against BigInteger and BigDecimal. */
class NumbersTest {
    private static final List<Type> INTEGERS = List.of(Type.I8, Type.I32, Type.I64);
    private static final int ROUNDS = Integer.getInteger("rounds", 8);

    private final Random random = new Random(7);

    private Type decimalType() {
        int precision = random.nextInt(3) == 0 ? 38 : 1 + random.nextInt(38);
        return Type.decimal(precision, random.nextInt(5) == 0 ? precision : random.nextInt(precision + 1));
    }

    /** Often all nines, a tie or short, as those are where rounding and overflow go wrong. */
    private BigDecimal decimal(Type type) {
        int digits = random.nextBoolean() ? type.precision() : 1 + random.nextInt(type.precision());
        BigInteger limit = BigInteger.TEN.pow(digits);
        BigInteger units =
                switch (random.nextInt(6)) {
                    case 0 -> limit.subtract(BigInteger.ONE);
                    case 1 -> limit.shiftRight(1);
                    case 2 -> BigInteger.valueOf(random.nextInt(4));
                    default -> new BigInteger(140, random).mod(limit);
                };
        return new BigDecimal(random.nextBoolean() ? units : units.negate(), type.scale());
    }

    private Object integer(Type type) {
        int bits = SqlTypes.bits(type);
        long value =
                switch (random.nextInt(4)) {
                    case 0 -> (1L << (bits - 1)) - random.nextInt(2);
                    case 1 -> random.nextLong() >> random.nextInt(64);
                    default -> random.nextInt(9) - 4;
                };
        return boxed(value, type);
    }

    private static Object boxed(long value, Type type) {
        return switch (type.kind()) {
            case I8 -> Byte.valueOf((byte) value);
            case I32 -> Integer.valueOf((int) value);
            default -> Long.valueOf(value);
        };
    }

    private static List<List<Object>> rows(Supplier<List<Object>> row) {
        return Stream.generate(row).limit(40).toList();
    }

    private static BigDecimal exact(Object number) {
        return new BigDecimal(number.toString());
    }

    private static Object fitted(BigDecimal value, Type type, String overflow) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (type.is(Kind.DECIMAL)) {
            BigDecimal most =
                    new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
            return rounded.abs().compareTo(most) <= 0
                    ? rounded
                    : overflow.equals("ERROR") ? FAILS : rounded.signum() < 0 ? most.negate() : most;
        }
        int bits = SqlTypes.bits(type);
        if (rounded.toBigInteger().bitLength() < bits || overflow.equals("SILENT")) {
            return boxed(rounded.longValue(), type);
        }
        return overflow.equals("ERROR") ? FAILS : boxed((1L << (bits - 1)) - (rounded.signum() < 0 ? 0 : 1), type);
    }

    private static Object arithmetic(String name, List<Object> row, Type type, String overflow) {
        BigDecimal a = exact(row.get(0));
        BigDecimal b = exact(row.get(1));
        if (b.signum() == 0 && (name.equals("divide") || name.equals("modulus"))) {
            return FAILS;
        }
        BigDecimal value =
                switch (name) {
                    case "add" -> a.add(b);
                    case "subtract" -> a.subtract(b);
                    case "multiply" -> a.multiply(b);
                    case "divide" ->
                        a.divide(b, type.scale(), type.is(Kind.DECIMAL) ? RoundingMode.HALF_UP : RoundingMode.DOWN);
                    default -> a.remainder(b);
                };
        return fitted(value, type, overflow);
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "subtract", "multiply", "divide", "modulus"})
    void decimalArithmeticIsExact(String name) {
        for (int i = 0; i < ROUNDS; i++) {
            List<Type> types = List.of(decimalType(), decimalType());
            Type derived = Catalog.call(name, new Expr.Column(0, types.get(0)), new Expr.Column(1, types.get(1)))
                    .type();
            Type result = i % 3 == 2 ? decimalType() : derived;
            String overflow = i % 4 == 3 ? "SATURATE" : "ERROR";
            check(
                    types,
                    rows(() -> row(decimal(types.get(0)), decimal(types.get(1)))),
                    columns -> Catalog.call(name, List.of(), columns)
                            .withType(result)
                            .withOption("overflow", List.of(overflow)),
                    row -> arithmetic(name, row, result, overflow));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ERROR", "SATURATE", "SILENT"})
    void integersOverflowAsAsked(String overflow) {
        for (Type type : List.of(Type.I8, Type.I64)) {
            for (String name : List.of("add", "subtract", "multiply", "divide", "modulus")) {
                check(
                        List.of(type, type),
                        rows(() -> row(integer(type), integer(type))),
                        columns -> Catalog.call(name, List.of(), columns).withOption("overflow", List.of(overflow)),
                        row -> arithmetic(name, row, type, overflow));
            }
        }
        check(
                List.of(Type.I64, Type.I64),
                rows(() -> row(random.nextLong(-40, 40), random.nextLong(70))),
                columns -> Catalog.call("power", List.of(), columns).withOption("overflow", List.of(overflow)),
                row -> fitted(exact(row.get(0)).pow(((Long) row.get(1)).intValue()), Type.I64, overflow));
        check(
                List.of(Type.I64),
                rows(() -> row(random.nextLong(80))),
                columns -> Catalog.call("factorial", List.of(), columns).withOption("overflow", List.of(overflow)),
                row -> fitted(
                        IntStream.rangeClosed(1, ((Long) row.get(0)).intValue())
                                .mapToObj(BigDecimal::new)
                                .reduce(BigDecimal.ONE, BigDecimal::multiply),
                        Type.I64,
                        overflow));
    }

    @Test
    void shiftsAreThoseOfJavaWithinTheWidth() {
        List<List<Object>> rows = rows(() -> row(integer(Type.I64), random.nextInt(64)));
        List<Type> types = List.of(Type.I64, Type.I32);
        check(
                types,
                rows,
                all -> Catalog.call("shift_left", List.of(), all),
                row -> (Long) row.get(0) << (Integer) row.get(1));
        check(
                types,
                rows,
                all -> Catalog.call("shift_right", List.of(), all),
                row -> (Long) row.get(0) >> (Integer) row.get(1));
        check(
                types,
                rows,
                all -> Catalog.call("shift_right_unsigned", List.of(), all),
                row -> (Long) row.get(0) >>> (Integer) row.get(1));
        expect(0L, "shift_left", Long.MIN_VALUE, 64);
        expect(-1, "shift_right", -8, 40);
        expect(FAILS, "shift_left", 1, -1);
    }

    private static BigDecimal round(BigDecimal value, int places, String mode) {
        boolean positive = value.signum() > 0;
        boolean odd = value.setScale(places, RoundingMode.DOWN).unscaledValue().testBit(0);
        return value.setScale(
                places,
                switch (mode) {
                    case "TIE_TO_EVEN" -> RoundingMode.HALF_EVEN;
                    case "TIE_AWAY_FROM_ZERO" -> RoundingMode.HALF_UP;
                    case "TRUNCATE" -> RoundingMode.DOWN;
                    case "AWAY_FROM_ZERO" -> RoundingMode.UP;
                    case "TIE_TOWARDS_ZERO" -> RoundingMode.HALF_DOWN;
                    case "TIE_DOWN" -> positive ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
                    case "TIE_UP" -> positive ? RoundingMode.HALF_UP : RoundingMode.HALF_DOWN;
                    case "TIE_TO_ODD" -> odd ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
                    default -> RoundingMode.valueOf(mode);
                });
    }

    @Test
    void roundsInEveryMode() {
        for (String mode : RoundingModes.ALL) {
            Function<List<Expr>, Expr> call =
                    all -> Catalog.call("round", List.of(), all).withOption("rounding", List.of(mode));
            Function<List<Object>, BigDecimal> rounded = row -> round(exact(row.get(0)), (Integer) row.get(1), mode);
            Type type = decimalType();
            Type result = Type.decimal(Math.min(38, type.precision() + 1), type.scale());
            check(
                    List.of(type, Type.I32),
                    rows(() -> row(decimal(type), type.scale() + 1 - random.nextInt(type.precision() + 4))),
                    call,
                    row -> fitted(rounded.apply(row), result, "ERROR"));
            check(
                    List.of(Type.I8, Type.I32),
                    rows(() -> row((byte) (random.nextInt(51) * 5 - 125), random.nextInt(5) - 3)),
                    call,
                    row -> fitted(rounded.apply(row), Type.I8, "ERROR"));
            check(
                    List.of(Type.FP64, Type.I32),
                    rows(() -> row(random.nextInt(-9999, 9999) * 5 / 1000.0, random.nextInt(6) - 2)),
                    call,
                    row -> Math.copySign(rounded.apply(row).doubleValue(), (Double) row.get(0)));
            check(
                    List.of(Type.FP32, Type.I32),
                    rows(() -> row(random.nextInt(-9999, 9999) * 5 / 1000f, random.nextInt(12) - 2)),
                    call,
                    row -> Math.copySign(rounded.apply(row).floatValue(), (Float) row.get(0)));
        }
        expect(Double.NaN, "round", Double.NaN, 2);
        expect(1e300, "round", 1e300, 2);
        expect(0.0, "round", 0.0, 400);
        expect(0.0, "round", 1e300, -400);
        expect(1.5e-25, "round", 1.46e-25, 26);
        expect(0.30000000000000004, "round", 0.30000000000000004, 17);
    }

    @Test
    void castsRoundHalfAwayFromZero() {
        for (int i = 0; i < ROUNDS * 2; i++) {
            Type from = decimalType();
            Type to = i % 4 == 0
                    ? INTEGERS.get(random.nextInt(3))
                    : i % 2 == 0
                            ? decimalType()
                            : Type.decimal(
                                    Math.max(1, from.precision() - from.scale() / 2), from.scale() - from.scale() / 2);
            List<BigDecimal> values =
                    Stream.generate(() -> decimal(from)).limit(30).toList();
            checkCast(from, values, to);
            checkCast(
                    Type.STRING,
                    values.stream()
                            .map(value -> random.nextBoolean() ? value.toString() : value.toPlainString())
                            .toList(),
                    to);
            if (to.is(Kind.DECIMAL)) {
                checkCast(
                        Type.FP64,
                        Stream.generate(() ->
                                        Double.valueOf(random.nextInt(-99999, 99999) + "e" + random.nextInt(-12, 10)))
                                .limit(30)
                                .toList(),
                        to);
            }
        }
        checkCast(Type.FP64, List.of(0.5, -0.5, 2.5, 0.49999999999999994, 127.4, 127.5, -128.5), Type.I8);
        checkCast(
                Type.STRING,
                List.of(
                        "1e2", "1.25E+2", "15e-1", "5e-1", ".5", "5.", "-128.4", "-128.5", "127.5", "0e99", "1e-99",
                        "0.05e1", "+7", "1200e-1"),
                Type.I8);
    }

    private static void checkCast(Type from, List<?> values, Type to) {
        List<List<Object>> rows = values.stream().map(Harness::row).toList();
        Function<List<Object>, Object> oracle = row -> fitted(exact(row.get(0)), to, "ERROR");
        check(
                List.of(from),
                rows,
                all -> new Expr.Cast(all.get(0), to, true),
                oracle.andThen(value -> value == FAILS ? null : value));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "0x10", "0b1", "1_000", "1e", "1 2", "1,5", "١"})
    void otherTextIsNoNumber(String text) {
        for (Type type : List.of(Type.I32, Type.FP64, Type.decimal(9, 2))) {
            expect(null, all -> new Expr.Cast(all.get(0), type, true), text);
        }
    }

    @Test
    void wideColumnsCompareAsValues() {
        Type type = Type.decimal(38, 0);
        List<Type> types = List.of(type, type);
        List<List<Object>> rows = rows(() -> row(new BigDecimal(random.nextInt(3)), new BigDecimal(random.nextInt(3))));
        Function<List<Object>, Object> equal = row -> row.get(0).equals(row.get(1));

        check(types, rows, all -> Catalog.call("equal", List.of(), all), equal);
        check(types, rows, all -> Catalog.call("between", all.get(0), all.get(1), all.get(1)), equal);
        check(types, rows, all -> new Expr.InList(all.get(0), List.of(all.get(1), all.get(1))), equal);
        check(
                types,
                rows,
                all -> new Expr.Cast(Catalog.call("lt", List.of(), all), Type.I32, false),
                row -> exact(row.get(0)).compareTo(exact(row.get(1))) < 0 ? 1 : 0);
    }

    @Test
    void aDecimalAverageIsRoundedOnce() {
        for (int i = 0; i < ROUNDS; i++) {
            int precision = 1 + random.nextInt(30);
            Type type = Type.decimal(precision, random.nextInt(precision + 1));
            Type result = Type.decimal(38, random.nextInt(38 - precision + type.scale()));
            List<List<Object>> rows = rows(() -> row(decimal(type)));
            Rel table = Harness.table(List.of(type), rows);
            Measure average =
                    new Measure(Catalog.call("avg", Harness.column(table, 0)).withType(result));
            BigDecimal sum = rows.stream().map(row -> exact(row.get(0))).reduce(BigDecimal.ZERO, BigDecimal::add);

            assertThat(Harness.run(new Rel.Aggregate(table, List.of(), List.of(average))))
                    .containsExactly(
                            row(sum.divide(new BigDecimal(rows.size()), result.scale(), RoundingMode.HALF_UP)));
        }
    }

    @Test
    void aWideProductNeedsNoHintAndATooLowHintFails() {
        Type type = Type.decimal(15, 2);
        Rel read = new Rel.Read(new Source.Table(List.of("t")), Schema.of(new Field("a", type)));
        Root square = new Root(new Rel.Project(
                read, List.of(Catalog.call("multiply", Harness.column(read, 0), Harness.column(read, 0)))));
        String large = "(SELECT 9999999999999.99 AS a)";
        IntFunction<String> withHint = digits -> new SqlGenerator(DuckDbDialect.INSTANCE)
                .query(square, relation -> new Scan(large, List.of(new Scan.Column("a", name -> name, () -> digits))));

        assertThat(Harness.plain(withHint.apply(13))).isEqualTo("99999999999999800000000000.0001");
        assertThatThrownBy(() -> Harness.plain(withHint.apply(3))).hasMessageContaining("Overflow");
    }
}
