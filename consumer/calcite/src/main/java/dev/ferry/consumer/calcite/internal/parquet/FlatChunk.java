package dev.ferry.consumer.calcite.internal.parquet;

import dev.ferry.consumer.api.internal.pages.Codecs;
import dev.ferry.consumer.calcite.internal.batch.Column;
import dev.ferry.consumer.calcite.internal.batch.Picks;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Reads a column that is not nested, in the plain or the dictionary encoding. A page that no row needs is not read. */
final class FlatChunk implements ChunkReader {
    private static final int HEADER_BYTES = 512;
    private static final int BYTES_PER_READ = 1 << 18;
    private static final Set<String> ENCODINGS =
            Set.of("PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED");

    private final SeekableByteChannel file;
    private final PlainValues plain;
    private final CompressionCodecName codec;
    private final boolean optional;
    private long nextHeader;
    private @Nullable Page dictionaryPage;
    private @Nullable Column dictionary;
    private @Nullable Page page;
    private @Nullable DataPage decoded;
    private int rowsGiven;
    private int rowsInPage;

    private record Page(PageHeader header, long start) {}

    static boolean reads(org.apache.parquet.schema.Type field, ColumnMetaData chunk) {
        List<String> encodings =
                chunk.getEncodings().stream().map(String::valueOf).toList();
        return field.isPrimitive()
                && !field.isRepetition(Repetition.REPEATED)
                && field.asPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN
                && ENCODINGS.containsAll(encodings)
                // Writers name BIT_PACKED for levels that do not exist, and only the oldest used it.
                && (field.isRepetition(Repetition.REQUIRED)
                        || encodings.contains("RLE")
                        || !encodings.contains("BIT_PACKED"));
    }

    FlatChunk(SeekableByteChannel file, PrimitiveType field, ColumnMetaData chunk) {
        this.file = file;
        plain = new PlainValues(field);
        codec = CompressionCodecName.fromParquet(chunk.getCodec());
        optional = field.isRepetition(Repetition.OPTIONAL);
        long ofDictionary = chunk.getDictionary_page_offset();
        nextHeader =
                ofDictionary > 0 ? Math.min(ofDictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
    }

    @Override
    public int available() throws IOException {
        while (rowsGiven >= rowsInPage) {
            Page next = readHeader();
            PageHeader header = next.header();
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                dictionaryPage = next;
            } else if (header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2) {
                page = next;
                decoded = null;
                rowsGiven = 0;
                rowsInPage = header.getType() == PageType.DATA_PAGE
                        ? header.getData_page_header().getNum_values()
                        : header.getData_page_header_v2().getNum_values();
            }
        }
        return rowsInPage - rowsGiven;
    }

    private Page readHeader() throws IOException {
        CountedBytes bytes = new CountedBytes(Channels.newInputStream(file.position(nextHeader)));
        PageHeader header = Util.readPageHeader(bytes);
        long start = nextHeader + bytes.taken;
        nextHeader = start + header.getCompressed_page_size();
        if (nextHeader < start || nextHeader > file.size()) {
            throw new IOException("a page lies outside the file");
        }
        return new Page(header, start);
    }

    /** Counts the bytes that are taken from it, and not those that it has read ahead. */
    private static final class CountedBytes extends BufferedInputStream {
        long taken;

        CountedBytes(InputStream source) {
            super(source, HEADER_BYTES);
        }

        @Override
        public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
            int read = super.read(bytes, offset, length);
            taken += Math.max(0, read);
            return read;
        }
    }

    @Override
    public Slice next(int rows) {
        int first = rowsGiven;
        rowsGiven += rows;
        return new Slice() {
            private int @Nullable [] places;

            @Override
            public Column load(int @Nullable [] some) throws IOException {
                DataPage data = decoded == null ? decode(Objects.requireNonNull(page)) : decoded;
                decoded = data;
                places = places == null ? data.locate(first, rows) : places;
                int[] wanted = Picks.of(places, some);
                return data.usesDictionary() ? dictionary().take(wanted) : plain.read(data.values(), wanted);
            }
        };
    }

    private Column dictionary() throws IOException {
        if (dictionary == null) {
            if (dictionaryPage == null) {
                throw new IOException("a column lacks its dictionary");
            }
            PageHeader header = dictionaryPage.header();
            byte[] bytes = Codecs.inflate(codec, read(dictionaryPage), header.getUncompressed_page_size());
            int entries = header.getDictionary_page_header().getNum_values();
            if (entries > bytes.length) {
                throw new IOException("a dictionary is shorter than its header says");
            }
            int[] places = new int[entries];
            plain.locate(bytes, 0, places, entries);
            dictionary = plain.read(bytes, places);
        }
        return dictionary;
    }

    private DataPage decode(Page stored) throws IOException {
        PageHeader header = stored.header();
        byte[] bytes = read(stored);
        if (header.getType() == PageType.DATA_PAGE) {
            byte[] all = Codecs.inflate(codec, bytes, header.getUncompressed_page_size());
            int start = optional ? Integer.BYTES + PlainValues.intAt(all, 0) : 0;
            if (optional
                    && !header.getData_page_header()
                            .getDefinition_level_encoding()
                            .name()
                            .equals("RLE")) {
                throw unlisted();
            }
            return dataPage(
                    optional ? new Runs(all, Integer.BYTES, start, 1) : null,
                    header.getData_page_header().getEncoding().name(),
                    all,
                    start);
        }
        org.apache.parquet.format.DataPageHeaderV2 second = header.getData_page_header_v2();
        int levels = second.getRepetition_levels_byte_length();
        int start = levels + second.getDefinition_levels_byte_length();
        byte[] values = Codecs.inflate(
                second.isIs_compressed() ? codec : CompressionCodecName.UNCOMPRESSED,
                Arrays.copyOfRange(bytes, start, bytes.length),
                header.getUncompressed_page_size() - start);
        return dataPage(
                optional ? new Runs(bytes, levels, start, 1) : null,
                second.getEncoding().name(),
                values,
                0);
    }

    private DataPage dataPage(@Nullable Runs levels, String encoding, byte[] values, int start) throws IOException {
        if (!encoding.equals("PLAIN") && !encoding.endsWith("_DICTIONARY")) {
            throw unlisted();
        }
        return new DataPage(levels, plain, !encoding.equals("PLAIN"), values, start);
    }

    private static IOException unlisted() {
        return new IOException("a page has an encoding that the footer does not list");
    }

    private byte[] read(Page stored) throws IOException {
        byte[] bytes = new byte[stored.header().getCompressed_page_size()];
        file.position(stored.start());
        for (int done = 0; done < bytes.length; ) {
            int read = file.read(ByteBuffer.wrap(bytes, done, Math.min(BYTES_PER_READ, bytes.length - done)));
            if (read < 0) {
                throw new EOFException("a page is cut short");
            }
            done += read;
        }
        if (stored.header().isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if ((int) checksum.getValue() != stored.header().getCrc()) {
                throw new IOException("a page does not match its checksum");
            }
        }
        return bytes;
    }
}
