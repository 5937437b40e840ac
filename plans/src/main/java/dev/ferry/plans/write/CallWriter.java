package dev.ferry.plans.write;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.consumer.Implementation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.WindowFrame;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes calls of scalar, aggregate and window functions. */
final class CallWriter {
    private final Writing writing;
    private final ExprWriter values;

    CallWriter(Writing writing, ExprWriter values) {
        this.writing = writing;
        this.values = values;
    }

    MessageWriter scalar(Expr.Call call) {
        Expr equivalent =
                implementation(call).isPresent() ? call : writing.equivalents().scalar(call);
        return equivalent instanceof Expr.Call other && other.signature().equals(call.signature())
                ? MessageWriter.of("scalar_function", function(other))
                : values.write(equivalent);
    }

    MessageWriter measure(Measure measure) {
        MessageWriter written =
                MessageWriter.of("measure", aggregate(measure.call(), measure.distinct(), measure.order()));
        Expr filter = measure.filter();
        return filter == null ? written : written.set("filter", values.write(filter));
    }

    MessageWriter window(Expr.Window window) {
        WindowFrame frame = frameOf(window);
        return MessageWriter.of(
                "window_function",
                aggregate(window.call(), window.distinct(), window.order())
                        .set("partitions", values.write(window.partition()))
                        .set("bounds_type", "BOUNDS_TYPE_" + frame.unit())
                        .set("lower_bound", bound(frame.lower()))
                        .set("upper_bound", bound(frame.upper())));
    }

    /** A function that ignores its frame gets the one that SQL gives it, since some consumers do look. */
    private static WindowFrame frameOf(Expr.Window window) {
        if (!Expr.Window.ignoresFrame(window.call())) {
            return window.frame();
        }
        boolean byRows =
                window.order().isEmpty() || window.call().function().name().equals("row_number");
        return new WindowFrame(
                byRows ? WindowFrame.Unit.ROWS : WindowFrame.Unit.RANGE,
                WindowFrame.Bound.UNBOUNDED,
                WindowFrame.Bound.CURRENT_ROW);
    }

    /** The entry for the call in the consumer's dialect, which knows better than the version what the consumer has. */
    private Optional<Implementation> implementation(Expr.Call call) {
        return writing.dialect().consumer().flatMap(consumer -> consumer.implementation(call));
    }

    private MessageWriter aggregate(Expr.Call call, boolean distinct, List<SortKey> order) {
        return function(
                        implementation(call).isPresent()
                                ? call
                                : writing.equivalents().aggregate(call))
                .set("phase", "AGGREGATION_PHASE_INITIAL_TO_RESULT")
                .set("invocation", distinct ? "AGGREGATION_INVOCATION_DISTINCT" : "AGGREGATION_INVOCATION_ALL")
                .set("sorts", values.sorts(order));
    }

    private MessageWriter function(Expr.Call call) {
        List<Signature.Parameter> parameters = call.signature()
                .parametersFor(call.enums().size() + call.arguments().size())
                .orElseThrow(() -> Catalog.mismatch(List.of(call.signature()), call.enums(), call.arguments()));
        if (writing.declarations().dropsPrecision(call)) {
            parameters = parameters.subList(0, parameters.size() - 1);
        }
        Iterator<String> enums = call.enums().iterator();
        Iterator<Expr> arguments = call.arguments().iterator();
        List<MessageWriter> written = new ArrayList<>();
        Optional<Implementation> entry = implementation(call);
        Optional<String> ownName = entry.map(Implementation::ownName);
        entry.map(Implementation::firstArgument)
                .ifPresent(text -> written.add(MessageWriter.of("value", values.write(Expr.Literal.of(text)))));
        for (Signature.Parameter parameter : parameters.stream()
                .filter(parameter -> ownName.isEmpty() || !parameter.isEnum())
                .toList()) {
            written.add(
                    parameter.isEnum()
                            ? MessageWriter.of("enum", enums.next())
                            : MessageWriter.of("value", values.write(arguments.next())));
        }
        List<MessageWriter> options = entry.map(known -> known.options(call)).orElse(call.options()).entrySet().stream()
                .map(option -> MessageWriter.of("name", option.getKey()).set("preference", option.getValue()))
                .toList();
        return MessageWriter.of("function_reference", writing.declarations().anchor(call, ownName))
                .set("arguments", written)
                .set("options", options)
                .set(
                        "output_type",
                        writing.types()
                                .type(
                                        call.signature().role() == Signature.Role.SCALAR
                                                ? writing.dialect().stated(call.type())
                                                : call.type()));
    }

    private MessageWriter bound(WindowFrame.Bound bound) {
        String side = bound.side().name().toLowerCase(Locale.ROOT);
        Expr offset = bound.offset();
        if (offset == null) {
            return MessageWriter.of(side, new MessageWriter());
        }
        Long distance = count(offset);
        if (distance == null) {
            writing.dialect().needStrictly(102, "a window bound that is not a constant whole number");
            return MessageWriter.of(side, MessageWriter.of("offset_expr", values.write(offset)));
        }
        return distance == 0
                ? MessageWriter.of("current_row", new MessageWriter())
                : MessageWriter.of(side, MessageWriter.of("offset", distance));
    }

    /** The value of a literal that is a whole number from 0 up, or else null. */
    static @Nullable Long count(Expr expr) {
        if (expr instanceof Expr.Literal literal && literal.value() instanceof Number number) {
            long whole = number.longValue();
            boolean exact = Double.isFinite(number.doubleValue())
                    && new BigDecimal(number.toString()).compareTo(BigDecimal.valueOf(whole)) == 0;
            return exact && whole >= 0 ? whole : null;
        }
        return null;
    }
}
