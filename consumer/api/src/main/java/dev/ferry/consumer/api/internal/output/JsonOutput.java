package dev.ferry.consumer.api.internal.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON objects, one on a line. */
public final class JsonOutput {
    private static final int LAST_PRINTABLE_ASCII = '~';
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .rootValueSeparator("")
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    private JsonOutput() {}

    public static void write(Schema schema, Cursor rows, boolean asArray, boolean asciiOnly, Writer out)
            throws IOException {
        Type rowType = Type.struct(schema);
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.setHighestNonEscapedChar(asciiOnly ? LAST_PRINTABLE_ASCII : 0);
            boolean first = true;
            for (Object[] row = rows.next(); row != null; row = rows.next()) {
                json.writeRaw(!asArray ? "" : first ? "[\n" : ",\n");
                value(json, Arrays.asList(row), rowType);
                json.writeRaw(asArray ? "" : "\n");
                first = false;
            }
            json.writeRaw(!asArray ? "" : first ? "[]\n" : "\n]\n");
        }
    }

    static String text(Object value, Type type) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            value(json, value, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void value(JsonGenerator json, @Nullable Object value, Type type) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number
                && (!type.kind().isFloat() || Double.isFinite(number.doubleValue()))) {
            json.writeNumber(ValueText.of(value, type));
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(TextOutput.cell(entry.getKey(), type.child(0)));
                value(json, entry.getValue(), type.child(1));
            }
            json.writeEndObject();
        } else if (value instanceof List<?> fields && type.is(Kind.STRUCT)) {
            json.writeStartObject();
            for (int i = 0; i < fields.size(); i++) {
                json.writeFieldName(type.fieldName(i));
                value(json, fields.get(i), type.child(i));
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                value(json, item, type.child(0));
            }
            json.writeEndArray();
        } else {
            json.writeString(ValueText.of(value, type));
        }
    }
}
