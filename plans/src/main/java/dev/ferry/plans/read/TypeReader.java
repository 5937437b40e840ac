package dev.ferry.plans.read;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.repair.ArrowValues;
import dev.ferry.plans.internal.repair.ForeignType;
import dev.ferry.plans.internal.repair.ForeignValues;
import dev.ferry.plans.internal.repair.Origin;
import dev.ferry.plans.internal.repair.TypeVariations;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads types and schemas. */
final class TypeReader {

    /**
     * A type as the plan spells it.
     *
     * @param type the standard type that holds its values, with a stand-in for any part that Ferry lacks
     * @param foreign what it is, if it is not that standard type
     * @param nestsForeign whether a part of it is a foreign type that has fewer values than its carrier
     * @param lack why Ferry has no such type
     */
    record Spelled(
            Type type,
            @Nullable ForeignType foreign,
            boolean nestsForeign,
            @Nullable FerryException lack) {
        Spelled(Type type) {
            this(type, null, false, null);
        }

        Spelled usable() {
            if (lack != null) {
                throw lack;
            }
            return this;
        }

        Spelled as(Type other) {
            return new Spelled(other, foreign, nestsForeign, lack);
        }
    }

    final LackingColumns lacking = new LackingColumns();

    private final PlanPass pass;
    private final Map<Integer, MessageReader> aliases = new HashMap<>();
    private int depth;
    private @Nullable ForeignValues foreign;

    TypeReader(PlanPass pass) {
        this.pass = pass;
    }

    void declareAliases(MessageReader plan) {
        for (MessageReader alias : plan.list("type_aliases")) {
            alias.ignore("type");
            if (aliases.put(alias.integer("type_alias_anchor"), alias) != null) {
                throw FerryException.invalid("the type alias is declared twice")
                        .at(alias.place().toString());
            }
        }
    }

    ForeignValues foreign() {
        foreign = foreign != null ? foreign : new ForeignValues(pass.repairs);
        return foreign;
    }

    Type read(MessageReader type) {
        return spelled(type).usable().type();
    }

    /** Reads the message that a type has in its field {@code kind}. */
    Type read(String kind, MessageReader body) {
        return spelled(kind, body).usable().type();
    }

    Spelled spelled(MessageReader type) {
        String kind = type.choice("kind");
        if (kind.isEmpty()) {
            throw type.badChoice("kind", "type");
        }
        return kind.equals("user_defined_type_reference")
                ? userDefined(type.integer(kind), type)
                : spelled(kind, type.child(kind));
    }

    private Spelled spelled(String kind, MessageReader body) {
        pass.budget.charge(1);
        try {
            if (++depth > Budget.MAX_TYPE_DEPTH) {
                throw pass.faults.stop(FerryException.unsupported("the type is nested deeper than the limit of "
                                + Budget.MAX_TYPE_DEPTH + ", or is an alias of itself")
                        .at(body.place().toString()));
            }
            Spelled spelled =
                    switch (kind) {
                        case "struct" -> nested(Kind.STRUCT, body.list("types"), kind, body);
                        case "list" -> nested(Kind.LIST, List.of(body.child("type")), kind, body);
                        case "map" -> nested(Kind.MAP, List.of(body.child("key"), body.child("value")), kind, body);
                        case "alias" -> aliased(body.integer("type_alias_reference"));
                        case "user_defined" -> varied(userDefined(body.integer("type_reference"), body), kind, body);
                        case "decimal" -> varied(decimal(body), kind, body);
                        default -> varied(new Spelled(plain(kind, body)), kind, body);
                    };
            boolean required = body.enumName("nullability", "NULLABILITY_").equals("REQUIRED");
            return spelled.as(spelled.type().withNullable(!required));
        } catch (FerryException fault) {
            throw fault.at(body.place().toString());
        } finally {
            depth--;
        }
    }

    private Spelled nested(Kind of, List<MessageReader> nodes, String kind, MessageReader body) {
        List<Type> types = new ArrayList<>(nodes.size());
        Spelled last = null;
        boolean nestsForeign = false;
        FerryException lack = null;
        for (MessageReader node : nodes) {
            last = spelled(node);
            types.add(last.type());
            ForeignType part = last.foreign();
            nestsForeign |= last.nestsForeign() || (part != null && (part.isUnsigned() || part.isOnlyRead()));
            lack = lack != null ? lack : last.lack();
        }
        Type type = Type.of(of, types);
        Spelled whole = varied(new Spelled(type, null, nestsForeign, lack), kind, body);
        boolean dictionary = of == Kind.MAP && body.has("type_variation_reference") && whole.lack() == null;
        return dictionary && last != null ? last : whole;
    }

