package dev.ferry.plans.read;

import static dev.ferry.plans.read.Sample.call;
import static dev.ferry.plans.read.Sample.function;
import static dev.ferry.plans.read.Sample.root;
import static dev.ferry.plans.read.Sample.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.JsonPlanPrinter;
import dev.ferry.plans.internal.wire.PlanCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Binary plans on both sides of each change to the wire format. Fields that only one side has are written by their
 * numbers in the spec, and not through Ferry's own table of them.
 */
class VersionsTest {
    private static final String[] COLUMNS = {"a", "b", "s", "d", "p"};

    /** A message from pairs of field number and value: a number, text, or another message's bytes. */
    private static ByteString wire(Object... fields) {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        try {
            for (int i = 0; i < fields.length; i += 2) {
                int number = (Integer) fields[i];
                if (fields[i + 1] instanceof Number value) {
                    out.writeInt64(number, value.longValue());
                } else {
                    out.writeBytes(
                            number,
                            fields[i + 1] instanceof String text
                                    ? ByteString.copyFromUtf8(text)
                                    : (ByteString) fields[i + 1]);
                }
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteString();
    }

    private static final ByteString I64 = wire(7, wire());
    private static final ByteString TABLE = wire(1, wire(2, wire(1, "n", 2, wire(1, I64)), 7, wire(1, "t")));
    private static final ByteString FIELD = wire(1, wire(2, wire()), 4, wire());
    private static final ByteString N = wire(2, FIELD);
    private static final ByteString TRUE = wire(1, wire(1, 1));

    private static ByteString number(long value) {
        return wire(1, wire(7, value));
    }

    private static Reading read(int minor, ByteString relation, int columns, Object... planFields) {
        ByteString root = wire(1, relation);
        for (int i = 0; i < columns; i++) {
            root = root.concat(wire(2, "c" + i));
        }
        return PlanReader.inspect(
                wire(6, wire(2, minor), 3, wire(2, root))
                        .concat(wire(planFields))
                        .toByteArray(),
                TableSchemas.NONE);
    }

    private static String meaning(Reading reading) {
        assertThat(reading.faults()).isEmpty();
        return Sample.explain(reading);
    }

    private static String projected(int minor, ByteString expression, Object... planFields) {
        return meaning(read(minor, wire(7, wire(2, TABLE, 3, expression)), 2, planFields));
    }

    private static ByteString declared(String name) {
        return wire(3, wire(2, 1, 3, name));
    }

    @Test
    void enumArgumentAsAMessageAndAsAString() {
        for (Object year : List.of(wire(1, "YEAR"), "YEAR")) {
            ByteString extract = wire(3, wire(1, 1, 4, wire(1, year), 4, wire(3, wire(1, wire(16, 0)))));
            assertThat(projected(20, extract, 2, declared("extract"))).contains("extract(YEAR, DATE '1970-01-01')");
        }
    }

    @Test
    void windowBoundsTypeAndOffsetExpression() {
        ByteString sum = wire(1, 1, 9, wire(3, N), 3, wire(1, N, 2, 2), 4, wire(3, wire()));
        ByteString twoBefore = wire(5, wire(1, wire(1, 2)));
        assertThat(projected(31, wire(5, sum.concat(twoBefore)), 2, declared("sum")))
                .contains("ROWS BETWEEN 2 PRECEDING");
        assertThat(projected(32, wire(5, sum.concat(twoBefore).concat(wire(12, 2))), 2, declared("sum:i64")))
                .contains("RANGE BETWEEN 2 PRECEDING");
        assertThat(projected(
                        101,
                        wire(5, sum.concat(wire(5, wire(1, wire(1, 2, 2, number(7))), 12, 1))),
                        2,
                        declared("sum:i64")))
                .contains("ROWS BETWEEN 7 PRECEDING");
        assertThat(read(32, wire(7, wire(2, TABLE, 3, wire(5, sum))), 2, 2, declared("sum:i64"))
                        .faults()
                        .get(0))
                .hasMessageContaining("bounds_type");
    }

    @Test
    void fetchCounts() {
        assertThat(meaning(read(47, wire(3, wire(2, TABLE, 3, 1, 4, -1)), 1))).contains("Fetch all rows offset 1");
        assertThat(meaning(read(62, wire(3, wire(2, TABLE, 3, 1)), 1))).contains("Fetch limit 0 offset 1");
        assertThat(meaning(read(63, wire(3, wire(2, TABLE, 3, 1)), 1))).contains("Fetch all rows offset 1");
        assertThat(meaning(read(63, wire(3, wire(2, TABLE, 4, 0)), 1))).contains("Fetch limit 0");
        assertThat(meaning(read(98, wire(3, wire(2, TABLE, 5, number(1), 6, number(4))), 1)))
                .contains("Fetch limit 4 offset 1");
    }

    @Test
    void optimizationsArePassedOverAndEnhancementsRefused() {
        ByteString any = wire(1, "example.org/Hint", 2, "x");
        assertThat(meaning(read(49, TABLE, 1, 4, wire(1, any)))).contains("Read t");
        assertThat(meaning(read(50, TABLE, 1, 4, wire(1, any, 1, any)))).contains("Read t");
        assertThat(read(50, TABLE, 1, 4, wire(2, any)).faults().get(0))
                .hasMessageContaining("enhancement 'example.org/Hint'");
    }

    @Test
    void precisionTimestampAsANumberAndAsAMessage() {
        assertThat(projected(51, wire(1, wire(34, 1_500_000)))).contains("TIMESTAMP '1970-01-01T00:00:01.500'");
        assertThat(projected(51, wire(1, wire(35, 1_000_000_000_000_000_001L))))
                .contains("TIMESTAMP_TZ '2001-09-09T01:46:40.000000001Z'");
        assertThat(projected(52, wire(1, wire(34, wire(1, 3, 2, -1500)))))
                .contains("TIMESTAMP '1969-12-31T23:59:58.500'");
    }

    @Test
    void renamedJoinTypesKeepTheirNumbers() {
        assertThat(meaning(read(53, wire(6, wire(2, TABLE, 3, TABLE, 4, TRUE, 6, 6)), 1)))
                .contains("left anti");
    }

    @Test
    void extensionsByUriAndByUrn() {
        ByteString abs = wire(3, wire(1, 1, 4, wire(3, N)));
        assertThat(projected(
                        74,
                        abs,
                        1,
                        wire(1, 5, 2, "/functions_arithmetic.yaml"),
                        2,
                        wire(3, wire(1, 5, 2, 1, 3, "abs:i64"))))
                .contains("abs(n)");
        assertThat(projected(
                        85,
                        abs,
                        8,
                        wire(1, 5, 2, "extension:io.substrait:functions_arithmetic"),
                        2,
                        wire(3, wire(4, 5, 2, 1, 3, "abs:i64"))))
                .contains("abs(n)");
        assertThat(read(
                                74,
                                wire(7, wire(2, TABLE, 3, abs)),
                                2,
                                1,
                                wire(1, 5, 2, "https://example.org/functions_arithmetic.yaml"),
                                2,
                                wire(3, wire(1, 5, 2, 1, 3, "abs:i64")))
                        .faults()
                        .get(0))
                .hasMessageContaining("which Ferry does not implement");
    }

    @Test
    void executionBehaviorMayBeAbsent() {
        ByteString today = wire(17, wire(3, wire()));
        assertThat(projected(87, today)).contains("current_date");
        assertThat(projected(87, today, 10, wire(1, 1))).contains("current_date");
        assertThat(read(87, wire(7, wire(2, TABLE, 3, today)), 2, 10, wire(1, 2))
                        .faults()
                        .get(0))
                .hasMessageContaining("for each record");
    }

    @Test
    void topN() {
        assertThat(meaning(read(
                        88, wire(23, wire(2, TABLE, 3, wire(1, N, 2, 4), 4, number(1), 5, number(2), 6, 2)), 1)))
                .contains("Top-N by n DESC; limit 2 offset 1 with ties");
    }

    @Test
    void groupingsAndTimeTypesThatWent() {
        assertThat(meaning(read(87, wire(4, wire(2, TABLE, 3, wire(1, N))), 1))).contains("Aggregate by n");
        assertThat(meaning(read(88, wire(4, wire(2, TABLE, 5, N, 3, wire(2, 0))), 1)))
                .contains("Aggregate by n");
        assertThat(projected(87, wire(1, wire(17, 1_000_000)))).contains("TIME '00:00:01'", "precision_time<6>");
        assertThat(projected(87, wire(1, wire(29, wire(29, wire()))))).contains("precision_timestamp_tz?<6>");
    }

    @Test
    void outerReferenceByAnchorAndLateralJoin() {
        ByteString inner =
                wire(7, wire(1, wire(2, wire(1, 1)), 2, TABLE, 3, wire(2, wire(1, wire(2, wire()), 5, wire(2, 9)))));
        assertThat(meaning(read(89, wire(7, wire(1, wire(5, 9), 2, TABLE, 3, wire(12, wire(1, wire(1, inner))))), 2)))
                .contains("outer.n");
        assertThat(meaning(read(96, wire(24, wire(1, wire(5, 9), 2, TABLE, 3, inner, 4, TRUE, 6, 3)), 2)))
                .contains("Lateral join left on true", "outer.n");
    }

    @Test
    void residualExpressions() {
        ByteString join = wire(2, TABLE, 3, TABLE, 8, wire(1, FIELD, 2, FIELD, 3, wire(1, 1)), 7, 3, 6, TRUE);
        ByteString never = wire(1, wire(1, 0));
        assertThat(meaning(read(91, wire(13, join.concat(wire(11, never))), 2)))
                .contains("Hash join left on n = n#2 AND false; where true");
        assertThat(meaning(read(91, wire(14, join.concat(wire(9, never))), 2)))
                .contains("Merge join left on n = n#2 AND false; where true");
    }

    @Test
    void aDateMinusDaysBecameATimestamp() {
        String days = "literal { interval_day_to_second { days: 1 precision: 6 } }";
        assertThat(meaning(value(call("datetime.subtract:date_iday", "date {}", "$3", days))
                        .at(90)
                        .read()))
                .contains("[x: date?]");
        assertThat(meaning(value(call("datetime.subtract:date_iday", "", "$3", days))
                        .at(91)
                        .read()))
                .contains("[x: precision_timestamp?<6>]");
    }

    @Test
    void argsAndEnumExpressionsThatWent() {
        ByteString extract = wire(3, wire(1, 1, 2, wire(10, wire(1, "YEAR")), 2, wire(1, wire(16, 0))));
        assertThat(projected(92, extract, 2, declared("extract"))).contains("extract(YEAR, DATE '1970-01-01')");
    }

    @Test
    void valuesMicrosecondsAndKeysThatWent() {
        assertThat(meaning(read(
                        97, wire(1, wire(2, wire(1, "n", 2, wire(1, I64)), 5, wire(1, wire(1, wire(7, 3))))), 1)))
                .contains("values (3)");
        assertThat(projected(97, wire(1, wire(20, wire(3, 7))))).contains("'PT0.000007S'");
        assertThat(projected(98, wire(1, wire(20, wire(2, 7))))).contains("'PT7S'", "interval_day<0>");
        assertThat(meaning(read(97, wire(14, wire(2, TABLE, 3, TABLE, 4, FIELD, 5, FIELD, 7, 1)), 2)))
                .contains("inner on n = n#2");
    }

    @Test
    void laterSignaturesAndTheUnboundType() {
        assertThat(meaning(Sample.measure(function(
                                "arithmetic.std_dev:req_fp64", "fp64 {}", "enum: 'POPULATION'", "literal { fp64: 1 }"))
                        .read()))
                .contains("std_dev(POPULATION, 1.0)");
        assertThat(meaning(
                        value(call("arithmetic_decimal.negate:dec", "", "$4")).read()))
                .contains("negate(p)");
        assertThat(read(101, wire(1, wire(2, wire(1, "n", 2, wire(1, wire(39, wire()))), 7, wire(1, "t"))), 1)
                        .faults()
                        .get(0))
                .hasMessageContaining("partially bound");
    }

    @Test
    void anUnknownFieldIsRefusedWithItsPathUnlessItIsInAHint() {
        FerryException fault =
                read(150, wire(2, wire(2, TABLE, 3, TRUE, 77, 1)), 1).faults().get(0);
        assertThat(fault.kind()).isEqualTo(ErrorKind.UNSUPPORTED);
        assertThat(fault).hasMessageContaining("number 77 of FilterRel");
        assertThat(fault.path()).contains("relations[0].root.input.filter");
        assertThat(read(150, wire(99, wire()), 1).faults())
                .singleElement()
                .satisfies(only -> assertThat(only).hasMessageContaining("number 99 of Rel"));
        assertThat(read(150, wire(6, wire(2, TABLE, 3, TABLE, 4, TRUE, 6, 44)), 1)
                        .faults()
                        .get(0))
                .hasMessageContaining("the value 44");
        assertThat(meaning(read(150, wire(2, wire(1, wire(3, wire(77, 1)), 2, TABLE, 3, TRUE)), 1)))
                .contains("Filter true");
    }

    @Test
    void anUnknownJsonKeyIsRefusedLikewise() {
        String json = JsonPlanPrinter.print(
                PlanCodec.decode(root("fetch { common { hint { alias: 'x' } } input { T } }", COLUMNS)
                        .bytes()));
        String hinted = json.replace(
                "\"alias\"",
                "\"advancedExtension\": {\"optimization\": [{\"@type\": \"example.org/H\", \"k\": 1}]}, \"later\"");
        assertThat(meaning(PlanReader.inspect(hinted.getBytes(StandardCharsets.UTF_8), TableSchemas.NONE)))
                .contains("Fetch all rows");
        assertThatThrownBy(() -> PlanReader.read(json.replace("\"common\"", "\"percent\": true, \"common\"")
                        .getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("'percent' of FetchRel")
                .hasMessageContaining("(at relations[0].root.input.fetch)");
    }
}
