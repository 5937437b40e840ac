package dev.ferry.consumer.iceberg.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.internal.tables.LakeFolders;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.table.Location;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/** One of a table's metadata files, each of which is a whole state of it with its history. */
record MetadataFile(Path path, FileVersion version, TableMetadata metadata) {
    private static final int NEWEST_FORMAT = 3;
    private static final Remembered<FileVersion, MetadataFile> KNOWN = new Remembered<>();
    private static final Pattern NUMBERED = Pattern.compile("(?s)(v?)(\\d{1,18})[-.].*");

    /** A file's place among those that were named alike: a catalog's {@code 00003-...}, or {@code v3}. */
    private record Serial(String series, long number) {
        static Serial of(Path file) {
            String name = file.getFileName().toString();
            Matcher parts = NUMBERED.matcher(name);
            return parts.matches() ? new Serial(parts.group(1), Long.parseLong(parts.group(2))) : new Serial(name, 0);
        }
    }

    /** The file at the location, or the current one of the table there. */
    static MetadataFile at(Location location) {
        return Files.isDirectory(location.path())
                ? current(location)
                : read(location.readable().apply(location.path()));
    }

    private static MetadataFile read(Path path) {
        try {
            FileVersion version = FileVersion.of(path);
            return KNOWN.get(version, version, () -> new MetadataFile(path, version, parse(path)));
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        }
    }

    private static TableMetadata parse(Path path) {
        try (InputStream stored = Files.newInputStream(path);
                InputStream json = TableMetadataParser.Codec.fromFileName(
                                        path.getFileName().toString())
                                == TableMetadataParser.Codec.GZIP
                        ? new GZIPInputStream(stored)
                        : stored) {
            JsonNode tree = JsonUtil.mapper().readTree(json);
            int format = tree.path("format-version").asInt();
            if (format > NEWEST_FORMAT) {
                throw FerryException.unsupported(path + " has Iceberg's format version " + format
                        + ", and Ferry reads versions 1 to " + NEWEST_FORMAT);
            }
            return TableMetadataParser.fromJson(path.toString(), tree);
        } catch (JsonProcessingException quotingIt) {
            throw FerryException.queryFailed("the Iceberg metadata in " + path + " is not JSON, or is cut short");
        } catch (IOException e) {
            throw IoErrors.reading(path, e);
        } catch (FerryException e) {
            throw e;
        } catch (RuntimeException e) {
            throw Damage.of(path + " as an Iceberg table's metadata", e);
        }
    }

    /**
     * Only a catalog knows which file is current. Without it, that is the one which every other file comes before: by
     * having a successor, by being in its log, or by being a commit that lost to an earlier one.
     */
    private static MetadataFile current(Location location) {
        Map<Serial, List<Path>> all =
                LakeFolders.icebergMetadata(location.path()).stream().collect(Collectors.groupingBy(Serial::of));
        List<MetadataFile> ends = new ArrayList<>();
        all.forEach((serial, files) -> {
            if (files.size() > 1 || !all.containsKey(new Serial(serial.series, serial.number + 1))) {
                files.forEach(file -> ends.add(read(location.readable().apply(file))));
            }
        });
        List<MetadataFile> latest = ends.stream()
                .filter(file -> ends.stream().noneMatch(other -> other.follows(file)))
                .toList();
        if (latest.size() != 1) {
            throw FerryException.missingInput("the current metadata of " + location.label() + " could be any of "
                    + Columns.list(latest.stream()
                            .map(file -> file.path.toString())
                            .sorted()
                            .toList())
                    + "; ask the table's catalog, and choose with --table NAME=FILE");
        }
        return latest.get(0);
    }

    private boolean follows(MetadataFile other) {
        Serial own = Serial.of(path);
        Serial its = Serial.of(other.path);
        String name = "/" + other.path.getFileName();
        boolean isLogged =
                metadata.previousFiles().stream().anyMatch(entry -> entry.file().endsWith(name));
        return Objects.equals(metadata.uuid(), other.metadata.uuid())
                && (isLogged
                        || (own.series.equals(its.series)
                                && own.number > its.number
                                && metadata.lastUpdatedMillis() >= other.metadata.lastUpdatedMillis()));
    }
}
