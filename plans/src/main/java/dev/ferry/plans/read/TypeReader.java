package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.TypeVariations;
import dev.ferry.plans.internal.wire.Node;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads types and schemas. */
final class TypeReader {

    private final PlanPass pass;
    private final Map<Integer, Node> aliases = new HashMap<>();
    private int depth;

    TypeReader(PlanPass pass) {
        this.pass = pass;
    }

    void declareAliases(Node plan) {
        for (Node alias : plan.list("type_aliases")) {
            alias.ignore("type");
            if (aliases.put(alias.integer("type_alias_anchor"), alias) != null) {
                throw FerryException.invalid("the type alias is declared twice")
                        .at(alias.place().toString());
            }
        }
    }

    Type read(Node type) {
        String kind = type.choice("kind");
        if (kind.isEmpty()) {
            throw type.badChoice("kind", "type");
        }
        if (kind.equals("user_defined_type_reference")) {
            throw userDefined(type.integer(kind));
        }
        return read(kind, type.child(kind));
    }

    /** Reads the message that a type has in its field {@code kind}. */
    Type read(String kind, Node body) {
        pass.budget.charge(1);
        try {
            if (++depth > Budget.MAX_TYPE_DEPTH) {
                throw pass.faults.stop(FerryException.unsupported("the type is nested deeper than the limit of "
                                + Budget.MAX_TYPE_DEPTH + ", or is an alias of itself")
                        .at(body.place().toString()));
            }
            Type type = plain(kind, body);
            if (body.defines("type_variation_reference")) {
                type = TypeVariations.apply(type, kind.equals("timestamp"), body, pass.extensions, pass.repairs);
            }
            return type.withNullable(
                    !body.enumName("nullability", "NULLABILITY_").equals("REQUIRED"));
        } catch (FerryException fault) {
            throw fault.at(body.place().toString());
        } finally {
            depth--;
        }
    }

    private Type plain(String kind, Node body) {
        return switch (kind) {
            case "bool" -> Type.BOOLEAN;
            case "i8" -> Type.I8;
            case "i16" -> Type.I16;
            case "i32" -> Type.I32;
            case "i64" -> Type.I64;
            case "fp32" -> Type.FP32;
            case "fp64" -> Type.FP64;
            case "string" -> Type.STRING;
            case "binary" -> Type.BINARY;
            case "date" -> Type.DATE;
            case "uuid" -> Type.UUID;
            case "interval_year" -> Type.INTERVAL_YEAR;
            case "interval_day" -> Type.intervalDay(pass.old.intervalPrecision(body));
            case "interval_compound" -> Type.intervalCompound(body.integer("precision"));
            case "timestamp", "timestamp_tz", "time" -> pass.old.timeType(kind, body);
            case "precision_time" -> Type.time(body.integer("precision"));
            case "precision_timestamp" -> Type.timestamp(body.integer("precision"));
            case "precision_timestamp_tz" -> Type.timestampTz(body.integer("precision"));
            case "fixed_char" -> Type.fixedChar(body.integer("length"));
            case "varchar" -> Type.varchar(body.integer("length"));
            case "fixed_binary" -> Type.fixedBinary(body.integer("length"));
            case "decimal" -> Type.decimal(body.integer("precision"), body.integer("scale"));
            case "struct" ->
                Type.struct(body.list("types").stream().map(this::read).toList());
            case "list" -> Type.list(read(body.child("type")));
            case "map" -> Type.map(read(body.child("key")), read(body.child("value")));
            case "alias" -> aliased(body.integer("type_alias_reference"));
            case "user_defined" -> throw userDefined(body.integer("type_reference"));
            case "unbound" ->
                throw FerryException.unsupported(
                        "the plan is only partially bound: a type is 'unbound'; bind it before it is run");
            default -> throw FerryException.unsupported("a value cannot have the type '" + kind + "'");
        };
    }

    private Type aliased(int anchor) {
        Node alias = aliases.get(anchor);
        if (alias == null) {
            throw FerryException.invalid("type alias " + anchor + " is not declared");
        }
        try {
            return read(alias.child("type"));
        } catch (FerryException fault) {
            alias.abandon();
            throw fault;
        }
    }

    FerryException userDefined(int anchor) {
        return FerryException.unsupported(
                "the user-defined type " + pass.extensions.typeName(anchor) + " is not one that Ferry knows");
    }

    /** A column whose type cannot be read is reported and left unbound, so that the rest can still be checked. */
    Schema schema(Node named) {
        Node struct = named.optional("struct");
        List<Type> types = new ArrayList<>();
        if (struct != null) {
            struct.ignore("nullability", "type_variation_reference");
            pass.budget.checkWidth(struct.list("types").size());
            for (Node type : struct.list("types")) {
                try {
                    types.add(read(type));
                } catch (FerryException fault) {
                    pass.report(fault, type);
                    types.add(Type.UNBOUND);
                }
            }
        }
        try {
            return pass.budget.declared(Schema.ofDepthFirst(named.strings("names"), types));
        } catch (FerryException fault) {
            throw fault.at(named.place().toString());
        }
    }
}
