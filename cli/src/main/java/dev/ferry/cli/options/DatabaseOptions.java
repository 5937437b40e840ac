package dev.ferry.cli.options;

import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values of {@code --jdbc} and {@code --jdbc-password-file}. No message repeats a URL, which may hold a secret. */
final class DatabaseOptions {
    private static final String VARIABLE = "FERRY_JDBC_PASSWORD";
    private static final String NAMED = "(?s)[\\p{L}\\p{N}_-]+=.+";
    private static final int MAX_FILE_BYTES = 1 << 16;

    private DatabaseOptions() {}

    static void addTo(SessionBuilder builder, List<String> databases, List<String> passwordFiles) {
        List<String> names = new ArrayList<>();
        for (String database : databases) {
            if (!database.matches(NAMED)) {
                throw FerryException.usage("--jdbc takes NAME=URL, with a name of letters, digits, _ and -");
            }
            names.add(database.substring(0, database.indexOf('=')));
        }
        Map<String, Path> files = files(names, passwordFiles);
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            String url = databases.get(i).substring(name.length() + 1);
            Path file = files.get(name);
            builder.jdbc(name, url, file != null ? firstLine(file) : fromEnvironment(name, url, names.size() == 1));
        }
    }

    private static Map<String, Path> files(List<String> names, List<String> passwordFiles) {
        Map<String, Path> files = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String given : passwordFiles) {
            String file = given.matches(NAMED) || names.size() != 1 ? given : names.get(0) + "=" + given;
            String name = file.substring(0, Math.max(0, file.indexOf('=')));
            if (names.stream().noneMatch(name::equalsIgnoreCase)) {
                throw FerryException.usage("--jdbc-password-file takes NAME=FILE, with the name of a --jdbc");
            }
            files.put(name, SourceOptions.expandHome(file.substring(name.length() + 1)));
        }
        return files;
    }

    /** A password that names no database is not sent to several. */
    private static @Nullable String fromEnvironment(String name, String url, boolean isOnlyDatabase) {
        String password =
                System.getenv(VARIABLE + "_" + name.toUpperCase(Locale.ROOT).replace('-', '_'));
        if (password == null && isOnlyDatabase) {
            password = System.getenv(VARIABLE);
            return password == null && url.startsWith("jdbc:postgresql:") ? System.getenv("PGPASSWORD") : password;
        }
        return password;
    }

    private static String firstLine(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            String text = new String(bytes.readNBytes(MAX_FILE_BYTES), StandardCharsets.UTF_8);
            return text.replaceFirst("^\\uFEFF", "").lines().findFirst().orElse("");
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        }
    }
}
