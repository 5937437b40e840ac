package dev.ferry.tests.code;

import static dev.ferry.plans.types.Type.BOOLEAN;
import static dev.ferry.plans.types.Type.DATE;
import static dev.ferry.plans.types.Type.FP64;
import static dev.ferry.plans.types.Type.I32;
import static dev.ferry.plans.types.Type.I64;
import static dev.ferry.plans.types.Type.STRING;
import static dev.ferry.plans.types.Type.decimal;
import static dev.ferry.plans.types.Type.timestamp;
import static dev.ferry.producer.Functions.count;
import static dev.ferry.producer.Functions.lit;
import static dev.ferry.tests.code.Runs.fails;
import static dev.ferry.tests.code.Runs.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.types.ColumnType;
import dev.ferry.plans.types.Schema;
import dev.ferry.producer.Column;
import dev.ferry.producer.Frame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Frames, records and files, each in one call. */
class OneCallTest {
    enum Size {
        SMALL,
        LARGE
    }

    record Place(String town, double miles) {}

    record Parcel(
            int id,
            Size size,
            @ColumnType("decimal<6,2>") BigDecimal price,
            LocalDate sent,
            Place to,
            List<Place> via) {}

    record Total(Size size, int parcelCount) {}

    private static final List<Parcel> PARCELS = List.of(
            new Parcel(
                    1,
                    Size.SMALL,
                    new BigDecimal("2.50"),
                    LocalDate.of(2024, 2, 29),
                    new Place("Hull", 1.5),
                    List.of(new Place("Oban", 2))),
            new Parcel(2, Size.SMALL, null, null, null, List.of()),
            new Parcel(3, Size.LARGE, new BigDecimal("10.00"), null, new Place(null, 0), null));
    private static final Frame TABLE = Frame.table("parcels", Parcel.class).orderBy("id");

    @TempDir
    Path folder;

    private static Session open(String engine) {
        return on(engine).table("parcels", Parcel.class, PARCELS).open();
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void recordsGoInAndComeOut(String engine) {
        try (Session session = open(engine)) {
            assertThat(session.collect(TABLE, Parcel.class)).isEqualTo(PARCELS);
            assertThat(session.count(TABLE)).isEqualTo(3);
            assertThat(session.collect(TABLE.groupBy("size").aggregate(count().as("parcel_count")), Total.class))
                    .containsExactlyInAnyOrder(new Total(Size.SMALL, 2), new Total(Size.LARGE, 1));
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void aLongListIsATableThatCanBeReadTwice(String engine) {
        List<Place> places = IntStream.range(0, 5000)
                .mapToObj(i -> new Place(i % 7 == 0 ? null : "town " + i, i))
                .toList();
        Frame table = Frame.table("places", Place.class);
        try (Session session = on(engine).table("places", Place.class, places).open()) {
            assertThat(session.collect(
                            table.join(table.as("again").select("miles"), "miles")
                                    .orderBy("miles"),
                            Place.class))
                    .isEqualTo(places);
        }
    }

    @Test
    void aRecordNeverTakesAValueThatItWouldChange() {
        try (Session session = open("duckdb")) {
            fails(() -> session.collect(TABLE, Total.class), ErrorKind.USAGE, "no column for Total.parcelCount");
            for (Column count : List.of(lit(1.5), lit(1L << 40), lit(null, I32), lit("1"))) {
                fails(
                        () -> session.collect(TABLE.withColumn("parcelCount", count), Total.class),
                        ErrorKind.USAGE,
                        "Total.parcelCount");
            }
        }
        List<Parcel> tooFine = List.of(new Parcel(1, null, new BigDecimal("0.001"), null, null, null));
        fails(() -> on("duckdb").table("t", Parcel.class, tooFine), ErrorKind.USAGE, "row 1", "price");
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void showsOnlyTheFirstRows(String engine) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Session session = open(engine)) {
            session.show(Frame.range(Long.MAX_VALUE).select(lit("tick").as("sound")), 2, out);
        }
        assertThat(out.toString(StandardCharsets.UTF_8).lines())
                .startsWith("sound")
                .endsWith("There are more rows.")
                .filteredOn("tick"::equals)
                .hasSize(2);
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void writesAFileWhoseSchemaIsThenKnown(String engine) {
        Path file = folder.resolve("parcels.parquet");
        try (Session session = open(engine)) {
            session.write(TABLE, file);
            fails(() -> session.write(TABLE, folder.resolve("parcels.xyz")), ErrorKind.USAGE, "format");
        }
        try (Session session = on(engine).data(folder).open()) {
            assertThat(session.collect(
                            Frame.table("parcels", Session.schemaOf(file)).orderBy("id"), Parcel.class))
                    .isEqualTo(PARCELS);
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void infersTheTypesOfCsv(String engine) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), """
                n,price,zip,day,at,ok,name,late
                1,2.5,01234,2024-01-31,2024-01-31 10:00:00,true,x,1
                ,3,98765,2024-02-01,2024-02-01 11:30:00,false,y,z
                """);
        try (Session session = on(engine).table("t", file).open()) {
            Schema schema = session.schema("t");
            assertThat(schema.types()).containsExactly(I64, FP64, STRING, DATE, timestamp(6), BOOLEAN, STRING, STRING);
            assertThat(session.run(Frame.table("t", schema)).toList()).hasSize(2);
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void infersTheTypesOfCsvWithMixedLineEndsOrStrayQuotes(String engine) throws IOException {
        Path mixed = Files.writeString(folder.resolve("mixed.csv"), "k,v\na,1\nb,2\r\nc,3\n");
        Path stray = Files.writeString(folder.resolve("stray.csv"), "k,v\na,1\n \"b,2\nc,3\n");
        for (Path file : List.of(mixed, stray)) {
            try (Session session = on(engine).table("t", file).open()) {
                Schema schema = session.schema("t");
                assertThat(schema.types()).containsExactly(STRING, I64);
                assertThat(session.run(Frame.table("t", schema)).toList())
                        .extracting(row -> row.getLong("v"))
                        .containsExactly(1L, 2L, 3L);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Runs.ENGINES)
    void keepsEveryDigitOfWholeNumbersPast64Bits(String engine) throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.csv"), "id,mass\n12345678901234567890,1e20\n12345678901234567891,3\n");
        try (Session session = on(engine).table("t", file).open()) {
            Schema schema = session.schema("t");
            assertThat(schema.types()).containsExactly(decimal(38, 0), FP64);
            assertThat(session.run(Frame.table("t", schema)).toList())
                    .extracting(row -> String.valueOf(row.get("id")))
                    .containsExactly("12345678901234567890", "12345678901234567891");
        }
    }
}
