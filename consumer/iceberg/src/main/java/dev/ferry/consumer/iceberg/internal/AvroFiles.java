package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.internal.io.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.InputFile;
import org.jspecify.annotations.Nullable;

/** Reads manifests and their lists. Avro takes a file that is cut short for one with fewer records, so that is checked. */
final class AvroFiles {
    private AvroFiles() {}

    /** With what the list says of it, if it is a manifest. */
    static InputFile read(Path path, @Nullable ManifestFile listed) {
        try {
            byte[] bytes = Files.readAllBytes(path);
            if (!(endsWithABlock(bytes) && (listed == null || listed.length() == bytes.length))
                    && !isWhole(bytes, listed)) {
                throw new IOException("it is damaged or cut short");
            }
            return new InMemoryInputFile(path.toString(), bytes);
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }

    /** The header and each block end with the same random marker. */
    private static boolean endsWithABlock(byte[] bytes) {
        int marker = bytes.length - DataFileConstants.SYNC_SIZE;
        for (int start = 0; start + DataFileConstants.SYNC_SIZE <= marker; start++) {
            if (Arrays.equals(bytes, start, start + DataFileConstants.SYNC_SIZE, bytes, marker, bytes.length)) {
                return true;
            }
        }
        return false;
    }

    /** The slow way, for a file with no block, or whose length a tool changed when it moved the table. */
    private static boolean isWhole(byte[] bytes, @Nullable ManifestFile listed) throws IOException {
        try (DataFileReader<Object> records =
                new DataFileReader<>(new SeekableByteArrayInput(bytes), new GenericDatumReader<>())) {
            int count = 0;
            for (; records.hasNext(); records.next()) {
                count++;
            }
            int expected = listed == null
                    ? 0
                    : Stream.of(listed.addedFilesCount(), listed.existingFilesCount(), listed.deletedFilesCount())
                            .mapToInt(files -> Objects.requireNonNullElse(files, 0))
                            .sum();
            return count >= expected && (count == 0 ? records.previousSync() == bytes.length : endsWithABlock(bytes));
        }
    }
}
