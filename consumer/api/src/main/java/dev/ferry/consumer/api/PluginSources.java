package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.FerryException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a jar of the plugins that are given as source files. It is a jar so that Spark can send it to its executors. */
final class PluginSources {
    private PluginSources() {}

    /** The jars among the paths, and one in {@code scratch} for all the sources, which may use them and each other. */
    static List<Path> compile(List<Path> paths, Scratch scratch) {
        List<Path> jars = new ArrayList<>(
                paths.stream().filter(path -> !RegisteredCode.isSource(path)).toList());
        Path classes = scratch.folder().resolve("classes");
        String classPath = Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        jars.stream().map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8", "-Xmaxerrs", "1"));
        javac.addAll(List.of("-cp", classPath, "-d", classes.toString()));
        paths.stream().filter(RegisteredCode::isSource).forEach(source -> javac.add(source.toString()));
        run("javac", javac);
        Path jar = scratch.folder().resolve("plugins" + scratch.folder().getFileName() + ".jar");
        try {
            List<String> plugins = plugins(classes, jars);
            if (plugins.isEmpty() && jars.isEmpty()) {
                throw FerryException.usage(
                        "no public class in " + paths.get(0) + " implements " + RegisteredCode.PLUGIN);
            }
            Files.write(
                    Files.createDirectories(classes.resolve("META-INF/services"))
                            .resolve(RegisteredCode.PLUGIN),
                    plugins);
        } catch (IOException e) {
            throw IoErrors.writing(jar, e);
        }
        run("jar", List.of("cf", jar.toString(), "-C", classes.toString(), "."));
        jars.add(jar);
        return jars;
    }

    private static List<String> plugins(Path classes, List<Path> jars) throws IOException {
        URL[] urls = Stream.concat(Stream.of(Files.createDirectories(classes)), jars.stream())
                .map(RegisteredCode::url)
                .toArray(URL[]::new);
        List<String> plugins = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(urls, UserCode.class.getClassLoader());
                Stream<Path> files = Files.walk(classes)) {
            Class<?> plugin = loader.loadClass(RegisteredCode.PLUGIN);
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Class<?> type = loader.loadClass(classes.relativize(file)
                        .toString()
                        .replaceFirst("\\.class$", "")
                        .replace(File.separatorChar, '.'));
                if (plugin.isAssignableFrom(type)
                        && Modifier.isPublic(type.getModifiers())
                        && !Modifier.isAbstract(type.getModifiers())) {
                    plugins.add(type.getName());
                }
            }
        } catch (ClassNotFoundException e) {
            throw FerryException.internal("a compiled class is missing: " + e.getMessage(), e);
        }
        return plugins;
    }

    private static void run(String tool, List<String> arguments) {
        StringWriter said = new StringWriter();
        PrintWriter writer = new PrintWriter(said, true);
        int status = ToolProvider.findFirst(tool)
                .orElseThrow(() -> FerryException.missingInput(
                        "this Java has no " + tool + ", which a plugin's source needs; use a JDK, or give a jar"))
                .run(writer, writer, arguments.toArray(String[]::new));
        if (status != 0) {
            throw FerryException.usage("cannot compile the plugin: "
                    + said.toString()
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.matches("\\^|\\d+ errors?|only showing .*"))
                            .collect(Collectors.joining(" | ")));
        }
    }
}
