package dev.ferry.cli.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Replaces a link to DuckDB's jar with a jar that has no native library, and this platform's library beside it. The
 * driver finds it there, and would otherwise unpack it on every run.
 */
public final class UnpackDuckDb {
    private static final String LIBRARY = "libduckdb_java.so_";

    private UnpackDuckDb() {}

    public static void in(Path folder) throws IOException {
        Path link;
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "duckdb_jdbc*.jar")) {
            link = jars.iterator().next();
        }
        Path original = Files.readSymbolicLink(link);
        Files.delete(link);
        try (ZipFile whole = new ZipFile(original.toFile());
                ZipOutputStream stripped = new ZipOutputStream(Files.newOutputStream(link))) {
            for (ZipEntry entry : Collections.list(whole.entries())) {
                try (InputStream content = whole.getInputStream(entry)) {
                    if (entry.getName().equals(library())) {
                        Files.copy(content, link.resolveSibling(library()));
                    } else if (!entry.getName().startsWith(LIBRARY)) {
                        stripped.putNextEntry(new ZipEntry(entry.getName()));
                        content.transferTo(stripped);
                    }
                }
            }
        }
    }

    private static String library() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replaceFirst("^mac.*", "macos");
        String processor =
                System.getProperty("os.arch").replace("aarch64", "arm64").replace("x86_64", "amd64");
        return LIBRARY + system + "_" + processor;
    }
}
