package dev.ferry.plans.internal.explain;

import static dev.ferry.plans.read.Sample.call;
import static dev.ferry.plans.read.Sample.root;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.plans.read.Sample;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ExplainTest {
    private static final String READ = "Read t  => [a: i32?, b: i64?, s: string?, d: date?, p: decimal?<10,2>]";

    @Test
    void oneRelationALineWithNamesTypesAndInfixExpressions() {
        String product = call(
                "multiply", "", call("subtract", "", "$0", call("subtract", "", "$0", "literal { i32: 1 }")), "$0");
        String outer = "selection { direct_reference { struct_field { field: 2 } } outer_reference { steps_out: 1 } }";
        String exists =
                "subquery { set_predicate { predicate_op: PREDICATE_OP_EXISTS tuples { filter { input { reference {} } condition { "
                        + call("equal", "", "$2", outer) + " } } } } }";
        Sample plan = Sample.shared("T")
                .andRoot(
                        "project { common { emit { output_mapping: [2, 5] } } expressions { " + product
                                + " } input { filter { input { reference {} } condition { " + exists + " } } } }",
                        "name",
                        "total price");
        assertThat(Sample.explain(plan.read()))
                .isEqualTo("""
                Shared #0
                └ READ
                Root  => [name: string?, "total price": i32?]
                └ Project (a - (a - 1)) * a AS multiply  => [s: string?, multiply: i32?]
                  └ Filter EXISTS (subquery 1)
                    ├ Reference #0  => COLUMNS
                    └ subquery 1: Filter s = outer.s
                      └ Reference #0  => COLUMNS""".replace("READ", READ).replace("COLUMNS", READ.substring(READ.indexOf('['))));
    }

    @Test
    void aBrokenPlanStillPrints() {
        Sample plan = root(
                "filter { condition { " + call("is_null", "", "$3")
                        + " } input { extension_single { detail { type_url: 'x/Y' } input { filter { input { T } condition { "
                        + call("odd", "bool {}", "$0") + " } } } } } }",
                "x");
        assertThat(Sample.explain(plan.read()).lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("Root x"),
                        line -> assertThat(line).isEqualTo("└ Filter $3 IS NULL"),
                        line -> assertThat(line)
                                .startsWith("  └ Extension single  !! unsupported: the extension relation 'x/Y'"),
                        line -> assertThat(line).startsWith("    └ Filter odd(a)  !! unsupported: the function 'odd'"),
                        line -> assertThat(line).isEqualTo("      └ " + READ));
    }

    @Test
    void thePageKeepsNamesAsTextAndLoadsNothing() {
        Sample plan = Sample.shared(
                        "read { named_table { names: '<script>\\000' } base_schema { names: '\"><img src=x>' struct { types { i8 {} } } } }")
                .andRoot("set { op: SET_OP_UNION_ALL inputs { reference {} } inputs { reference {} } }", "&lt;");
        String page = HtmlGraph.page("</title>", List.of("<i>"), Map.of("Plan", Steps.of(plan.read(), Detail.BRIEF)));
        assertThat(page)
                .contains("&lt;script&gt;", "&lt;img src=x&gt;", "&amp;lt;", "&lt;/title&gt;", "<path class=\"link\"")
                .doesNotContain("<script", "<img", "<i>", "\0", "href", "url(");
        assertThat(Pattern.compile("<summary><b>(.*?)</b>")
                        .matcher(page)
                        .results()
                        .map(title -> title.group(1)))
                .containsExactly("Root", "Set", "Reference #0", "Shared #0", "Read", "Reference #0");
    }
}
