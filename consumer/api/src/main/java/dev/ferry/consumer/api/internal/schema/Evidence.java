package dev.ferry.consumer.api.internal.schema;

import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that a table's files have shown at one place in its rows: values in text, stored types, and what is nested. */
public final class Evidence {
    /** An object with more keys is a map in all but name, and is kept as JSON text. */
    private static final int MAX_FIELDS = 1000;

    private static final BigDecimal FLOAT_WHOLES = BigDecimal.valueOf(1L << 53);
    private static final int FLOAT_DIGITS = 15;

    private final Sightings values = new Sightings();
    private final Set<Type> stored = new HashSet<>(0);
    private boolean storedPastFloats;
    private @Nullable Members fields;
    private @Nullable Evidence item;
    private @Nullable Evidence key;
    private @Nullable Evidence entry;

    public Sightings values() {
        return values;
    }

    /** Notes an object here. Null once there are too many keys to follow. */
    public @Nullable Members object() {
        fields = Objects.requireNonNullElseGet(fields, Members::new);
        return fields.size() > MAX_FIELDS && stored.isEmpty() ? null : fields;
    }

    /** Notes an array here, and gives the place of its items. */
    public Evidence array() {
        item = Objects.requireNonNullElseGet(item, Evidence::new);
        return item;
    }

    /** Notes values of a type that a file states, with the least and the greatest if they are known. */
    public void addStored(Type type, List<BigDecimal> range) {
        switch (type.kind()) {
            case UNBOUND -> {}
            case LIST -> array().addStored(type.child(0), List.of());
            case MAP -> {
                key = Objects.requireNonNullElseGet(key, Evidence::new);
                entry = Objects.requireNonNullElseGet(entry, Evidence::new);
                key.addStored(type.child(0), List.of());
                entry.addStored(type.child(1), List.of());
            }
            case STRUCT -> {
                stored.add(Type.UNBOUND);
                Members members = Objects.requireNonNull(object());
                for (int i = 0; i < type.children().size(); i++) {
                    members.next(type.fieldName(i)).addStored(type.child(i), List.of());
                }
                members.endRecord();
            }
            default -> {
                stored.add(type.withNullable(true));
                storedPastFloats |= type.is(Kind.DECIMAL)
                        ? type.precision() > FLOAT_DIGITS
                        : type.is(Kind.I64)
                                && (range.isEmpty()
                                        || range.stream()
                                                .anyMatch(end -> end.abs().compareTo(FLOAT_WHOLES) > 0));
            }
        }
    }

    /** Takes in what the other has seen, and leaves it as it is. */
    public void add(Evidence other) {
        values.add(other.values);
        stored.addAll(other.stored);
        storedPastFloats |= other.storedPastFloats;
        if (other.fields != null) {
            fields = Objects.requireNonNullElseGet(fields, Members::new);
            fields.add(other.fields);
        }
        item = sum(item, other.item);
        key = sum(key, other.key);
        entry = sum(entry, other.entry);
    }

    private static @Nullable Evidence sum(@Nullable Evidence own, @Nullable Evidence other) {
        if (other == null) {
            return own;
        }
        Evidence sum = Objects.requireNonNullElseGet(own, Evidence::new);
        sum.add(other);
        return sum;
    }

    /** The narrowest type that holds all of it without loss. The label names the column, in the error if none does. */
    public Type type(String label, Meaning meaning) {
        List<Type> types = new ArrayList<>(stored);
        types.remove(Type.UNBOUND);
        boolean storesDecimals = types.stream().anyMatch(type -> type.is(Kind.DECIMAL));
        meaning.type(values)
                .map(type -> type.is(Kind.FP64) && storesDecimals
                        ? Meaning.decimal(values).orElse(type)
                        : type)
                .ifPresent(types::add);
        if (fields != null) {
            types.add(fields.size() == 0 || object() == null ? Type.STRING : struct(fields, label, meaning));
        }
        if (item != null) {
            types.add(Type.list(item.type(label, meaning)));
        }
        if (key != null && entry != null) {
            types.add(Type.map(key.type(label, meaning), entry.type(label, meaning)));
        }
        return types.size() == 1 ? types.get(0) : widest(types, label);
    }

    private static Type struct(Members fields, String label, Meaning meaning) {
        return Type.struct(new Schema(fields.columns().stream()
                .map(field -> new Field(field.name(), field.evidence().type(label, meaning)))
                .toList()));
    }

    private Type widest(List<Type> types, String label) {
        Optional<Type> common = CommonType.of(types).filter(type -> !type.kind().isNested() && holds(type, types));
        if (common.isPresent()) {
            return common.get();
        }
        boolean nested = types.stream().anyMatch(type -> type.kind().isNested());
        if (nested ? isStored() : stored.stream().anyMatch(type -> !Conversions.possible(type, Type.STRING))) {
            throw FerryException.queryFailed(label + " is "
                    + types.stream()
                            .map(Type::label)
                            .sorted()
                            .distinct()
                            .collect(Collectors.joining(" in one file and "))
                    + " in another, and no type holds both");
        }
        return Type.STRING;
    }

    /** Text holds any value of JSON, but no list or struct that a file stores as such. */
    private boolean isStored() {
        return stored.contains(Type.UNBOUND)
                || key != null
                || (item != null && (!item.stored.isEmpty() || item.isStored()));
    }

    private boolean holds(Type common, List<Type> types) {
        if (common.kind().isFloat()) {
            return !storedPastFloats && !values.has(Sightings.Sign.PAST_FP64);
        }
        return !common.is(Kind.DECIMAL)
                || types.stream()
                        .map(CommonType::asDecimal)
                        .allMatch(type -> type.precision() - type.scale() <= common.precision() - common.scale());
    }
}
