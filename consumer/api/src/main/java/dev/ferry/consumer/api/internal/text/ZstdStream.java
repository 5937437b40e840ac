package dev.ferry.consumer.api.internal.text;

import dev.ferry.plans.internal.Reasons;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;

/** Unpacks Zstandard, and reports all damage as an {@link IOException}. Read it only in blocks. */
final class ZstdStream extends FilterInputStream {
    private static final byte[] EMPTY_FRAME = HexFormat.of().parseHex("28b52ffd240001000099e9d851");

    private final Packed packed;

    private static final class Packed extends FilterInputStream {
        Packed(InputStream file) {
            super(file);
        }

        void goOnWith(byte[] bytes) throws IOException {
            in.close();
            in = new ByteArrayInputStream(bytes);
        }
    }

    ZstdStream(InputStream file) {
        super(null);
        packed = new Packed(file);
        in = new ZstdInputStream(packed);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            int count = in.read(into, offset, length);
            if (count >= 0) {
                return count;
            }
            // The library overlooks the first bytes of a frame that was cut off, until another frame follows them.
            packed.goOnWith(EMPTY_FRAME);
            return in.read(into, offset, length);
        } catch (RuntimeException e) {
            throw new IOException("its Zstandard data cannot be unpacked: " + Reasons.of(e, "it is damaged"), e);
        }
    }
}
