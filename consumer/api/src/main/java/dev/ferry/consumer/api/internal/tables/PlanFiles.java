package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.FolderLocks;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that a plan names itself. */
public final class PlanFiles {
    private static final Pattern SCHEME = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]+):(/.*)");

    private PlanFiles() {}

    static List<DataFile> find(Source.FileItem item, Access access) {
        Path path = path(item.uri(), access.data());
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
            if (item.length() > 0 && item.length() < file.toFile().length()) {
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
            throw FerryException.notAllowed("the plan writes " + uri + "; permit that with --allow-write DIR");
        }
        Path path = path(uri, access.writable().get(0));
        if (!access.canWrite(path)) {
            throw FerryException.notAllowed("the plan writes " + uri
                    + ", which leads outside the writable folders; permit its folder with --allow-write DIR");
        }
        return Access.real(path);
    }

    private static Path path(String uri, @Nullable Path base) {
        Matcher url = SCHEME.matcher(uri);
        try {
            Path path = Path.of(url.matches() ? localPart(uri, url.group(1), url.group(2)) : uri);
            return base == null ? path.toAbsolutePath() : base.resolve(path);
        } catch (IllegalArgumentException e) {
            String reason = e instanceof InvalidPathException invalid ? invalid.getReason() : "a bad % escape";
            throw FerryException.invalid(uri + " is not a path: " + reason);
        }
    }

    private static String localPart(String uri, String scheme, String rest) {
        String path = rest.replaceFirst("^//(localhost)?/", "/");
        if (!scheme.equalsIgnoreCase("file") || path.startsWith("//")) {
            throw FerryException.notAllowed(
                    "the plan names " + uri + ", but a plan opens no network address; name a local file");
        }
        return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
