package dev.ferry.cli.options;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.plans.FerryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the engine, the tables and what else a plan may touch. */
public final class TableOptions extends SourceOptions {
    /** No argument can be this. An empty value would not do, since picocli adds none to a list. */
    private static final String ONLY_DATABASE = "\0 no folder";

    @Option(
            names = "--allow-read",
            converter = PathOrUrl.class,
            paramLabel = "DIR",
            description = "Let plans read the files under DIR, or under an s3:// URL. Repeatable.")
    List<Path> readable = new ArrayList<>();

    @Option(
            names = "--allow-write",
            paramLabel = "DIR",
            arity = "0..1",
            fallbackValue = ONLY_DATABASE,
            description = "Let plans change the tables and the database under DIR; without DIR, only --db. Repeatable.")
    public List<String> writable = new ArrayList<>();

    /** Use {@link Session#beside} for each plan, so that its own folder is the default for --data. */
    public Session open() {
        return builder(engine).open();
    }

    @Override
    public SessionBuilder builder(@Nullable String engineName) {
        SessionBuilder builder = super.builder(engineName);
        readable.forEach(builder::allowRead);
        for (String folder : writable) {
            if (!folder.equals(ONLY_DATABASE)) {
                builder.allowWrite(folder);
            } else if (database != null) {
                builder.allowDatabaseWrites();
            } else {
                throw FerryException.usage("--allow-write needs a folder, unless there is a --db");
            }
        }
        return builder;
    }

    public boolean namesTables() {
        return data != null || database != null || !tables.isEmpty() || !jdbc.isEmpty();
    }

    public boolean isAnyGiven() {
        return namesTables()
                || engine != null
                || !states.isEmpty()
                || !zones.isEmpty()
                || !plugins.isEmpty()
                || text.isAnyGiven()
                || !readable.isEmpty()
                || !writable.isEmpty();
    }
}
