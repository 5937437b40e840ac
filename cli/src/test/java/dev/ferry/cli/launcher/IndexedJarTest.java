package dev.ferry.cli.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the index, Java finds what it finds without. */
class IndexedJarTest {
    private static final String SERVICE = "META-INF/services/a.Service";

    @TempDir
    Path folder;

    @Test
    void findsEachResourceInTheSameJar() throws IOException {
        Path main = jar("main.jar", "a/main.txt");
        jar("one.jar", "top.txt", "a/both.txt", "META-INF/maven/g/one/pom.properties");
        jar(
                "two.jar",
                "a/both.txt",
                "a/two.txt",
                "META-INF/versions/9/a/nine.txt",
                "META-INF/versions/9/b/nine.txt",
                "META-INF/versions/999/c/future.txt");
        List<String> present = List.of(
                "a/main.txt",
                "top.txt",
                "a/both.txt",
                "a/two.txt",
                "a/nine.txt",
                "b/nine.txt",
                "META-INF/maven/g/one/pom.properties");
        List<String> absent = List.of("none.txt", "a/none.txt", "b/none.txt", "c/future.txt");
        List<String> found = find(main, present);

        IndexedJar.addIndex(main);

        assertThat(find(main, present)).isEqualTo(found).doesNotContain("null");
        assertThat(find(main, absent)).containsOnly("null");
    }

    @Test
    void gathersTheProvidersOfAServiceInTheirOrder() throws IOException {
        Path main = jar("main.jar");
        jar("one.jar", SERVICE);
        jar("two.jar", SERVICE);

        IndexedJar.addIndex(main);

        try (JarFile indexed = new JarFile(main.toFile())) {
            assertThat(indexed.getInputStream(indexed.getEntry(SERVICE))).hasContent("one.jar\ntwo.jar\n");
        }
    }

    private static List<String> find(Path jar, List<String> names) throws IOException {
        List<String> found = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            names.forEach(name -> found.add(String.valueOf(loader.findResource(name))));
        }
        return found;
    }

    /** Each entry holds the jar's name. */
    private Path jar(String name, String... entries) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
        if (name.equals("main.jar")) {
            manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, "one.jar two.jar");
        }
        Path jar = folder.resolve(name);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (String entry : entries) {
                out.putNextEntry(new JarEntry(entry));
                out.write(name.getBytes(StandardCharsets.UTF_8));
            }
        }
        return jar;
    }
}
