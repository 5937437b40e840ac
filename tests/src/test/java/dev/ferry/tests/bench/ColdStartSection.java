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
import org.duckdb.DuckDBDriver;

/** A new process that runs the top films example, against one that only opens DuckDB, whose library is unpacked. */
final class ColdStartSection {
    private ColdStartSection() {}

    /** Prints the ratio. It throws if either program fails. */
    static boolean run(int repeats) throws Exception {
        Path root = Project.root();
        List<String> ferry = List.of(
                root.resolve("bin/run-plan").toString(),
                root.resolve("plans/examples/topfilms/topfilms.proto").toString());
        try (Scratch unpacked = Scratch.temporary()) {
            Path stock = location(DuckDBDriver.class);
            Path driver = Files.createSymbolicLink(unpacked.folder().resolve(stock.getFileName()), stock);
            UnpackDuckDb.in(unpacked.folder());
            List<String> bare = new ArrayList<>(List.of(
                    Project.java(),
                    "@" + root.resolve("bin/jvm.options"),
                    "-cp",
                    location(BareJdbc.class) + File.pathSeparator + driver,
                    BareJdbc.class.getName()));
            CommonSettings.create().forEach((name, value) -> bare.addAll(List.of((String) name, (String) value)));
            // The first run may build Ferry, and fills the caches of both.
            start(ferry);
            start(bare);
            Race.printHeader("JDBC");
            Race.of(repeats, () -> start(ferry), () -> start(bare)).print("top films");
        }
        return true;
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
