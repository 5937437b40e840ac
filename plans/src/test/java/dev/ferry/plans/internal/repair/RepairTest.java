package dev.ferry.plans.internal.repair;

import static dev.ferry.plans.read.Sample.call;
import static dev.ferry.plans.read.Sample.function;
import static dev.ferry.plans.read.Sample.measure;
import static dev.ferry.plans.read.Sample.root;
import static dev.ferry.plans.read.Sample.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.ferry.plans.internal.wire.JsonPlanPrinter;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.Sample;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each rule on a binary plan that needs it, and on what that plan then means. */
class RepairTest {
    private static final String WHOLE = " phase: AGGREGATION_PHASE_INITIAL_TO_RESULT";
    private static final String[] COLUMNS = {"a", "b", "s", "d", "p"};
    private static final String KEY = "direct_reference { struct_field { field: 1 } } root_reference {}";
    private static final String A_ONLY = "common { emit { output_mapping: 0 } } ";
    private static final String SETS =
            "aggregate { input { T } grouping_expressions { $0 } groupings { expression_references: 0 } groupings {} }";

    private record Example(ByteString plan, String meaning) {
        Example(byte[] plan, String meaning) {
            this(ByteString.copyFrom(plan), meaning);
        }

        Example(Sample plan, String meaning) {
            this(plan.bytes(), meaning);
        }
    }

