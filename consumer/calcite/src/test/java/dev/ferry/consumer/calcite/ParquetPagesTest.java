package dev.ferry.consumer.calcite;

import static dev.ferry.consumer.calcite.Fixtures.calcite;
import static dev.ferry.consumer.calcite.Fixtures.call;
import static dev.ferry.consumer.calcite.Fixtures.col;
import static dev.ferry.consumer.calcite.Fixtures.read;
import static dev.ferry.consumer.calcite.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.pages.Codecs;
import dev.ferry.plans.model.Rel;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of many pages that do not line up, from Parquet's own writer, read whole and under a filter that skips most. */
class ParquetPagesTest {
    private static final MessageType STORED = MessageTypeParser.parseMessageType("""
            message t {
              required int64 id;
              optional int32 small;
              optional binary text (STRING);
              optional fixed_len_byte_array(5) money (DECIMAL(11, 2));
              optional float ratio;
              optional int32 unsigned (INTEGER(32, false));
            }""");
    private static final Rel TABLE =
            read("t", "id i64; small i32; text string; money decimal<11,2>; ratio fp32; unsigned i64");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"PARQUET_1_0, true, 900", "PARQUET_1_0, false, 90000", "PARQUET_2_0, true, 700"})
    void givesWhatWasWritten(WriterVersion version, boolean dictionaries, int pageBytes) throws IOException {
        Random random = new Random(pageBytes);
        List<List<Object>> rows = new ArrayList<>();
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(folder.resolve("t.parquet")))
                .withConf(new PlainParquetConfiguration())
                .withType(STORED)
                .withCodecFactory(new Codecs())
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionaries)
                .withDictionaryPageSize(4096)
                .withPageSize(pageBytes)
                .build()) {
            for (long id = 0; id < 12_000; id++) {
                Group group = new SimpleGroup(STORED).append("id", id);
                boolean blank = (id > 3000 && id < 5000) || (id > 8000 && random.nextInt(4) == 0);
                rows.add(blank ? Arrays.asList(id, null, null, null, null, null) : fill(group, id, random));
                writer.write(group);
            }
        }
        try (Session session = calcite().data(folder).open()) {
            assertThat(values(session, TABLE)).isEqualTo(rows);
            assertThat(values(session, new Rel.Filter(TABLE, call("lt", call("modulus", col(0), 5500L), 9L))))
                    .isEqualTo(rows.stream()
                            .filter(row -> (Long) row.get(0) % 5500 < 9)
                            .toList());
        }
    }

    /** The later texts are too many for the dictionary. */
    private static List<Object> fill(Group group, long id, Random random) {
        int small = random.nextInt(300) - 150;
        String text = "é" + random.nextInt(id < 6000 ? 9 : 1_000_000);
        long cents = random.nextInt(40) * -1_000_000_007L + 9;
        float ratio = random.nextFloat() - 0.5f;
        int unsigned = -1 - random.nextInt(3);
        group.append("small", small)
                .append("text", text)
                .append(
                        "money",
                        Binary.fromConstantByteArray(
                                ByteBuffer.allocate(Long.BYTES).putLong(cents).array(), 3, 5))
                .append("ratio", ratio)
                .append("unsigned", unsigned);
        return List.of(id, small, text, BigDecimal.valueOf(cents, 2), ratio, Integer.toUnsignedLong(unsigned));
    }
}
