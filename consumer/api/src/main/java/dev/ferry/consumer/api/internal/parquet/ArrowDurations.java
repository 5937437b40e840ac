package dev.ferry.consumer.api.internal.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/** Parquet has no durations. Arrow's writers store plain integers, and note their unit in a schema of their own. */
final class ArrowDurations {
    private final Map<Integer, Integer> digits = new HashMap<>();
    private int leaves;

    private ArrowDurations() {}

    /** The digits of a second of each duration, by its position among the leaves. */
    static Map<Integer, Integer> byLeaf(String base64) {
        ByteBuffer bytes =
                ByteBuffer.wrap(Base64.getMimeDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
        // A length comes first, since 2019 after a mark of all ones.
        if (bytes.getInt() == -1) {
            bytes.getInt();
        }
        Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
        ArrowDurations found = new ArrowDurations();
        for (int i = 0; i < schema.fieldsLength(); i++) {
            found.add(schema.fields(i));
        }
        return found.digits;
    }

    private void add(Field field) {
        if (field.typeType() == Type.Duration) {
            digits.put(leaves, 3 * ((Duration) field.type(new Duration())).unit());
        }
        leaves += field.childrenLength() == 0 ? 1 : 0;
        for (int i = 0; i < field.childrenLength(); i++) {
            add(field.children(i));
        }
    }
}