    private static Example example(Repair rule) {
        return switch (rule) {
            case EXTENSION_URI ->
                new Example(
                        value(
                                        "scalar_function { function_reference: 1 output_type { i32 {} } arguments { value { $0 } } }")
                                .at(60)
                                .with(
                                        "extension_uris { extension_uri_anchor: 7 uri: 'https://github.com/substrait-io/substrait/blob/main/extensions/functions_arithmetic.yaml' }"
                                                + " extensions { extension_function { extension_uri_reference: 7 function_anchor: 1 name: 'abs:i32' } }"),
                        "abs(a)");
            case OLD_ARGUMENTS ->
                new Example(
                        value(
                                        "scalar_function { function_reference: (arithmetic.add:opt_i32_i32) output_type { i32 {} }"
                                                + " args { enum { specified: 'SATURATE' } } args { $0 } args { $0 } }")
                                .at(19),
                        "add(a, a, overflow=SATURATE)");
            case OLD_FETCH ->
                new Example(
                        root("fetch { input { T } offset: 2 count: 3 }", COLUMNS)
                                .at(87),
                        "limit 3 offset 2");
            case OLD_GROUPING ->
                new Example(
                        root(
                                        "aggregate { input { T } groupings { grouping_expressions { $2 } grouping_expressions { $0 } } groupings { grouping_expressions { $0 } } }",
                                        "s",
                                        "a",
                                        "set")
                                .at(87),
                        "by sets (s, a), (a)  => [s: string?, a: i32?, grouping_set: i32]");
            case OLD_VIRTUAL_TABLE ->
                new Example(
                        root(
                                        "read { base_schema { names: 'n' struct { types { i32 {} } } } virtual_table { values { fields { i32: 4 } } } }",
                                        "n")
                                .at(87),
                        "values (4)");
            case OLD_JOIN_KEYS ->
                new Example(
                        root(
                                        "hash_join { " + A_ONLY
                                                + "left { T } right { T } type: JOIN_TYPE_LEFT left_keys { " + KEY
                                                + " } right_keys { " + KEY + " } }",
                                        "a")
                                .at(87),
                        "left on b = b#2");
            case OLD_JOIN_TYPE ->
                new Example(
                        asJson(root(
                                                "join { left { T } right { T } type: JOIN_TYPE_LEFT_ANTI expression { literal { boolean: true } } }",
                                                COLUMNS)
                                        .at(53))
                                .replace("LEFT_ANTI", "ANTI")
                                .getBytes(StandardCharsets.UTF_8),
                        "left anti on true");
            case OLD_TIME_TYPE ->
                new Example(
                        value("literal { timestamp: 1000001 }").at(87),
                        "TIMESTAMP '1970-01-01T00:00:01.000001' AS value  => [value: precision_timestamp<6>]");
            case OLD_INTERVAL ->
                new Example(
                        value("literal { interval_day_to_second { days: 2 microseconds: 5 } }")
                                .at(50),
                        "'P2DT0.000005S' AS value  => [value: interval_day<6>]");
            case OLD_WINDOW_BOUNDS ->
                new Example(
                        value("window_function { " + function("arithmetic.sum:i32", "i64 {}", "$0") + WHOLE
                                        + " lower_bound { preceding { offset: 2 } } upper_bound { current_row {} } }")
                                .at(31),
                        "ROWS BETWEEN 2 PRECEDING AND CURRENT ROW");
            case FUNCTION_BY_NAME -> new Example(value(call("string.abs:i32", "i32 {}", "$0")), "abs(a)");
            case FUNCTION_SIGNATURE ->
                new Example(value(call("comparison.equal:i64_i64", "bool {}", "$1", "$1")), "b = b");
            case PRODUCER_FUNCTION ->
                new Example(
                        value(call("date_part", "", "literal { string: 'dow' }", "$3"))
                                .by("datafusion", 51),
                        "extract(SUNDAY_DAY_OF_WEEK, ZERO, d)");
            case OMITTED_ARGUMENT ->
                new Example(value(call("string.lpad", "string {}", "$2", "$0")), "lpad(s, a, ' ')");
            case DATE_ARITHMETIC ->
                new Example(value(call("add", "date {}", "$3", "$0")), "CAST(d + a * INTERVAL 'P1D' AS date)");
            case DECIMAL_DIGITS ->
                new Example(
                        measure(function("median", "decimal { precision: 10 scale: 2 }", "$4"))
                                .by("DuckDB", 53),
                        "median(EXACT, CAST(p * 100 AS i64), rounding=TRUNCATE)");
            case ENUM_CASE ->
                new Example(
                        value(call("datetime.extract:req_date", "i64 {}", "enum: 'year'", "$3")), "extract(YEAR, d)");
            case IMPLICIT_CAST ->
                new Example(value(call("arithmetic.add:i64_i64", "i64 {}", "$0", "$1")), "CAST(a AS i64) + b");
            case UNTYPED_NULL ->
                new Example(
                        value(call("comparison.equal:any_any", "bool {}", "$2", "literal { null {} }")), "s = NULL");
            case MISSING_OUTPUT_TYPE ->
                new Example(value(call("arithmetic_decimal.add:dec_dec", "", "$4", "$4")), "decimal?<11,2>");
            case DECLARED_TYPE ->
                new Example(
                        value(call("arithmetic.divide:i32_i32", "fp64 {}", "$0", "$0")),
                        "CAST(a AS fp64) / CAST(a AS fp64)");
            case IGNORED_OUTPUT_TYPE ->
                new Example(
                        value(call("comparison.is_not_null:any", "date {}", "$3"))
                                .by("DuckDB", 53),
                        "[x: boolean]");
            case UNSET_PHASE ->
                new Example(measure(function("aggregate_generic.count:any", "i64 {}", "$0")), "count(a)");
            case REPLACING_PROJECT ->
                new Example(
                        root(
                                        "filter { input { project { input { T } expressions { $2 } } } condition { "
                                                + call("is_null", "", "$0") + " } }",
                                        "s")
                                .by("DuckDB", 53),
                        "Filter s IS NULL");
            case REPLACING_EXPAND ->
                new Example(
                        root("expand { input { T } fields { consistent_field { $2 } } }", "s", "copy")
                                .by("", 106),
                        "Root  => [s: string?, copy: i32]");
            case OMITTED_GROUPING_INDEX ->
                new Example(
                        root(
                                        "project { common { emit { output_mapping: 1 } } input { " + SETS
                                                + " } expressions { $0 } }",
                                        "x")
                                .by("", 0),
                        "Root  => [x: i32?]");
            case MISSING_ROOT_REFERENCE ->
                new Example(value("selection { direct_reference { struct_field { field: 2 } } }"), "[x: string?]");
            case MISSING_ROOT -> new Example(Sample.shared("T"), "Read t");
            case CHANGE_RESULT_NAMES ->
                new Example(
                        root("ddl { named_object { names: 't' } object: DDL_OBJECT_TABLE op: DDL_OP_DROP }", "Count"),
                        "drop table t");
            case UNTYPED_SCHEMA ->
                new Example(
                        root("read { named_table { names: 'u' } base_schema { names: 'NAME' } }", "n"),
                        "[NAME: varchar?<3>]");
            case MISSING_SCHEMA ->
                new Example(
                        root(
                                "read { virtual_table { expressions { fields { literal { i8: 1 } } } expressions { fields { literal { i64: 2 } } } } }",
                                "n"),
                        "[n: i64]");
            case REORDERING_MASK ->
                new Example(
                        root(
                                "read { named_table { names: 'u' } base_schema { names: ['x', 'y'] struct { types { i8 {} } types { date {} } } }"
                                        + " projection { select { struct_items { field: 1 } struct_items {} } } }",
                                "y",
                                "x"),
                        "[y: date?, x: i8?]");
            case CASE_OPERAND ->
                new Example(
                        value("if_then { ifs { if { $0 } } ifs { if { literal { i32: 1 } } then { $2 } } }"),
                        "CASE WHEN a = 1 THEN s ELSE NULL END");
            case JOIN_FILTER ->
                new Example(
                        root(
                                        "join { " + A_ONLY + "left { T } right { T } type: JOIN_TYPE_LEFT expression { "
                                                + call("equal", "", "$0", "$5") + " } post_join_filter { "
                                                + call("lt", "", "$1", "$6") + " } }",
                                        "a")
                                .by("datafusion", 40),
                        "left on a = a#2 AND b < b#2");
            case TEXT_TIMESTAMP ->
                new Example(
                        value(call(
                                        "lt",
                                        "bool {}",
                                        "literal { precision_timestamp { precision: 6 } }",
                                        "literal { string: '2020-02-29 10:00:00' }"))
                                .by("DuckDB", 53),
                        "< CAST('2020-02-29 10:00:00' AS precision_timestamp<6>)");
            case ZERO_BOUND ->
                new Example(
                        value("window_function { " + function("arithmetic.sum:i32", "i64 {}", "$0") + WHOLE
                                        + " bounds_type: BOUNDS_TYPE_ROWS upper_bound { following {} } }")
                                .by("ibis-substrait", 56),
                        "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW");
            case GROUPING_MASK ->
                new Example(
                        dataFusionRollup(),
                        "THEN 0 WHEN grouping_set = 1 THEN 1 ELSE 3 END AS value  => [a: i32?, b: i64?, value: i64, count: i64]");
            case REPEATED_KEYS -> new Example(dataFusionRollup(), "by sets (a, b), (a), ();");
            case TWO_VALUED_MARK ->
                new Example(
                        root(
                                        "join { common { emit { output_mapping: 5 } } left { T } right { T } type: JOIN_TYPE_LEFT_MARK expression { "
                                                + call("equal", "", "$0", "$5") + " } }",
                                        "x")
                                .by("datafusion", 70),
                        "is_true(mark)");
            case TYPE_VARIATION ->
                new Example(
                        value("literal { i32: -1 type_variation_reference: 1 }").by("datafusion", 51),
                        "4294967295 AS value  => [value: i64]");
        };
    }

