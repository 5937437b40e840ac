package dev.ferry.consumer.iceberg.internal;

import dev.ferry.consumer.api.internal.tables.LakeFolders;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestListFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * The files that a table's metadata names, under the rules of access. Metadata names them by where they were written,
 * so those of a table that has been moved or copied are sought in the same place below its new folder.
 */
@SuppressWarnings("serial") // The library's interface is serializable, but a table's files never leave the process.
final class TableFiles implements FileIO {
    private final Location location;
    private final Path place;
    private final @Nullable String written;

    TableFiles(Location location, MetadataFile file) {
        this.location = location;
        this.place = LakeFolders.place(file.path());
        String folder = plain(file.metadata().location()).replaceFirst("/*$", "/");
        // Metadata that is kept apart from the data says nothing of where that is now.
        boolean isWhole = !place.equals(file.path())
                && file.metadata().snapshots().stream()
                        .map(snapshot -> snapshot.manifestListLocation())
                        .anyMatch(list -> list == null || plain(list).startsWith(folder + "metadata/"));
        this.written = isWhole ? folder : null;
    }

    /** Writers spell the same place in several ways. */
    private static String plain(String url) {
        return url.replaceFirst("^file:(//(localhost)?(?=/))?", "").replaceFirst("^s3[an]:", "s3:");
    }

    boolean areRemote() {
        return Locations.isRemote(place);
    }

    Path path(String named) {
        location.deadline().check();
        String plain = plain(named);
        if (written != null && plain.startsWith(written)) {
            return location.readable()
                    .apply(place.resolve(plain.substring(written.length()).replaceFirst("^/+", "")));
        }
        try {
            return location.file(named);
        } catch (FerryException e) {
            throw new FerryException(
                    e.kind(), location.label() + " has a file outside its own place: " + e.reason(), null);
        }
    }

    /** The path of a file of rows or deletes, unless Ferry cannot read it. */
    Path path(ContentFile<?> file) {
        checkNotEncrypted(file.keyMetadata());
        if (file.format() != FileFormat.PARQUET && file.format() != FileFormat.PUFFIN) {
            throw FerryException.unsupported(location.label() + " has the " + file.format() + " file "
                    + Source.withoutSecrets(file.location()) + ", and Ferry reads only Iceberg's Parquet files");
        }
        return path(file.location());
    }

    private void checkNotEncrypted(@Nullable Object key) {
        if (key != null) {
            throw FerryException.unsupported(location.label() + " uses Iceberg's encryption, and Ferry takes no keys");
        }
    }

    @Override
    public InputFile newInputFile(String named) {
        return AvroFiles.read(path(named), null);
    }

    @Override
    public InputFile newInputFile(ManifestFile manifest) {
        checkNotEncrypted(manifest.keyMetadata());
        return AvroFiles.read(path(manifest.path()), manifest);
    }

    @Override
    public InputFile newInputFile(ManifestListFile list) {
        checkNotEncrypted(list.encryptionKeyID());
        return newInputFile(list.location());
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    @Override
    public OutputFile newOutputFile(String named) {
        throw new UnsupportedOperationException("a table is only read");
    }

    @Override
    public void deleteFile(String named) {
        throw new UnsupportedOperationException("a table is only read");
    }
}
