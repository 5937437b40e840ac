package dev.ferry.plans.write;

import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A call of each signature of the standard extensions, on columns. */
final class Calls {
    private Calls() {}

    static List<Plan> ofEverySignature() {
        return Catalog.all().stream()
                .filter(signature -> signature.id().urn().startsWith(FunctionId.STANDARD_PREFIX))
                // substrait-java ships this extension, but does not load it.
                .filter(signature -> !signature.id().extension().equals("aggregate_decimal_output"))
                .flatMap(signature -> plan(signature).stream())
                .toList();
    }

    /** Empty for the few signatures that take a lambda or have no derivable type. */
    private static Optional<Plan> plan(Signature signature) {
        int count = signature.parameters().size() + (signature.minRepeats() == Signature.FIXED ? 0 : 1);
        List<String> enums = new ArrayList<>();
        List<Expr> arguments = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (Signature.Parameter parameter : signature.parametersFor(count).orElseThrow()) {
            if (parameter.isEnum()) {
                enums.add(parameter.choices().get(0));
            } else if (parameter.pattern().kind() == Kind.FUNCTION
                    || signature.id().name().equals("quantile")) {
                return Optional.empty();
            } else if (parameter.name().equals("precision")) {
                arguments.add(Samples.literal((byte) 6, "i8"));
            } else {
                Type type = parameter.pattern().toType(any -> Type.I32, number -> number.startsWith("S") ? 0 : 6);
                arguments.add(new Expr.Column(fields.size(), type.withNullable(true)));
                fields.add(new Field("c" + fields.size(), type.withNullable(true)));
            }
        }
        Rel input = new Rel.Read(Samples.NAME, new Schema(fields));
        Expr.Call call = Catalog.bind(List.of(signature), enums, arguments).orElseThrow();
        return Optional.of(Plan.of(
                switch (signature.role()) {
                    case SCALAR -> new Rel.Project(input, List.of(call));
                    case AGGREGATE -> new Rel.Aggregate(input, List.of(), List.of(new Measure(call)));
                    case WINDOW ->
                        new Rel.Project(
                                input,
                                List.of(new Expr.Window(
                                        call, false, List.of(), List.of(), WindowFrame.WHOLE_PARTITION)));
                }));
    }
}