    private static Sample dataFusionRollup() {
        return root("""
                aggregate { input { T } grouping_expressions { $0 } grouping_expressions { $1 } grouping_expressions { $0 }
                  groupings { grouping_expressions { $0 } grouping_expressions { $1 } expression_references: [0, 1] }
                  groupings { grouping_expressions { $0 } expression_references: 2 }
                  groupings {}
                  measures { measure { function_reference: (count) } } }""", "a", "b", "mask", "n").by("datafusion", 70);
    }

    private static String asJson(Sample plan) {
        return JsonPlanPrinter.print(PlanCodec.decode(plan.bytes()));
    }

    @ParameterizedTest
    @EnumSource(Repair.class)
    void firesAndGivesWhatTheProducerMeant(Repair rule) {
        Example example = example(rule);
        Reading reading = PlanReader.inspect(
                example.plan().toByteArray(),
                table -> Optional.of(Schema.of(new Field("id", Type.I8), new Field("name", Type.varchar(3)))));
        assertThat(reading.faults()).isEmpty();
        assertThat(reading.repairs()).extracting(Repairs.Fired::rule).contains(rule);
        assertThat(Sample.explain(reading)).contains(example.meaning());
    }

    @ParameterizedTest
    @EnumSource(Repair.class)
    void isInTheManual(Repair rule) {
        assertThat(Path.of("../docs/inspecting.md"))
                .content(StandardCharsets.UTF_8)
                .containsIgnoringCase("| `" + rule.id() + "` | " + rule.description() + " |");
    }

    @Test
    void noneFiresOnAPlanOfTodaysSpec() {
        Reading reading = value(call("arithmetic.add:i64_i64", "i64 {}", "$1", "literal { i64: 1 }"))
                .by("DuckDB", 101)
                .read();
        assertThat(reading.faults()).isEmpty();
        assertThat(reading.repairs()).isEmpty();
    }

    @Test
    void aLaterDuckDbProjectAddsToItsInput() {
        Reading reading = root("project { input { T } expressions { $2 } }", "a", "b", "s", "d", "p", "again")
                .by("DuckDB", 53)
                .read();
        assertThat(reading.plan().roots().get(0).schema().size()).isEqualTo(6);
        assertThat(reading.repairs()).isEmpty();
    }

    @Test
    void aDuckDbPlanOfALaterVersionIsNotTriedTheOldWay() {
        String added = "project { input { T } expressions { $2 } }";
        Reading reading = root("aggregate { input { " + added + " } groupings { grouping_expressions { $0 } } }", "x")
                .by("DuckDB", 78)
                .read();
        assertThat(reading.plan().roots().get(0).schema().type(0)).isEqualTo(Type.I32);
    }

