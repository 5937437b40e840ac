package dev.ferry.plans.internal.consumer;

import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What the spec's dialect files call the model's nodes: an entry, and perhaps a value in one of that entry's lists. */
public final class DialectNames {
    private static final Map<Class<? extends Rel>, String> MESSAGES = Map.of(
            Rel.Range.class, FerryMessages.RANGE,
            Rel.Sink.class, FerryMessages.FILE_SINK,
            Rel.Transform.class, FerryMessages.TRANSFORM,
            Rel.Unnest.class, FerryMessages.UNNEST,
            Rel.Recursive.class, FerryMessages.RECURSIVE,
            Rel.Previous.class, FerryMessages.PREVIOUS);

    private DialectNames() {}

    public static String of(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> "BOOL";
            case FUNCTION -> "FUNC";
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> "PRECISION_" + kind;
            default -> kind.name();
        };
    }

    static String label(List<String> name) {
        return name.size() == 1 ? name.get(0) : name.get(0) + " of the kind " + name.get(2);
    }

    static List<String> of(Rel relation) {
        if (relation instanceof Rel.Read read) {
            String kind = read.source() instanceof Source.Table
                    ? "NAMED_TABLE"
                    : read.source() instanceof Source.Iceberg ? "ICEBERG_TABLE" : "LOCAL_FILES";
            return List.of("READ", "read_types", kind);
        }
        if (relation instanceof Rel.VirtualTable) {
            return List.of("READ", "read_types", "VIRTUAL_TABLE");
        }
        if (relation instanceof Rel.Join join) {
            boolean cross = join.type() == JoinType.INNER
                    && join.condition().equals(Expr.Literal.TRUE)
                    && join.lateral() == null;
            return cross
                    ? List.of("CROSS")
                    : List.of(
                            join.lateral() == null ? "JOIN" : "LATERAL_JOIN",
                            "join_types",
                            join.type().name());
        }
        if (relation instanceof Rel.SetOp set) {
            return List.of("SET", "operations", set.operation().name());
        }
        Optional<String> message = messageType(relation);
        if (message.isPresent()) {
            String kind =
                    List.of("LEAF", "SINGLE", "MULTI").get(relation.inputs().size());
            return List.of("EXTENSION_" + kind, "message_types", message.get());
        }
        boolean ties = relation instanceof Rel.Fetch fetch && fetch.withTies();
        return List.of(
                ties
                        ? "TOP_N"
                        : relation instanceof Rel.Shared
                                ? "REFERENCE"
                                : relation.getClass().getSimpleName().toUpperCase(Locale.ROOT));
    }

    /** The type of the message that holds one of Ferry's own relations. */
    public static Optional<String> messageType(Rel relation) {
        if (relation instanceof Rel.Sink sink && sink.partitioning() != null) {
            return Optional.of(FerryMessages.PARTITIONED_SINK);
        }
        return Optional.ofNullable(MESSAGES.get(relation.getClass()));
    }

    static List<String> of(Expr expr) {
        if (expr instanceof Expr.Subquery subquery) {
            return List.of(
                    "SUBQUERY",
                    "subquery_types",
                    switch (subquery.form()) {
                        case SCALAR -> "SCALAR";
                        case EXISTS, UNIQUE -> "SET_PREDICATE";
                        case IN -> "IN_PREDICATE";
                        case ANY, ALL -> "SET_COMPARISON";
                    });
        }
        if (expr instanceof Expr.Nested) {
            return List.of("NESTED", "nested_types", expr.type().kind().name());
        }
        if (expr instanceof Expr.Context) {
            Kind kind = expr.type().kind();
            return List.of(
                    "EXECUTION_CONTEXT_VARIABLE",
                    "variable_types",
                    "CURRENT_" + (kind == Kind.DATE ? "DATE" : kind == Kind.STRING ? "TIMEZONE" : "TIMESTAMP"));
        }
        return List.of(
                switch (expr.getClass().getSimpleName()) {
                    case "Literal" -> "LITERAL";
                    case "Call" -> "SCALAR_FUNCTION";
                    case "Window" -> "WINDOW_FUNCTION";
                    case "IfThen" -> "IF_THEN";
                    case "InList" -> "SINGULAR_OR_LIST";
                    case "Cast" -> "CAST";
                    case "Lambda" -> "LAMBDA";
                    case "Parameter" -> "DYNAMIC_PARAMETER";
                    default -> "SELECTION";
                });
    }
}
