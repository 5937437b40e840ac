package dev.ferry.plans.read;

import com.google.protobuf.ByteString;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.internal.repair.ForeignType;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.repair.TypeVariations;
import dev.ferry.plans.internal.repair.Unsigned;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads literals. */
final class LiteralReader {
    private final PlanPass pass;
    private final TimeLiterals times;

    LiteralReader(PlanPass pass) {
        this.pass = pass;
        this.times = new TimeLiterals(pass);
    }

    /** The expected type is a hint for the old literals that do not carry all of theirs. */
    Expr.Literal read(MessageReader literal, @Nullable Type expected) {
        pass.budget.charge(1);
        try {
            String kind = literal.choice("literal_type");
            boolean nullable = literal.bool("nullable");
            if (kind.equals("null") || kind.startsWith("empty_")) {
                literal.ignore("type_variation_reference");
                return typedByPlan(kind, literal.child(kind));
            }
            ForeignType foreign = foreignType(kind, literal);
            Expr.Literal value = foreign == null
                    ? varied(kind, literal, plain(kind, literal, expected))
                    : foreign(kind, literal, foreign);
            pass.budget.chargeText(
                    value.value() instanceof String text
                            ? text.length()
                            : value.value() instanceof ByteString bytes ? bytes.size() : 0);
            return pass.types
                    .foreign()
                    .typed(new Expr.Literal(value.value(), value.type().withNullable(nullable)), foreign);
        } catch (DateTimeException | ArithmeticException e) {
            throw FerryException.invalid("the literal is out of range for its type")
                    .at(literal.place().toString());
        } catch (FerryException fault) {
            throw fault.at(literal.place().toString());
        }
    }

    private Expr.Literal typedByPlan(String kind, MessageReader type) {
        return switch (kind) {
            case "empty_list" -> new Expr.Literal(List.of(), pass.types.read("list", type));
            case "empty_map" -> new Expr.Literal(Map.of(), pass.types.read("map", type));
            default -> {
                if (!type.isEmpty()) {
                    TypeReader.Spelled spelled = pass.types.spelled(type).usable();
                    yield pass.types.foreign().typed(Expr.Literal.nullOf(spelled.type()), spelled.foreign());
                }
                pass.repairs.fire(Repair.UNTYPED_NULL, type);
                yield Expr.Literal.nullOf(Type.I32);
            }
        };
    }

    private Expr.Literal plain(String kind, MessageReader literal, @Nullable Type expected) {
        return switch (kind) {
            case "boolean" -> new Expr.Literal(literal.get(kind), Type.BOOLEAN);
            case "i8" -> integer(Type.I8, literal.integer(kind));
            case "i16" -> integer(Type.I16, literal.integer(kind));
            case "i32" -> integer(Type.I32, literal.integer(kind));
            case "i64" -> integer(Type.I64, literal.longValue(kind));
            case "fp32" -> new Expr.Literal(literal.get(kind), Type.FP32);
            case "fp64" -> new Expr.Literal(literal.get(kind), Type.FP64);
            case "string" -> new Expr.Literal(literal.get(kind), Type.STRING);
            case "binary" -> new Expr.Literal(literal.get(kind), Type.BINARY);
            case "fixed_char" -> fixedChar(literal.string(kind));
            case "var_char" -> varChar(literal.child(kind));
            case "fixed_binary" ->
                new Expr.Literal(
                        literal.get(kind),
                        literal.bytes(kind).isEmpty()
                                ? Type.BINARY
                                : Type.fixedBinary(literal.bytes(kind).size()));
            case "decimal" -> decimal(literal.child(kind));
            case "uuid" -> uuid(literal.bytes(kind));
            case "date" -> new Expr.Literal(LocalDate.ofEpochDay(literal.integer(kind)), Type.DATE);
            case "time", "timestamp", "timestamp_tz" ->
                TimeLiterals.temporal(oldTimeType(kind, literal), literal.longValue(kind));
            case "precision_time" -> TimeLiterals.temporal(Kind.TIME, literal.child(kind));
            case "precision_timestamp" -> TimeLiterals.temporal(Kind.TIMESTAMP, literal.child(kind));
            case "precision_timestamp_tz" -> TimeLiterals.temporal(Kind.TIMESTAMP_TZ, literal.child(kind));
            case "interval_year_to_month" ->
                new Expr.Literal(TimeLiterals.months(literal.child(kind)), Type.INTERVAL_YEAR);
            case "interval_day_to_second" -> times.days(literal.child(kind));
            case "interval_compound" -> times.compound(literal.child(kind));
            case "struct" -> struct(all(literal.child(kind).list("fields")));
            case "list" -> list(literal.child(kind));
            case "map" -> map(literal.child(kind));
            default -> times.bareTimestamp(literal, expected);
        };
    }

    /** Old timestamps take their variation into account as they are read. */
    private Expr.Literal varied(String kind, MessageReader literal, Expr.Literal value) {
        if (!kind.equals("timestamp")) {
            variation(value.type(), false, literal);
        }
        return value;
    }

    private Type variation(Type type, boolean withoutPrecision, MessageReader literal) {
        return TypeVariations.apply(type, withoutPrecision, literal, pass.extensions, pass.repairs);
    }

