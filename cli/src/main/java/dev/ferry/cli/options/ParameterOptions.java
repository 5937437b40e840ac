package dev.ferry.cli.options;

import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The values of a plan's dynamic parameters. */
public final class ParameterOptions {
    private static final String NULL = "\\N";

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description =
                    "A parameter's value, by its name or number, spelled as in a CSV file; \\N is null. Repeatable.")
    List<String> parameters = new ArrayList<>();

    public Map<Integer, @Nullable Object> values(Plan plan) {
        Map<Integer, @Nullable Object> values = new HashMap<>();
        Map<Integer, Type> types = parameters.isEmpty() ? Map.of() : plan.parameters();
        for (String parameter : parameters) {
            int equals = parameter.indexOf('=');
            if (equals < 1) {
                throw FerryException.usage("--param takes NAME=VALUE or NUMBER=VALUE, such as 1=42, not " + parameter);
            }
            String key = parameter.substring(0, equals);
            int anchor = key.matches("\\d{1,9}") ? Integer.parseInt(key) : plan.anchor(key);
            if (values.containsKey(anchor)) {
                throw FerryException.usage("parameter " + key + " is given twice");
            }
            // The plan reports an anchor that it does not have, whatever the value.
            values.put(anchor, parse(key, parameter.substring(equals + 1), types.getOrDefault(anchor, Type.STRING)));
        }
        return values;
    }

    private static @Nullable Object parse(String key, String text, Type type) {
        if (type.kind().isNested()) {
            throw FerryException.unsupported(
                    "parameter " + key + " is " + type.label() + ", which only the Java API can give");
        }
        try {
            Object value = text.equals(NULL) ? null : Conversions.parse(text, type);
            if (value != null || text.equals(NULL)) {
                return value;
            }
        } catch (IllegalArgumentException e) {
            throw new FerryException(
                    ErrorKind.USAGE,
                    "parameter " + key + " is " + type.label() + ", which cannot hold '" + text + "'",
                    e);
        }
        throw FerryException.usage("parameter " + key + " is empty; write \\N for null");
    }
}
