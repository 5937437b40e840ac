package dev.ferry.consumer.api.internal.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON as values of one type. A value is read from its text, so a number keeps every digit. */
final class JsonValues {
    private final Type type;
    private final List<JsonValues> parts;
    private final JsonKeys fields;

    JsonValues(Type type) {
        this.type = type;
        parts = type.children().stream().map(JsonValues::new).toList();
        fields = new JsonKeys(
                IntStream.range(0, parts.size()).mapToObj(type::fieldName).toList(), field -> true);
    }

    /** Reads the value at the current token. Throws {@code IllegalArgumentException} if the type cannot hold it. */
    @Nullable
    Object read(JsonParser json) throws IOException {
        if (json.hasToken(JsonToken.VALUE_NULL)) {
            return null;
        }
        if (!type.kind().isNested()) {
            String text = text(json);
            try {
                return Conversions.parse(text, type);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(text, e);
            }
        }
        if (json.hasToken(JsonToken.VALUE_STRING) && json.getText().isBlank()) {
            return null;
        }
        if (!json.hasToken(type.is(Kind.LIST) ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
            throw new IllegalArgumentException(text(json));
        }
        if (type.is(Kind.MAP)) {
            return map(json);
        }
        List<@Nullable Object> values = new ArrayList<>();
        if (type.is(Kind.LIST)) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                values.add(parts.get(0).read(json));
            }
        } else {
            values.addAll(Collections.nCopies(parts.size(), null));
            for (int field = fields.next(json); field >= 0; field = fields.next(json)) {
                values.set(field, parts.get(field).read(json));
            }
        }
        return values;
    }

    private Object map(JsonParser json) throws IOException {
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            JsonValues keys = parts.get(0);
            Object key = keys.type.kind().isNested() ? keys.parse(name) : keys.read(json);
            if (key == null || entries.containsKey(key)) {
                throw new IllegalArgumentException(name);
            }
            json.nextToken();
            entries.put(key, parts.get(1).read(json));
        }
        return entries;
    }

    /** The value that a field of delimited text spells as JSON. */
    @Nullable
    Object parse(String text) {
        try (JsonParser json = JsonRecords.JSON.createParser(text)) {
            Object value = json.nextToken() == null ? null : read(json);
            if (json.nextToken() != null) {
                throw new IllegalArgumentException(text);
            }
            return value;
        } catch (IOException e) {
            throw new IllegalArgumentException(text, e);
        }
    }

    /** A string's text, or any other value's JSON. */
    static String text(JsonParser json) throws IOException {
        if (!json.currentToken().isStructStart()) {
            return json.getText();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JsonRecords.JSON.createGenerator(text)) {
            copy.copyCurrentEvent(json);
            while (!copy.getOutputContext().inRoot()) {
                if (json.nextToken().isNumeric()) {
                    copy.writeNumber(json.getText());
                } else {
                    copy.copyCurrentEvent(json);
                }
            }
        }
        return text.toString();
    }
}
