package dev.ferry.tests.bench;

import dev.ferry.cli.launcher.UnpackDuckDb;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.duckdb.internal.settings.CommonSettings;
import dev.ferry.tests.Project;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.duckdb.DuckDBDriver;

/** A new process that runs the top films example, against one that only opens DuckDB, whose library is unpacked. */
final class ColdStartSection {
    private ColdStartSection() {}

    /** Prints the ratio, and then that to a baseline which has a class-data archive, as Ferry does. It throws if either program fails. */
    static boolean run(int repeats) throws Exception {
        Path root = Project.root();
        List<String> ferry = List.of(
                root.resolve("bin/run-plan").toString(),
                root.resolve("plans/examples/topfilms/topfilms.proto").toString());
        try (Scratch unpacked = Scratch.temporary()) {
            Path stock = location(DuckDBDriver.class);
            Path driver = Files.createSymbolicLink(unpacked.folder().resolve(stock.getFileName()), stock);
            UnpackDuckDb.in(unpacked.folder());
            // Java archives only the classes of jars.
            Path program = unpacked.folder().resolve("program.jar");
            String file = BareJdbc.class.getName().replace('.', '/') + ".class";
            ToolProvider.findFirst("jar")
                    .orElseThrow()
                    .run(
                            System.out,
                            System.err,
                            "cf",
                            program.toString(),
                            "-C",
                            location(BareJdbc.class).toString(),
                            file);
            List<String> bare = new ArrayList<>(List.of(
                    Project.java(),
                    "@" + root.resolve("bin/jvm.options"),
                    "-cp",
                    program + File.pathSeparator + driver,
                    BareJdbc.class.getName()));
            CommonSettings.create().forEach((name, value) -> bare.addAll(List.of((String) name, (String) value)));
            // The first run may build Ferry, and fills the caches of both.
            start(ferry);
            start(bare);
            Path archive = unpacked.folder().resolve("classes.jsa");
            start(withOption(bare, "-XX:ArchiveClassesAtExit=" + archive));
            List<String> archived = withOption(bare, "-XX:SharedArchiveFile=" + archive);
            Race.printHeader("JDBC");
            Race.of(repeats, () -> start(ferry), () -> start(bare)).print("top films");
            Race.of(repeats, () -> start(ferry), () -> start(archived)).print("JDBC with an archive");
        }
        return true;
    }

    private static List<String> withOption(List<String> java, String option) {
        List<String> command = new ArrayList<>(java);
        command.add(1, option);
        return command;
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static boolean start(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().remove("JAVA_OPTS");
        if (process.start().waitFor() != 0) {
            throw new IllegalStateException(command + " failed");
        }
        return true;
    }
}
