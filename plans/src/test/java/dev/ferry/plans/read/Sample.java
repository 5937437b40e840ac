package dev.ferry.plans.read;

import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.internal.wire.WireSchema;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plan in protobuf's text format, which is sent to the reader as binary. In the text, {@code $2} is a reference to
 * column 2, {@code (name)} after {@code function_reference:} declares a function, and {@code T} is the table below.
 */
public final class Sample {
    private static final String TABLE = """
            read { named_table { names: 't' } base_schema { names: ['a', 'b', 's', 'd', 'p'] struct {
              types { i32 {} } types { i64 {} } types { string {} } types { date {} } types { decimal { precision: 10 scale: 2 } }
            } } }""";

    private static final Pattern FUNCTION = Pattern.compile("function_reference: \\((?:(\\w+)\\.)?([^)]+)\\)");

    private String producer = "";
    private int minor = 101;
    private String header = "";
    private String relations = "";

    public static Sample root(String relation, String... names) {
        return new Sample().andRoot(relation, names);
    }

    public static Sample shared(String relation) {
        Sample sample = new Sample();
        sample.relations = "relations { rel { " + relation + " } }";
        return sample;
    }

    /** One expression over the table. */
    public static Sample value(String expression) {
        return root(
                "project { common { emit { output_mapping: 5 } } input { T } expressions { " + expression + " } }",
                "x");
    }

    /** One complete measure over the table, given as the inside of an aggregate function. */
    public static Sample measure(String function) {
        return root("aggregate { input { T } measures { measure { " + function + " } } }", "x");
    }

    /** The inside of a call. The name is {@code extension.name:types}, or a bare name; the output type may be empty. */
    public static String function(String name, String output, String... arguments) {
        return "function_reference: (" + name + ")" + (output.isEmpty() ? "" : " output_type { " + output + " }")
                + Stream.of(arguments)
                        .map(argument -> argument.startsWith("enum")
                                ? " arguments { " + argument + " }"
                                : " arguments { value { " + argument + " } }")
                        .collect(Collectors.joining());
    }

    public static String call(String name, String output, String... arguments) {
        return "scalar_function { " + function(name, output, arguments) + " }";
    }

    public Sample andRoot(String relation, String... names) {
        relations += " relations { root { input { " + relation + " }"
                + Stream.of(names).map(name -> " names: '" + name + "'").collect(Collectors.joining()) + " } }";
        return this;
    }

    public Sample by(String name, int version) {
        producer = name;
        minor = version;
        return this;
    }

    public Sample at(int version) {
        return by(producer, version);
    }

    public Sample with(String planFields) {
        header += planFields;
        return this;
    }

    public byte[] bytes() {
        StringBuilder text = new StringBuilder(header)
                .append(" version { minor_number: ")
                .append(minor)
                .append(" producer: '")
                .append(producer)
                .append("' }");
        int[] anchor = {100};
        String body = FUNCTION.matcher(relations).replaceAll(function -> {
            anchor[0]++;
            if (function.group(1) != null) {
                text.append(" extension_urns { extension_urn_anchor: %d urn: 'extension:io.substrait:functions_%s' }"
                        .formatted(anchor[0], function.group(1)));
            }
            text.append(
                    " extensions { extension_function { extension_urn_reference: %1$d function_anchor: %1$d name: '%2$s' } }"
                            .formatted(anchor[0], function.group(2)));
            return "function_reference: " + anchor[0];
        });
        text.append(body.replaceAll("\\bT\\b", TABLE)
                .replaceAll(
                        "\\$(\\d+)",
                        "selection { direct_reference { struct_field { field: $1 } } root_reference {} }"));
        DynamicMessage.Builder plan = DynamicMessage.newBuilder(WireSchema.plan());
        try {
            TextFormat.merge(text, plan);
        } catch (TextFormat.ParseException e) {
            throw new AssertionError(text.toString(), e);
        }
        return plan.build().toByteArray();
    }

    public Reading read() {
        return PlanReader.inspect(bytes(), TableSchemas.NONE);
    }

    public static String explain(Reading reading) {
        return String.join("\n", TextTree.lines(Steps.of(reading, Detail.FULL)));
    }
}
