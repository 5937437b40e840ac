package dev.ferry.plans.write;

import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;

/** Writes types. */
final class TypeWriter {
    private final TargetForms dialect;

    TypeWriter(TargetForms dialect) {
        this.dialect = dialect;
    }

    MessageWriter type(Type type) {
        return MessageWriter.of(field(type), body(type));
    }

    MessageWriter namedStruct(Schema schema) {
        return MessageWriter.of("names", schema.depthFirstNames()).set("struct", row(schema.types()));
    }

    MessageWriter row(List<Type> types) {
        return body(Type.struct(types).required());
    }

    /** The type's name in the {@code Type} message, which for most kinds is its name in {@code Literal} too. */
    String field(Type type) {
        String name = type.kind().specName();
        if (dialect.spellsOld(type)) {
            return name.substring("precision_".length());
        }
        return switch (type.kind()) {
            case BOOLEAN -> "bool";
            case FIXED_CHAR -> "fixed_char";
            case FIXED_BINARY -> "fixed_binary";
            default -> name;
        };
    }

    MessageWriter body(Type type) {
        requireKnown(type);
        if (type.is(Kind.UNBOUND)) {
            return new MessageWriter();
        }
        MessageWriter body =
                MessageWriter.of("nullability", type.nullable() ? "NULLABILITY_NULLABLE" : "NULLABILITY_REQUIRED");
        List<MessageWriter> children = type.children().stream().map(this::type).toList();
        return switch (type.kind()) {
            case DECIMAL -> body.set("precision", type.precision()).set("scale", type.scale());
            case VARCHAR, FIXED_CHAR, FIXED_BINARY -> body.set("length", type.length());
            case TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL_COMPOUND ->
                dialect.spellsOld(type) ? body : body.set("precision", type.precision());
            case INTERVAL_DAY -> dialect.has(54) ? body.set("precision", type.precision()) : body;
            case STRUCT -> body.set("types", children);
            case LIST -> body.set("type", children.get(0));
            case MAP -> body.set("key", children.get(0)).set("value", children.get(1));
            case FUNCTION ->
                body.set("parameter_types", children.subList(0, children.size() - 1))
                        .set("return_type", children.get(children.size() - 1));
            default -> body;
        };
    }

    void requireKnown(Type type) {
        int since =
                switch (type.kind()) {
                    case INTERVAL_DAY -> type.precision() == TargetForms.MICROSECONDS ? 0 : 54;
                    case INTERVAL_COMPOUND -> 54;
                    case TIME -> dialect.spellsOld(type) ? 0 : 69;
                    case FUNCTION -> 79;
                    case UNBOUND -> 99;
                    default -> 0;
                };
        if (since > 0) {
            dialect.need(since, "the type " + type.label());
        }
    }
}
