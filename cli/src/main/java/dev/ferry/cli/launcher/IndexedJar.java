package dev.ferry.cli.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Adds to a jar an index of its class path, and the services of all those jars. Java 17 then opens only the jars that
 * a run needs. Any search for a service, the JDK's own too, would otherwise open all of them. Later Javas ignore it.
 */
final class IndexedJar {
    private static final String SERVICES = "META-INF/services/";
    private static final Pattern VERSIONED = Pattern.compile("^META-INF/versions/\\d+/");

    private final StringBuilder index = new StringBuilder("JarIndex-Version: 1.0\n");
    private final Map<String, String> services = new TreeMap<>();

    private IndexedJar() {}

    static void addIndex(Path jar) throws IOException {
        IndexedJar found = new IndexedJar();
        try (JarFile own = new JarFile(jar.toFile())) {
            String classPath = own.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String name : (jar.getFileName() + " " + classPath).split(" ", -1)) {
                found.add(jar.resolveSibling(name));
            }
        }
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            Files.writeString(entries.getPath("META-INF/INDEX.LIST"), found.index);
            Files.createDirectories(entries.getPath(SERVICES));
            for (Map.Entry<String, String> service : found.services.entrySet()) {
                Files.writeString(entries.getPath(service.getKey()), service.getValue());
            }
        }
    }

    private void add(Path jar) throws IOException {
        Set<String> places = new TreeSet<>();
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            for (JarEntry entry : Collections.list(file.entries())) {
                String name = VERSIONED.matcher(entry.getName()).replaceFirst("");
                int slash = name.lastIndexOf('/');
                if (entry.isDirectory() || name.equals("module-info.class") || name.startsWith("META-INF/maven/")) {
                    continue;
                }
                if (name.startsWith(SERVICES) && slash == SERVICES.length() - 1) {
                    try (InputStream providers = file.getInputStream(entry)) {
                        String text = new String(providers.readAllBytes(), StandardCharsets.UTF_8);
                        services.merge(name, text + "\n", String::concat);
                    }
                } else {
                    places.add(slash < 0 ? name : name.substring(0, slash));
                }
            }
        }
        index.append('\n').append(jar.getFileName()).append('\n');
        // A line with such an ending would name a jar.
        places.stream()
                .filter(place -> !place.endsWith(".jar"))
                .forEach(place -> index.append(place).append('\n'));
    }
}
