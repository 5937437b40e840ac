package dev.ferry.consumer.spark.internal.source;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A column as its source has it.
 *
 * @param type null where Ferry cannot read it
 * @param described what messages call its type
 * @param decoding turns a reference to it into a value of the type
 */
public record SourceColumn(String name, @Nullable Type type, String described, UnaryOperator<String> decoding) {
    Type readable(String label) {
        if (type == null) {
            throw FerryException.unsupported(
                    "Spark cannot read column " + name + " of " + label + ", which is " + described);
        }
        return type;
    }
}
