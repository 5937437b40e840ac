package dev.ferry.tests.fuzz;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.ferry.plans.catalog.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What a mutation puts into a plan: parts of other plans, extreme values, and messages made from nothing. */
final class Parts {
    private static final int MAX_DEPTH = 5;
    private static final List<Long> NUMBERS = Stream.of(4, 5, 7, 8, 15, 16, 31, 32, 53, 62, 63)
            .flatMap(bits -> Stream.of((1L << bits) - 1, 1L << bits, -(1L << bits)))
            .toList();
    private static final List<Double> FLOATS =
            List.of(0.0, -0.0, 0.5, Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, Double.MIN_VALUE);
    private static final List<String> PRODUCERS = List.of("", "DuckDB", "datafusion", "isthmus", "ibis", "gluten");
    private static final List<String> TEXTS = List.of(
            "",
            "'",
            "\"",
            "\\",
            "\0",
            "$0",
            "%_\\",
            "(",
            "[a-",
            "(?<",
            "\\p{",
            "a{9999999999}",
            "\uD83D\uDE00",
            "%Y-%",
            "year",
            "gi",
            "+99:99",
            "2020-02-30",
            "1e999999999",
            "P1Y");
    private static final List<String> FUNCTIONS = Stream.concat(
                    Catalog.all().stream()
                            .map(signature -> signature.id().name())
                            .distinct(),
                    Stream.of("""
                        || stddev var_pop approx_median date_part dayofweek log substr regex_imatch regexp_like \
                        ~~ like_escape ilike add:opt_i32_i32 divide:opt_opt_dec_dec :""".split(" ", -1)))
            .toList();

    private final Map<Object, List<Object>> seen = new HashMap<>();
    private final Set<Object> known = new HashSet<>();

    void collect(Message message) {
        keep(message.getDescriptorForType(), message, message.toByteString());
        for (FieldDescriptor field : message.getAllFields().keySet()) {
            for (Object value : values(message, field)) {
                if (value instanceof Message child) {
                    collect(child);
                } else {
                    keep(field, value, value);
                }
            }
        }
    }

    private void keep(Object place, Object value, Object content) {
        if (known.add(List.of(place, content))) {
            seen.computeIfAbsent(place, key -> new ArrayList<>()).add(value);
        }
    }

    Message message(Descriptor type, SplittableRandom random, int depth) {
        if (seen.containsKey(type) && (depth >= MAX_DEPTH || random.nextInt(5) > 0)) {
            return (Message) pick(seen.get(type), random);
        }
        Message made = DynamicMessage.getDefaultInstance(type);
        for (FieldDescriptor field : depth < 2 * MAX_DEPTH ? type.getFields() : List.<FieldDescriptor>of()) {
            int rivals = field.getRealContainingOneof() == null
                    ? 1
                    : field.getRealContainingOneof().getFieldCount();
            boolean rare = field.getName().matches("advanced_extensions?|common|type_variation_reference");
            if (random.nextInt(rare ? 20 : rivals + 1) < (rare ? 1 : 2)) {
                List<Object> values = new ArrayList<>();
                for (int count = field.isRepeated() ? random.nextInt(3) : 1; count > 0; count--) {
                    values.add(value(field, random, depth + 1));
                }
                made = with(made, field, values);
            }
        }
        return made;
    }

    Object value(FieldDescriptor field, SplittableRandom random, int depth) {
        if (seen.containsKey(field) && random.nextBoolean()) {
            return pick(seen.get(field), random);
        }
        long number =
                random.nextInt(3) == 0 ? pick(NUMBERS, random) : random.nextLong(-1, random.nextBoolean() ? 3 : 40);
        return switch (field.getJavaType()) {
            case MESSAGE -> message(field.getMessageType(), random, depth);
            case INT -> Integer.valueOf((int) number);
            case LONG -> Long.valueOf(number);
            case FLOAT -> Float.valueOf(pick(FLOATS, random).floatValue());
            case DOUBLE -> pick(FLOATS, random);
            case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
            case ENUM ->
                field.getEnumType()
                        .findValueByNumberCreatingIfUnknown(
                                random.nextInt(field.getEnumType().getValues().size() + 1));
            case STRING -> pick(field.getFullName().endsWith("ExtensionFunction.name") ? FUNCTIONS : TEXTS, random);
            case BYTE_STRING -> {
                byte[] bytes = new byte[random.nextBoolean() ? 16 : random.nextInt(4)];
                random.nextBytes(bytes);
                yield ByteString.copyFrom(bytes);
            }
        };
    }

    /** Many repairs fire only for one producer. */
    Message withOtherVersion(Message plan, SplittableRandom random) {
        FieldDescriptor field = plan.getDescriptorForType().findFieldByName("version");
        Descriptor type = field.getMessageType();
        return plan.toBuilder()
                .setField(
                        field,
                        DynamicMessage.newBuilder(type)
                                .setField(type.findFieldByName("minor_number"), random.nextInt(110))
                                .setField(type.findFieldByName("producer"), pick(PRODUCERS, random))
                                .build())
                .build();
    }

    static boolean isAny(Message message) {
        return message.getDescriptorForType().getFullName().equals("google.protobuf.Any");
    }

    /** A field's values, in a list that may be changed: any number if it repeats, or else one or none. */
    static List<Object> values(Message message, FieldDescriptor field) {
        return new ArrayList<>(
                field.isRepeated()
                        ? (List<?>) message.getField(field)
                        : message.hasField(field) ? List.of(message.getField(field)) : List.of());
    }

    static Message with(Message message, FieldDescriptor field, List<Object> values) {
        Message.Builder builder = message.toBuilder().clearField(field);
        return (values.isEmpty() ? builder : builder.setField(field, field.isRepeated() ? values : values.get(0)))
                .buildPartial();
    }

    static <T> T pick(List<T> items, SplittableRandom random) {
        return items.get(random.nextInt(items.size()));
    }
}
