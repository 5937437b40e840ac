package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.schema.Spelling;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The types that a partitioned folder's names alone would not tell, such as that {@code zip=10001} is text. They are noted
 * in a file that other readers pass over. Other writers do not keep it up to date, so it counts only where the value fits.
 */
final class PartitionTypes {
    static final String FILE = "_ferry_partitions";

    private final Map<Path, Map<String, Type>> byTable = new HashMap<>();

    /** The noted type of one of the file's folders, if it holds that folder's value. */
    Optional<Type> of(DataFile file, String key) {
        Path top = file.path();
        for (int i = 0; i < file.folders().size() && top != null; i++) {
            top = top.getParent();
        }
        Type noted = null;
        // What is read may be only one partition of the table.
        for (Path below = top;
                noted == null
                        && below != null
                        && String.valueOf(below.getFileName()).contains("=");
                below = below.getParent()) {
            noted = byTable.computeIfAbsent(Objects.requireNonNull(below.getParent()), PartitionTypes::read)
                    .get(key);
        }
        String text = file.folders().get(key);
        return Optional.ofNullable(noted).filter(type -> text == null || holds(type, text));
    }

    static boolean holds(Type type, String text) {
        try {
            Conversions.parse(text, type);
            return true;
        } catch (IllegalArgumentException other) {
            return false;
        }
    }

    static Map<String, Type> read(Path table) {
        Map<String, Type> types = new HashMap<>();
        if (Files.isRegularFile(table.resolve(FILE), LinkOption.NOFOLLOW_LINKS)) {
            try (InputStream in = Files.newInputStream(table.resolve(FILE))) {
                Properties noted = new Properties();
                noted.load(in);
                noted.stringPropertyNames()
                        .forEach(key -> types.put(
                                key, Type.parse(noted.getProperty(key)).withNullable(true)));
            } catch (IOException e) {
                throw IoErrors.reading(table.resolve(FILE), e);
            } catch (FerryException | IllegalArgumentException e) {
                throw new FerryException(ErrorKind.QUERY_FAILED, table.resolve(FILE) + " is damaged; delete it", e);
            }
        }
        return types;
    }

    /** Notes those of the keys that need it, among the folders of these files. */
    static void write(Path table, Schema keys, List<DataFile> files) throws IOException {
        Properties noted = new Properties();
        for (Field key : keys.fields()) {
            if (!files.isEmpty() && !isEvident(key, files)) {
                noted.setProperty(key.name(), key.type().required().toString());
            }
        }
        if (!noted.isEmpty()) {
            try (OutputStream out = Files.newOutputStream(table.resolve(FILE))) {
                noted.store(out, "The types of the columns in this folder's names");
            }
        }
    }

    private static boolean isEvident(Field key, List<DataFile> files) {
        Stream<String> values =
                files.stream().flatMap(file -> Stream.ofNullable(file.folders().get(key.name())));
        Kind kind = key.type().kind();
        if (kind.isText()) {
            return values.anyMatch(
                    text -> Sightings.of(text, Spelling.PLAIN).text().isPresent());
        }
        return (kind.isInteger()
                        || kind == Kind.BOOLEAN
                        || kind == Kind.DATE
                        || kind == Kind.TIMESTAMP
                        || kind == Kind.TIMESTAMP_TZ)
                && values.findAny().isPresent();
    }
}
