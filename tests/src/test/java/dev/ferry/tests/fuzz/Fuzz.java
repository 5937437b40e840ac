package dev.ferry.tests.fuzz;

import com.code_intelligence.jazzer.Jazzer;
import dev.ferry.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts Jazzer on {@link FuzzTarget}. A run goes on from the corpus that the last one left. */
@Command(name = "tests/run fuzz", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Fuzz implements Callable<Integer> {
    static final Path CORPUS = Project.root().resolve("tests/target/fuzz/corpus");

    private static final String FOLLOWED = "dev.ferry.plans.**:dev.ferry.consumer.**";

    @Option(names = "--seconds", description = "How long to run.")
    int seconds = 1200;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Fuzz()).execute(arguments));
    }

    /** Jazzer follows only the classes that are loaded after it starts, so nothing here touches a plan. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        Files.createDirectories(CORPUS);
        Jazzer.main(new String[] {
            "--target_class=dev.ferry.tests.fuzz.FuzzTarget",
            "--instrumentation_includes=" + FOLLOWED,
            "--custom_hook_includes=" + FOLLOWED,
            "--reproducer_path=" + CORPUS.getParent(),
            "-artifact_prefix=" + CORPUS.getParent() + "/",
            "-max_total_time=" + seconds,
            "-max_len=" + Seeds.MAX_BYTES,
            "-len_control=0",
"-timeout=120",
            "-rss_limit_mb=4096",
            "-print_final_stats=1",
            CORPUS.toString()
        });
        return 0;
    }
}
