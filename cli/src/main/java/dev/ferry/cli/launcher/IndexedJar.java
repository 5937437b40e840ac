package dev.ferry.cli.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/**
 * Adds to a jar an index of its class path, and the services of all those jars. Java 17 then opens only the jars that
 * a run needs. Any search for a service, the JDK's own too, would otherwise open all of them. Later Javas ignore it.
 */
final class IndexedJar {
    private static final String SERVICES = "META-INF/services/";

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
        List<String> versioned = new ArrayList<>();
        try (JarFile file = new JarFile(jar.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : file.versionedStream().toList()) {
                String name = entry.getName();
                if (entry.isDirectory()) {
                    continue;
                }
                if (SERVICES.equals(place(name) + "/")) {
                    try (InputStream providers = file.getInputStream(entry)) {
                        String text = new String(providers.readAllBytes(), StandardCharsets.UTF_8);
                        services.merge(name, text + "\n", String::concat);
                    }
                } else if (name.equals(entry.getRealName())) {
                    places.add(place(name));
                } else {
                    versioned.add(name);
                }
            }
        }
        // Java throws an error when it misses a file in a listed folder that only a later version of the jar has.
        versioned.removeIf(name -> places.contains(place(name)));
        places.addAll(versioned);
        index.append('\n').append(jar.getFileName()).append('\n');
        // A line with such an ending would name a jar.
        places.stream()
                .filter(place -> !place.endsWith(".jar"))
                .forEach(place -> index.append(place).append('\n'));
    }

    /** A file's folder or, at the top, its own name. */
    private static String place(String name) {
        int slash = name.lastIndexOf('/');
        return slash < 0 ? name : name.substring(0, slash);
    }
}
