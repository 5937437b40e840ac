package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.FolderLocks;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.RemotePath;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the files that a plan names itself. */
public final class PlanFiles {
    private PlanFiles() {}

    static List<DataFile> find(Source.FileItem item, Access access) {
        Path path = path(Locations.isRemote(item.uri()) ? decoded(item.uri()) : item.uri(), access.data());
        if (path instanceof RemotePath remote) {
            // No request is made before this.
            access.checkRead(remote);
            path = remote.lookedUp();
        }
        access.checkRead(item.kind() == Source.PathKind.GLOB ? FileFinder.base(path) : path);
        FolderLocks.settle(FileFinder.base(path), Deadline.NONE);
        boolean folder = Files.isDirectory(path);
        boolean there =
                switch (item.kind()) {
                    case GLOB -> true;
                    case FILE -> Files.isRegularFile(path);
                    case FOLDER -> folder;
                    case FILE_OR_FOLDER -> Files.exists(path);
                };
        List<DataFile> found = there ? FileFinder.find(path, access::checkRead, Deadline.NONE) : List.of();
        if (there) {
            LakeFolders.refuse(path, found.stream().map(DataFile::path).toList());
        }
        if (found.isEmpty()) {
            throw FerryException.missingInput("the plan reads " + item.uri() + ", but there is no file at " + path);
        }
        for (Path file : found.stream().map(DataFile::path).toList()) {
            // Spark gives every file a length that covers it.
            if (item.length() > 0 && item.length() < size(file)) {
                throw FerryException.unsupported("Ferry reads whole files, and the plan asks for the first "
                        + item.length() + " bytes of " + file);
            }
        }
        return found.stream().map(file -> file.as(item.format())).toList();
    }

    static Place.InFiles find(Source.Iceberg table, Access access) {
        Path path = access.checkRead(path(table.metadataUri(), access.data()));
        if (!Files.exists(path)) {
            throw FerryException.missingInput("the plan reads " + table + ", but there is no file at " + path);
        }
        if (Files.isDirectory(path)
                ? !LakeFolders.formatOf(path).equals(Optional.of(LakeFolders.Format.ICEBERG))
                : !LakeFolders.isIcebergMetadata(path)) {
            throw FerryException.missingInput("the plan reads " + table + ", but " + path
                    + " is neither a .metadata.json file nor the folder of an Iceberg table");
        }
        return new Place.InFiles(path, FileFinder.find(path, access::checkRead, Deadline.NONE));
    }

    private static long size(Path file) {
        try {
            return Files.size(file);
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        }
    }

    public static boolean isPath(String table) {
        return table.matches("(?is).+\\.(parquet|arrows?|feather|csv|tsv|json|jsonl|ndjson)(\\.(gz|zstd?))?");
    }

    /** The path of a file or a glob that the plan may read. */
    static Path readable(String uri, Access access) {
        Path path = path(uri, access.data());
        access.checkRead(path);
        access.checkRead(FileFinder.base(path));
        return path;
    }

    /** The real path of a file or a folder that the plan may write. A relative one starts in the first writable folder. */
    public static Path target(String uri, Access access) {
        if (access.writable().isEmpty()) {
            throw FerryException.notAllowed(
                    "the plan writes " + Locations.withoutSecrets(uri) + "; permit that with --allow-write DIR");
        }
        Path path = path(uri, access.writable().get(0));
        if (!access.canWrite(path)) {
            throw FerryException.notAllowed("the plan writes " + uri
                    + ", which leads outside the writable folders; permit its folder with --allow-write DIR");
        }
        return Access.real(path);
    }

    /** A percent sign is an escape in a {@code file:} URL, and itself in any other text. */
    private static Path path(String uri, @Nullable Path base) {
        if (Locations.isRemote(uri)) {
            try {
                return Locations.path(uri);
            } catch (FerryException e) {
                throw new FerryException(
                        ErrorKind.NOT_ALLOWED, "a plan opens no network address but a store's: " + e.reason(), e);
            }
        }
        try {
            Path path = Locations.path(uri.regionMatches(true, 0, "file:/", 0, "file:/".length()) ? decoded(uri) : uri);
            return base == null ? path.toAbsolutePath() : base.resolve(path);
        } catch (InvalidPathException e) {
            throw FerryException.invalid(uri + " is not a path: " + e.getReason());
        }
    }

    private static String decoded(String url) {
        try {
            return URLDecoder.decode(url.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw FerryException.invalid(Locations.withoutSecrets(url) + " is not a path: a bad % escape");
        }
    }
}
