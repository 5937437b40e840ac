package dev.ferry.consumer.api.internal.tables;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of a table's files.
 *
 * @param folders the values that the {@code key=value} folders above it give, from the top down
 * @param listed whether only its being in a folder makes it data, so that its name must tell its format
 * @param declared the format that the plan gives it
 */
public record DataFile(
        Path path, Map<String, @Nullable String> folders, boolean listed, Source.@Nullable FileFormat declared) {
    static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";

    public DataFile(Path path) {
        this(path, Map.of(), false, null);
    }

    static DataFile below(Path base, Path path, boolean listed) {
        Map<String, @Nullable String> folders = new LinkedHashMap<>();
        for (int i = base.getNameCount(); i < path.getNameCount() - 1; i++) {
            String name = path.getName(i).toString();
            int sign = name.indexOf('=');
            if (sign > 0) {
                String key = unescaped(name.substring(0, sign));
                String value = name.substring(sign + 1);
                if (folders.containsKey(key)) {
                    throw FerryException.queryFailed(path + " is in two folders that give the column " + key);
                }
                folders.put(key, value.equals(NULL_FOLDER) ? null : unescaped(value));
            }
        }
        return new DataFile(path, folders, listed, null);
    }

    /** A plus is itself, and so is a percent sign that starts no escape. */
    private static String unescaped(String text) {
        String plain = URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
        if (plain.contains("\uFFFD") && !text.matches("(?is).*(\uFFFD|%EF%BF%BD).*")) {
            throw FerryException.queryFailed("the escapes in the folder name " + text + " are not UTF-8");
        }
        return plain;
    }

    public DataFile at(Path other) {
        return new DataFile(other, folders, listed, declared);
    }

    DataFile as(Source.FileFormat format) {
        return new DataFile(path, folders, listed, format);
    }
}
