package dev.ferry.plans.internal.wire;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** A message type's fields by name, in protobuf's spelling and in JSON's. */
final class Fields {
    private static final Map<Descriptor, Map<String, FieldDescriptor>> BY_TYPE = new ConcurrentHashMap<>();

    private Fields() {}

    static Map<String, FieldDescriptor> of(Descriptor type) {
        Map<String, FieldDescriptor> fields = BY_TYPE.get(type);
        if (fields == null) {
            fields = new HashMap<>();
            for (FieldDescriptor field : type.getFields()) {
                fields.put(field.getName(), field);
                fields.put(field.getJsonName(), field);
            }
            BY_TYPE.put(type, fields);
        }
        return fields;
    }

    static FieldDescriptor get(Descriptor type, String name) {
        return Objects.requireNonNull(of(type).get(name), name);
    }
}