    private Type oldTimeType(String kind, MessageReader literal) {
        Type type = pass.old.timeType(kind, literal);
        return kind.equals("timestamp") ? variation(type, true, literal) : type;
    }

    private @Nullable ForeignType foreignType(String kind, MessageReader literal) {
        if (kind.equals("user_defined")) {
            return pass.types.ofLiteral(literal.child(kind)).usable().foreign();
        }
        if (!literal.has("type_variation_reference") || !kind.matches("i[0-9]+")) {
            return null;
        }
        Type written = Type.parse(kind);
        variation(written, false, literal);
        return TypeVariations.foreign(written, literal.integer("type_variation_reference"));
    }

    private Expr.Literal foreign(String kind, MessageReader literal, ForeignType type) {
        if (kind.equals("user_defined")) {
            return ForeignLiterals.read(literal.child(kind), type);
        }
        long bits = ((Number) literal.get(kind)).longValue();
        // DataFusion's positions and counts are u64, and more functions take an integer than a decimal.
        return type == ForeignType.U64 && bits >= 0 ? Expr.Literal.of(bits) : new Unsigned(type).literalOfBits(bits);
    }

    private static Expr.Literal integer(Type type, long number) {
        if (Casts.to(new Expr.Literal(number, Type.I64), type) instanceof Expr.Literal fitted) {
            return fitted;
        }
        throw FerryException.invalid("the value " + number + " does not fit the type " + type.label());
    }

    /** No type has the length 0, so the empty text is a string. */
    private static Expr.Literal fixedChar(String text) {
        return new Expr.Literal(
                text, text.isEmpty() ? Type.STRING : Type.fixedChar(text.codePointCount(0, text.length())));
    }

    private static Expr.Literal varChar(MessageReader varChar) {
        int length = varChar.integer("length");
        return new Expr.Literal(varChar.string("value"), length == 0 ? Type.STRING : Type.varchar(length));
    }

    private static Expr.Literal decimal(MessageReader decimal) {
        Type type = Type.decimal(decimal.integer("precision"), decimal.integer("scale"));
        ByteString littleEndian = sixteenBytes(decimal.bytes("value"), "decimal");
        byte[] bigEndian = new byte[littleEndian.size()];
        for (int i = 0; i < bigEndian.length; i++) {
            bigEndian[i] = littleEndian.byteAt(bigEndian.length - 1 - i);
        }
        return new Expr.Literal(new BigDecimal(new BigInteger(bigEndian), type.scale()), type);
    }

    private static Expr.Literal uuid(ByteString bytes) {
        ByteBuffer buffer = sixteenBytes(bytes, "uuid").asReadOnlyByteBuffer();
        return new Expr.Literal(new UUID(buffer.getLong(), buffer.getLong()), Type.UUID);
    }

    private static ByteString sixteenBytes(ByteString bytes, String type) {
        if (bytes.size() != 16) {
            throw FerryException.invalid("a " + type + " literal has 16 bytes, not " + bytes.size());
        }
        return bytes;
    }

    private List<Expr> all(List<MessageReader> literals) {
        return literals.stream().<Expr>map(literal -> read(literal, null)).toList();
    }

    private static Expr.Literal struct(List<Expr> fields) {
        return new Expr.Literal(values(fields), Type.struct(Expr.types(fields)));
    }

    private Expr.Literal list(MessageReader list) {
        List<Expr> items = alike(list.list("values"), "a list literal's values", list);
        return new Expr.Literal(
                values(items), Type.list(CommonType.of(Expr.types(items)).orElseThrow()));
    }

    private Expr.Literal map(MessageReader map) {
        List<MessageReader> pairs = map.list("key_values");
        List<Expr> keys = alike(pairs.stream().map(pair -> pair.child("key")).toList(), "a map literal's keys", map);
        List<Expr> items =
                alike(pairs.stream().map(pair -> pair.child("value")).toList(), "a map literal's values", map);
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            entries.put(value(keys.get(i)), value(items.get(i)));
        }
        if (entries.size() < keys.size()) {
            throw FerryException.unsupported("a map literal repeats a key, which no engine of Ferry's can hold");
        }
        return new Expr.Literal(
                Collections.unmodifiableMap(entries),
                Type.map(
                        CommonType.of(Expr.types(keys)).orElseThrow(),
                        CommonType.of(Expr.types(items)).orElseThrow()));
    }

    private List<Expr> alike(List<MessageReader> literals, String what, MessageReader owner) {
        if (literals.isEmpty()) {
            throw FerryException.invalid(
                    what + " are missing; an empty one is written as empty_list or empty_map, with its type");
        }
        return pass.unify(all(literals), what, owner);
    }

    private static List<@Nullable Object> values(List<Expr> literals) {
        List<@Nullable Object> values = new ArrayList<>();
        literals.forEach(literal -> values.add(value(literal)));
        return Collections.unmodifiableList(values);
    }

    private static @Nullable Object value(Expr literal) {
        if (literal instanceof Expr.Literal constant) {
            return constant.value();
        }
        throw FerryException.invalid("the values in a nested literal must have one type");
    }
}
