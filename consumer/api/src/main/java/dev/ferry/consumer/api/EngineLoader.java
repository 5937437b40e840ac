package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.IoErrors;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Loads an engine whose libraries clash with those on the class path. It shares only Ferry's classes, protobuf's,
 * which are in the engine's interface, and FastCSV's, which read its text. Where two jars have a class, that of the first by name is taken.
 */
final class EngineLoader extends URLClassLoader {
    private static final List<String> SHARED = List.of("dev.ferry.", "com.google.protobuf.", "de.siegmar.fastcsv.");
    private static final Map<String, EngineLoader> LOADERS = new ConcurrentHashMap<>();

    static {
        registerAsParallelCapable();
    }

    private EngineLoader(URL[] jars) {
        super(jars, getPlatformClassLoader());
    }

    static ClassLoader of(String folder) {
        return LOADERS.computeIfAbsent(folder, absent -> {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                List<URL> jars = new ArrayList<>();
                for (Path file : files.sorted().toList()) {
                    jars.add(file.toUri().toURL());
                }
                return new EngineLoader(jars.toArray(new URL[0]));
            } catch (IOException e) {
                throw IoErrors.reading(Path.of(folder), e);
            }
        });
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ClassLoader shared = EngineLoader.class.getClassLoader();
        boolean isShared = SHARED.stream().anyMatch(name::startsWith)
                && shared.getResource(name.replace('.', '/') + ".class") != null;
        return isShared ? shared.loadClass(name) : super.findClass(name);
    }
}
