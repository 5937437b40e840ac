package dev.ferry.cli.serve;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.LibraryLogs;
import dev.ferry.cli.options.ByteSize;
import dev.ferry.cli.options.LimitOptions;
import dev.ferry.cli.options.SourceOptions;
import dev.ferry.cli.options.TokenOption;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.flight.Limits;
import dev.ferry.consumer.flight.Listener;
import dev.ferry.consumer.flight.PlanServer;
import dev.ferry.consumer.flight.QueryCompiler;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.read.TableSchemas;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ferry serve}. */
@Command(
        description = {
            "Serves tables over Arrow Flight SQL, for plans and SQL that only read.",
            "It prints its URL when it is ready, and drains on SIGTERM."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ServeCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    SourceOptions tables = new SourceOptions();

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Default: ${DEFAULT-VALUE}. Any other needs a token and TLS.")
    String host = Listener.LOCAL_HOST;

    @Option(names = "--port", paramLabel = "N", description = "Default: one that is free.")
    int port;

    @Mixin
    TokenOption token = new TokenOption();

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "The server's certificate chain, as PEM.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PKCS #8 key, as PEM.")
    @Nullable
    Path key;

    @Option(
            names = "--max-plan-size",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Of a plan or of SQL. Default: 16M.")
    long planBytes = Limits.DEFAULT.planBytes();

    @Option(names = "--max-queries", paramLabel = "N", description = "How many run at once. Default: ${DEFAULT-VALUE}.")
    int queries = Limits.DEFAULT.queries();

    @Option(
            names = "--query-timeout",
            paramLabel = "SECONDS",
            description = "For planning a query and sending its rows. Default: ${DEFAULT-VALUE}.")
    int querySeconds = (int) Limits.DEFAULT.queryTime().toSeconds();

    @Mixin
    LimitOptions engineLimits = new LimitOptions();

    @Option(
            names = "--drain-timeout",
            paramLabel = "SECONDS",
            description = "How long queries may go on after SIGTERM. Default: ${DEFAULT-VALUE}.")
    int drainSeconds = (int) Limits.DEFAULT.drainTime().toSeconds();

    public ServeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException, ReflectiveOperationException {
        LibraryLogs.quiet();
        Listener listener = new Listener(host, port, token.read(), tls());
        Limits limits = new Limits(
                (int) Math.min(planBytes, Integer.MAX_VALUE),
                queries,
                Duration.ofSeconds(querySeconds),
                Duration.ofSeconds(drainSeconds));
        try (Session session = engineLimits.addTo(tables.builder(tables.engine)).open()) {
            checkGivenTables(session);
            QueryCompiler compiler = new Compiler(session);
            // Loading the compiler and the engine is not to count against the first client's time limit.
            session.run(session.read(
                            compiler.compile("SELECT 1", session.schemas()).toBytes()))
                    .toList();
            try (PlanServer server = new PlanServer(session, listener, limits, compiler, this::report)) {
                StopSignals stop = new StopSignals();
                console.print(server.url() + "\n");
                stop.await();
            }
        }
        return 0;
    }

    private record Compiler(Session session) implements QueryCompiler {
        @Override
        public Plan compile(String sql, TableSchemas tables) {
            return SqlCompiler.of(table -> tables.find(table).orElseThrow())
                    .withTables(session::tables)
                    .compile(sql);
        }

        @Override
        public int maxLength() {
            return SqlCompiler.MAX_LENGTH;
        }
    }

    private Listener.@Nullable Tls tls() {
        if (certificate != null && key != null) {
            return new Listener.Tls(certificate, key);
        }
        if (certificate != null || key != null) {
            throw FerryException.usage("--tls-cert and --tls-key go together");
        }
        return null;
    }

    /** A mistyped path or password is for the one who starts the server to see, not for its clients. */
    private void checkGivenTables(Session session) {
        if (!tables.jdbc.isEmpty()) {
            session.tables();
        }
        for (String table : tables.tables) {
            if (session.files(new Source.Table(List.of(table.substring(0, table.indexOf('=')))))
                    .isEmpty()) {
                throw FerryException.missingInput("there is no file for --table " + table);
            }
        }
    }

    private void report(Throwable bug) {
        console.report(
                "ferry serve",
                bug instanceof FerryException known ? known : FerryException.internal(bug.toString(), bug));
    }
}