    @Test
    void otherProducersProjectsNeverReplace() {
        assertThat(root("project { input { T } expressions { $2 } }", "s")
                        .read()
                        .faults()
                        .get(0))
                .hasMessageContaining("1 names for 6 columns");
    }

    @Test
    void aVersionlessPlanMayStillHaveTheGroupingIndex() {
        assertThat(root(SETS, "a", "set")
                        .by("", 0)
                        .read()
                        .plan()
                        .roots()
                        .get(0)
                        .schema()
                        .type(1))
                .isEqualTo(Type.I32.required());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            btrim            | $2                                                       | trim(s, ' ')
            character_length | $2                                                       | char_length(s)
            isnan            | literal { fp64: 1 }                                      | is_nan(1.0)
            str_concat       | $2;$2                                                    | concat(s, s)
            concat           | $2;$0                                                    | concat('', s, CAST(a AS string), null_handling=IGNORE_NULLS)
            greatest         | $0;$0                                                    | greatest_skip_null(a, a)
            log              | literal { fp64: 2 };literal { fp64: 8 }                  | ln(8.0) / ln(2.0)
            substr           | $2;literal { i64: 0 }                                    | substring(s, 0, negative_start=LEFT_OF_BEGINNING)
            regex_not_match  | $2;literal { string: 'a' }                               | NOT (regexp_strpos(s, 'a', 1, 1) > 0)
            ilike            | $2;literal { string: 'a' };literal { null { string {} } } | like(s, 'a', case_sensitivity=CASE_INSENSITIVE)
            like             | $2;literal { string: '1.!%_%' };literal { string: '!' }  | regexp_strpos(s, '^1\\.%..*\\z', 1, 1, dotall=DOTALL_ENABLED) > 0
            like             | $2;literal { string: '1\\\\%' }                           | regexp_strpos(s, '^1%\\z', 1, 1, dotall=DOTALL_ENABLED) > 0
            regexp_replace   | $2;literal { string: '(a)' };literal { string: '$$${1}' } | regexp_replace(s, '(a)', '$\\1', 1, 1)
            regexp_replace   | $2;literal { string: 'a' };literal { string: 'b' };literal { string: 'gi' } | regexp_replace(s, '(?i)a', 'b', 1, 0)
            logb             | literal { fp64: 100 }                                    | log10(100.0)
            not_equal        | $2;literal { string: 'a%' }                              | s <> 'a%'
            """)
    void dataFusionsFunctions(String name, String arguments, String meaning) {
        assertThat(Sample.explain(value(call(name, "", arguments.split(";", -1)))
                        .by("datafusion", 51)
                        .read()))
                .contains("Project " + meaning + " AS ")
                .doesNotContain("!!");
    }

    @Test
    void aDatePartThatNoFormulaHasIsRefused() {
        Sample plan =
                value(call("date_part", "", "literal { string: 'era' }", "$3")).by("datafusion", 85);
        assertThat(Sample.explain(plan.read())).contains("date_part('era', date) is not supported");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            avg | $0 | fp64 {}                             | avg(CAST(a AS fp64))                                       | fp64?
            avg | $4 | decimal { precision: 19 scale: 6 }  | avg(CAST(p AS decimal<14,6>))                              | decimal?<19,6>
            sum | $0 | i32 {}                              | sum(a) AS sum; CAST(sum AS i32)                            | i32?
            sum | $1 | decimal { precision: 38 }           | sum(CAST(b AS decimal<19,0>))                              | decimal?<38,0>
            sum | $4 | decimal { precision: 10 scale: 2 }  | sum(p) AS sum; CAST(sum AS decimal<10,2>)                  | decimal?<10,2>
            """)
    void aMeasureIsComputedWideEnoughForItsDeclaredType(
            String name, String argument, String declared, String meaning, String type) {
        assertThat(Sample.explain(measure(function(name, declared, argument)).read()))
                .contains("Aggregate " + meaning, "[x: " + type + "]");
    }

    @Test
    void aModeOfDecimalsDoesNotPassThroughFloats() {
        assertThat(Sample.explain(measure(function("mode", "", "$4")).read()))
                .contains("mode(CAST(p * 100 AS i64))", "[x: decimal?<10,2>]");
    }

    @Test
    void aQuotientIsRoundedOnceAtItsDeclaredScale() {
        Rel.Project project = (Rel.Project) value(call("divide", "decimal { precision: 20 scale: 3 }", "$4", "$4"))
                .read()
                .plan()
                .roots()
                .get(0)
                .input();
        assertThat(project.expressions().get(0))
                .isInstanceOfSatisfying(
                        Expr.Call.class, divide -> assertThat(divide.type()).isEqualTo(Type.decimal(20, 3)));
    }
}
