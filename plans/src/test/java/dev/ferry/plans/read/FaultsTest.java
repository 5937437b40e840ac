package dev.ferry.plans.read;

import static dev.ferry.plans.read.Sample.call;
import static dev.ferry.plans.read.Sample.function;
import static dev.ferry.plans.read.Sample.root;
import static dev.ferry.plans.read.Sample.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.internal.wire.PlanCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FaultsTest {
    private static void assertOnly(Sample plan, ErrorKind kind, String message) {
        assertThat(plan.read().faults()).singleElement().satisfies(fault -> {
            assertThat(fault).hasMessageContaining(message);
            assertThat(fault.kind()).isEqualTo(kind);
        });
    }

    @Test
    void everyFaultIsFoundWithItsPathAndNoneTwice() {
        String filter = "filter { input { T } condition { " + call("gt", "bool {}", call("frobnicate", "", "$0"), "$9")
                + " } }";
        Reading reading = root(
                        "project { common { emit { output_mapping: [5, 8] } } input { " + filter + " } expressions { "
                                + call("arithmetic.add", "", "$2", "$0") + " } }",
                        "x",
                        "y")
                .read();
        assertThat(reading.faults())
                .extracting(fault ->
                        fault.kind() + " " + fault.path().orElseThrow().replace("relations[0].root.input.project.", ""))
                .containsExactly(
                        "UNSUPPORTED input.filter.condition.scalar_function.arguments[0].value.scalar_function",
                        "INVALID_PLAN input.filter.condition.scalar_function.arguments[1].value",
                        "INVALID_PLAN expressions[0].scalar_function",
                        "INVALID_PLAN common.emit");
        assertThatThrownBy(reading::plan).hasMessageContaining("frobnicate");
    }

    @Test
    void whatStandsOnAnUnreadableRelationIsNotBlamed() {
        assertOnly(
                root(
                        "filter { input { extension_single { input { T } detail { type_url: 'example.org/Rel' } } } condition { "
                                + call("is_null", "", "$7") + " } }",
                        "x"),
                ErrorKind.UNSUPPORTED,
                "extension relation 'example.org/Rel'");
    }

    @Test
    void invalidPlans() {
        assertOnly(
                root("filter { input { T } condition { $0 } }", "a", "b", "s", "d", "p"),
                ErrorKind.INVALID_PLAN,
                "must be boolean");
        assertOnly(value("literal { i8: 200 }"), ErrorKind.INVALID_PLAN, "does not fit the type i8");
        assertOnly(value("literal { decimal { value: 'short' precision: 5 } }"), ErrorKind.INVALID_PLAN, "16 bytes");
        assertOnly(
                value("scalar_function { function_reference: 3 }"), ErrorKind.INVALID_PLAN, "anchor 3 is not declared");
        assertOnly(value(call("arithmetic.sum", "", "$0")), ErrorKind.INVALID_PLAN, "is an aggregate function");
        assertOnly(value(call("comparison.equal", "string {}", "$0", "$0")), ErrorKind.INVALID_PLAN, "returns boolean");
        assertOnly(
                value("selection { direct_reference { struct_field {} } outer_reference { steps_out: 1 } }"),
                ErrorKind.INVALID_PLAN,
                "steps out of 1");
        assertOnly(value("literal { i32: 1 type_variation_reference: 1 }"), ErrorKind.INVALID_PLAN, "variation 1");
        assertOnly(root("set { op: SET_OP_UNION_ALL inputs { T } }"), ErrorKind.INVALID_PLAN, "at least two inputs");
        assertOnly(root("reference { subtree_ordinal: 0 }"), ErrorKind.INVALID_PLAN, "refers to itself");
    }

    @Test
    void refusals() {
        assertOnly(value(call("geometry.abs", "i32 {}", "$0")), ErrorKind.UNSUPPORTED, "functions_geometry");
        assertOnly(
                value("scalar_function { " + function("arithmetic.abs", "", "$0")
                        + " options { name: 'colour' preference: 'RED' } }"),
                ErrorKind.UNSUPPORTED,
                "no option 'colour'");
        assertOnly(
                value("literal { precision_timestamp { precision: 12 value: 1 } }"),
                ErrorKind.UNSUPPORTED,
                "beyond nanoseconds");
        assertOnly(
                Sample.measure(function("aggregate_approx.approx_count_distinct", "", "$0")
                        + " phase: AGGREGATION_PHASE_INITIAL_TO_INTERMEDIATE"),
                ErrorKind.UNSUPPORTED,
                "phase");
        assertOnly(root("T", "a", "b", "s", "d", "p").by("Gluten", 23), ErrorKind.UNSUPPORTED, "Gluten");
        assertOnly(
                root("read { named_table { names: 'u' } base_schema { names: 'n' } }", "n"),
                ErrorKind.MISSING_INPUT,
                "no column types for u");
    }

    @Test
    void aKnownFieldThatIsNeverAskedForIsRefused() {
        MessageReader plan = PlanCodec.open(root("T").bytes()).get();
        plan.ignore("version");
        List<FerryException> faults = new ArrayList<>();
        plan.reportUnread(faults::add);
        assertThat(faults)
                .singleElement()
                .satisfies(fault ->
                        assertThat(fault).hasMessageContaining("the field 'relations' may bear on the result"));
    }

    @Test
    void aPlanThatDoublesAtEachLevelIsRefused() {
        String doubled = "$0";
        for (int i = 0; i < 30; i++) {
            doubled = "switch_expression { match { " + doubled
                    + " } ifs { if { i32: 1 } then { $0 } } ifs { if { i32: 2 } then { $0 } } }";
        }
        assertOnly(value(doubled), ErrorKind.UNSUPPORTED, "expands to more than the limit");
        assertOnly(
                value("literal { null { alias { type_alias_reference: 1 } } }")
                        .with(
                                "type_aliases { type_alias_anchor: 1 type { list { type { alias { type_alias_reference: 1 } } } } }"),
                ErrorKind.UNSUPPORTED,
                "alias of itself");
    }

    @Test
    void damagedBytesNeverEscapeAsAnotherKindOfError() {
        byte[] plan = root(
                        "aggregate { input { fetch { count: 3 input { filter { input { T } condition { "
                                + call(
                                        "comparison.lt",
                                        "bool {}",
                                        "cast { input { $0 } type { fp64 {} } }",
                                        "literal { fp64: 1 }")
                                + " } } } } } groupings { grouping_expressions { $2 } } measures { measure { "
                                + function("sum", "", "$4") + " } } }",
                        "s",
                        "total")
                .bytes();
        assertThat(DeepStack.call(() -> refusals(plan))).isGreaterThan(2000);
    }

    private static int refusals(byte[] plan) {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            byte[] damaged = plan.clone();
            damaged[random.nextInt(plan.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                Reading reading = PlanReader.inspect(damaged, TableSchemas.NONE);
                assertThat(Sample.explain(reading)).isNotNull();
                reading.plan();
            } catch (FerryException fault) {
                assertThat(fault.kind()).isIn(ErrorKind.INVALID_PLAN, ErrorKind.UNSUPPORTED, ErrorKind.MISSING_INPUT);
                refused++;
            }
        }
        return refused;
    }
}
