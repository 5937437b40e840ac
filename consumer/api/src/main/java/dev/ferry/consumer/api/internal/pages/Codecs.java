package dev.ferry.consumer.api.internal.pages;

import dev.ferry.plans.FerryException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Page compression in pure Java. Parquet's own codecs need Hadoop's runtime and native libraries. */
public final class Codecs implements CompressionCodecFactory {
    @FunctionalInterface
    private interface Inflater {
        byte[] inflate(byte[] page, int size) throws IOException;
    }

    /** Always Snappy, which is all that Ferry writes. */
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
        SnappyCompressor snappy = new SnappyCompressor();
        return new BytesInputCompressor() {
            @Override
            public BytesInput compress(BytesInput input) throws IOException {
                byte[] page = bytes(input);
                byte[] output = new byte[snappy.maxCompressedLength(page.length)];
                return BytesInput.from(output, 0, snappy.compress(page, 0, page.length, output, 0, output.length));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.SNAPPY;
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
        Inflater inflater = inflater(name);
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput input, int size) throws IOException {
                return size == 0 ? BytesInput.empty() : BytesInput.from(inflater.inflate(bytes(input), size));
            }

            @Override
            public void decompress(ByteBuffer input, int compressedSize, ByteBuffer output, int size)
                    throws IOException {
                byte[] page = new byte[compressedSize];
                input.get(page);
                output.put(inflater.inflate(page, size));
            }

            @Override
            public void release() {}
        };
    }

    /** A page's content, of so many bytes. */
    public static byte[] inflate(CompressionCodecName name, byte[] page, int size) throws IOException {
        return size == 0 ? new byte[0] : inflater(name).inflate(page, size);
    }

    private static Inflater inflater(CompressionCodecName name) {
        return switch (name) {
            case UNCOMPRESSED -> (page, size) -> page;
            case SNAPPY -> inflater(new SnappyDecompressor());
            case ZSTD -> inflater(new ZstdDecompressor());
            case LZ4_RAW -> inflater(new Lz4Decompressor());
            case GZIP -> Codecs::gunzip;
            default ->
                throw FerryException.unsupported("the calcite engine cannot read Parquet pages compressed with " + name
                        + "; use --engine duckdb");
        };
    }

    private static byte[] bytes(BytesInput input) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(input.size()));
        input.writeAllTo(bytes);
        return bytes.toByteArray();
    }

    private static Inflater inflater(Decompressor decompressor) {
        return (page, size) -> {
            byte[] output = new byte[size];
            if (decompressor.decompress(page, 0, page.length, output, 0, size) != size) {
                throw new IOException("a page is shorter than its header says");
            }
            return output;
        };
    }

    private static byte[] gunzip(byte[] page, int size) throws IOException {
        try (InputStream bytes = new GZIPInputStream(new ByteArrayInputStream(page))) {
            return bytes.readNBytes(size);
        }
    }

    @Override
    public void release() {}
}