    private Spelled varied(Spelled spelled, String kind, MessageReader body) {
        if (!body.defines("type_variation_reference")) {
            return spelled;
        }
        Type plain = spelled.type();
        if (spelled.lack() != null) {
            body.ignore("type_variation_reference");
            return spelled;
        }
        try {
            Type type = TypeVariations.apply(plain, kind.equals("timestamp"), body, pass.extensions, pass.repairs);
            ForeignType varied = TypeVariations.foreign(plain, body.integer("type_variation_reference"));
            return varied == null ? spelled.as(type) : new Spelled(type, varied, false, null);
        } catch (FerryException fault) {
            if (fault.kind() != ErrorKind.UNSUPPORTED) {
                throw fault;
            }
            // The stand-in must take as many of the schema's names as the plan gives it.
            boolean dictionary = plain.is(Kind.MAP) && pass.repairs.origin().isDataFusion();
            return lacking(dictionary ? Type.STRING : plain, fault, body);
        }
    }

    /** Arrow's decimals go past the spec's. */
    private Spelled decimal(MessageReader body) {
        int precision = body.integer("precision");
        int scale = body.integer("scale");
        Origin origin = pass.repairs.origin();
        if ((precision > Type.MAX_DECIMAL_PRECISION || scale < 0)
                && (origin.isDataFusion() || ArrowValues.isArrow(origin))) {
            return lacking(
                    Type.STRING,
                    FerryException.unsupported("Ferry has no decimal<" + precision + "," + scale
                            + ">: its decimals have at most 38 digits, and no negative scale"),
                    body);
        }
        return new Spelled(Type.decimal(precision, scale));
    }

    /**
     * A cast to this type.
     *
     * @param standard the producer's cast between standard types
     */
    Expr cast(Expr input, MessageReader type, boolean orNull, BiFunction<Expr, Type, Expr> standard) {
        Spelled target = spelled(type).usable();
        if (target.nestsForeign()) {
            throw FerryException.unsupported(
                    "Ferry does not cast to unsigned integers, half floats or date_millis inside a "
                            + target.type().kind().specName());
        }
        return foreign().cast(lacking.usable(input), target.type(), target.foreign(), orNull, standard);
    }

    /** The type of a user-defined literal. */
    Spelled ofLiteral(MessageReader literal) {
        if (literal.defines("type_alias_reference") && literal.has("type_alias_reference")) {
            Spelled type = aliased(literal.integer("type_alias_reference")).usable();
            if (type.foreign() == null) {
                throw FerryException.invalid("the alias of a user-defined literal names "
                        + type.type().label());
            }
            return type;
        }
        return userDefined(literal.integer("type_reference"), literal);
    }

    private Spelled userDefined(int anchor, MessageReader node) {
        ForeignType known = pass.extensions.type(anchor);
        return known != null
                ? new Spelled(known.carrier(), known, false, null)
                : lacking(
                        Type.STRING,
                        FerryException.unsupported("the user-defined type " + pass.extensions.typeName(anchor)
                                + " is not one that Ferry knows"),
                        node);
    }

    private static Spelled lacking(Type standIn, FerryException why, MessageReader node) {
        node.abandon();
        return new Spelled(standIn, null, false, why.at(node.place().toString()));
    }

    private Type plain(String kind, MessageReader body) {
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
            case "unbound" ->
                throw FerryException.unsupported(
                        "the plan is only partially bound: a type is 'unbound'; bind it before it is run");
            default -> throw FerryException.unsupported("a value cannot have the type '" + kind + "'");
        };
    }

    private Spelled aliased(int anchor) {
        MessageReader alias = aliases.get(anchor);
        if (alias == null) {
            throw FerryException.invalid("type alias " + anchor + " is not declared");
        }
        try {
            return spelled(alias.child("type"));
        } catch (FerryException fault) {
            alias.abandon();
            throw fault;
        }
    }

    /** A column whose type cannot be read is reported and left unbound, so that the rest can still be checked. */
    Schema schema(MessageReader named) {
        return schema(named, this::read);
    }

    /** The rows of a table with these columns. One of a type that Ferry lacks is refused only where it is used. */
    Rel table(MessageReader named, Function<Schema, Rel> source) {
        Map<MessageReader, Spelled> special = new HashMap<>();
        Schema schema = schema(named, node -> {
            Spelled column = spelled(node);
            if (column.foreign() != null || column.lack() != null) {
                special.put(node, column);
            }
            return column.type();
        });
        Rel table = source.apply(schema);
        if (special.isEmpty()) {
            return table;
        }
        List<Expr> columns = new ArrayList<>();
        for (MessageReader node : named.child("struct").list("types")) {
            Expr.Column column = Expr.Column.of(schema, columns.size());
            Spelled type = special.getOrDefault(node, new Spelled(column.type()));
            FerryException lack = type.lack();
            columns.add(
                    lack != null
                            ? lacking.standIn(schema.field(column.index()), lack)
                            : foreign().stored(column, type.foreign()));
        }
        return new Rel.Project(table, columns, schema.names());
    }

    private Schema schema(MessageReader named, Function<MessageReader, Type> column) {
        MessageReader struct = named.optional("struct");
        List<Type> types = new ArrayList<>();
        if (struct != null) {
            struct.ignore("nullability", "type_variation_reference");
            pass.budget.checkWidth(struct.list("types").size());
            for (MessageReader type : struct.list("types")) {
                try {
                    types.add(column.apply(type));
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
