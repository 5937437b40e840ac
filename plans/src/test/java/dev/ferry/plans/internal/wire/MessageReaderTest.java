package dev.ferry.plans.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Protobuf's own parser says what the bytes hold. */
class MessageReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                // A root given twice is merged: its input, and its names.
                "1a0b" + "12040a021200" + "1203120161",
                // The later member of a oneof wins, and the earlier is forgotten when it comes again.
                "1a0c" + "1203120161" + "0a00" + "1203120162",
                // An emit's list, both packed and not.
                "1a0e0a0c120a0a0812060a0201020803",
                // A version's minor number is set, and then set back to 0.
                "1a00" + "320410051000",
                // A known field with the wrong encoding, and an unknown group.
                "1a00" + "3001" + "a306a406"
            })
    void unusualEncodingsMeanWhatTheyMeanToProtobuf(String hex) throws IOException {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertSame(PlanCodec.open(bytes).get(), DynamicMessage.parseFrom(WireSchema.plan(), bytes));
    }

    @Test
    void damagedPlansAreReadOrRefusedAsProtobufDoes() throws IOException {
        byte[] plan = Files.readAllBytes(Path.of("examples/tpch/q14.proto"));
        Random random = new Random(1);
        int read = 0;
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = plan.clone();
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
            Message expected;
            try {
                expected = DynamicMessage.parseFrom(WireSchema.plan(), bytes);
            } catch (InvalidProtocolBufferException e) {
                assertThatThrownBy(() -> PlanCodec.open(bytes)).isInstanceOf(FerryException.class);
                continue;
            }
            if (expected.getRepeatedFieldCount(Fields.get(WireSchema.plan(), "relations")) > 0) {
                assertSame(PlanCodec.open(bytes).get(), expected);
                read++;
            }
        }
        assertThat(read).isBetween(200, 1800);
    }

    private static void assertSame(MessageReader node, Message expected) {
        assertThat(node.isEmpty()).isEqualTo(expected.getSerializedSize() == 0);
        for (FieldDescriptor field : expected.getDescriptorForType().getFields()) {
            boolean set = field.isRepeated() ? expected.getRepeatedFieldCount(field) > 0 : expected.hasField(field);
            assertThat(node.has(field.getName())).isEqualTo(set);
            Object value = expected.getField(field);
            if (value instanceof EnumValueDescriptor constant) {
                assertThat(node.get(field.getName())).isEqualTo(constant.getNumber());
                if (constant.getIndex() >= 0) {
                    assertThat(node.enumName(field.getName(), "")).isEqualTo(constant.getName());
                }
            } else if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
                assertThat(node.get(field.getName())).isEqualTo(value);
            } else if (set) {
                List<?> messages = value instanceof List<?> items ? items : List.of(value);
                List<MessageReader> nodes = node.list(field.getName());
                assertThat(nodes).hasSameSizeAs(messages);
                for (int i = 0; i < nodes.size(); i++) {
                    assertSame(nodes.get(i), (Message) messages.get(i));
                }
            }
        }
    }
}
