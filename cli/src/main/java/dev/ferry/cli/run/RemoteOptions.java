package dev.ferry.cli.run;

import dev.ferry.cli.console.LibraryLogs;
import dev.ferry.cli.options.TokenOption;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.flight.RemoteSession;
import dev.ferry.plans.FerryException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that send plans to a server. */
final class RemoteOptions {
    @Option(
            names = "--remote",
            paramLabel = "URL",
            description = "Run on a ferry serve: grpc://HOST:PORT or grpc+tls://HOST:PORT.")
    @Nullable
    String url;

    @Mixin
    TokenOption token = new TokenOption();

    @Option(
            names = "--tls-ca",
            paramLabel = "FILE",
            description = "The certificates to trust for --remote, as PEM. Default: the JDK's.")
    @Nullable
    Path trusted;

    /** Refuses what would be ignored. */
    void check(boolean hasLocalOptions, boolean hasLimits) {
        if (url != null && hasLimits) {
            throw FerryException.usage(
                    "the server has its own limits, so --remote goes with none of --memory-limit, --threads and --timeout; see ferry serve --help");
        }
        if (url == null && (token.file != null || trusted != null)) {
            throw FerryException.usage("--token-file and --tls-ca go with --remote");
        }
        if (url != null && hasLocalOptions) {
            throw FerryException.usage(
                    "the server has its own engine and tables, so --remote goes with none of --data, --table, --db, --jdbc, --as-of, --engine, --allow-read, --allow-write and --validate");
        }
    }

    /** Null for a local run, which then loads nothing of Flight. */
    @Nullable
    RemoteSession open(Session local) {
        if (url == null) {
            return null;
        }
        LibraryLogs.quiet();
        return new RemoteSession(url, token.read(), trusted, local);
    }
}
