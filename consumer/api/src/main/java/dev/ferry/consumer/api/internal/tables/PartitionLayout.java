package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the files of a partitioned table have in common.
 *
 * @param keys the columns that the folders' names hold
 * @param stored those that the files hold
 * @param ending the files' extension
 */
public record PartitionLayout(Schema keys, Schema stored, String ending) {
    private static final TextSettings WITH_HEADER = new TextSettings(null, 1, null, null, null, null, null);
    private static final int MICROS = 6;

    /** The types that hold both its keys and those of a folder that has data. Refuses one that is laid out otherwise. */
    Schema joining(Path folder, FolderContents old) {
        if (!old.keys().equals(keys.names())) {
            throw misfit(
                    folder, "is partitioned by " + Columns.list(old.keys()) + ", not by " + Columns.list(keys.names()));
        }
        DataFile newest = Collections.max(
                old.data(), Comparator.comparing(file -> file.path().toFile().lastModified()));
        for (DataFile file : old.data()) {
            if (!FileFormats.extension(file.path())
                    .replace("ndjson", "jsonl")
                    .replace("feather", "arrow")
                    .equals(ending)) {
                throw misfit(
                        folder, "holds " + folder.relativize(file.path()) + ", and the new files would be " + ending);
            }
        }
        Schema columns = new FileTable(
                        folder.toString(), List.of(new DataFile(newest.path())), WITH_HEADER, 1, Deadline.NONE)
                .schema();
        if (!hasColumns(columns)) {
            throw misfit(
                    folder, "has the columns " + described(columns) + ", but the new rows have " + described(stored));
        }
        Map<String, Type> noted = PartitionTypes.read(folder);
        return new Schema(keys.fields().stream()
                .map(key -> new Field(key.name(), keyType(folder, key, noted.get(key.name()), old.data())))
                .toList());
    }

    private boolean hasTypes() {
        return ending.matches("parquet|arrow");
    }

    private String described(Schema columns) {
        return columns.fields().stream()
                .map(field -> field.name() + (hasTypes() ? " " + field.type().label() : ""))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** Some readers bind the columns of CSV by position. */
    private boolean hasColumns(Schema old) {
        if (ending.matches("csv|tsv") || !Set.copyOf(old.names()).equals(Set.copyOf(stored.names()))) {
            return old.names().equals(stored.names());
        }
        return !hasTypes()
                || stored.fields().stream().allMatch(field -> {
                    Type type = old.type(old.names().indexOf(field.name()));
                    return Footer.storedAlike(type, field.type()) && hasNanos(type) == hasNanos(field.type());
                });
    }

    private static boolean hasNanos(Type type) {
        return type.contains(
                part -> part.kind().hasSubseconds() && !part.kind().isInterval() && part.precision() > MICROS);
    }

    private static Type keyType(Path folder, Field key, @Nullable Type noted, List<DataFile> old) {
        Type own = widened(key.type());
        if (noted != null && noted.kind() != own.kind()) {
            throw misfit(
                    folder,
                    "has " + key.name() + " as " + noted.label() + ", but the new rows have it as "
                            + key.type().label());
        }
        Type both = noted == null ? own : CommonType.of(noted, own).orElse(own);
        for (DataFile file : old) {
            String text = file.folders().get(key.name());
            if (text != null && !PartitionTypes.holds(both, text)) {
                throw misfit(
                        folder,
                        "has " + key.name() + "=" + text + ", but the new rows have that column as "
                                + key.type().label());
            }
        }
        return both;
    }

    /** A folder's name shows no length and no width. */
    static Type widened(Type type) {
        Kind kind = type.kind();
        return kind.isText() ? Type.STRING : kind.isInteger() ? Type.I64 : type.withNullable(true);
    }

    private static FerryException misfit(Path folder, String what) {
        return FolderContents.refusal(folder, "it " + what + "; write rows like its own, or replace the whole folder");
    }
}
