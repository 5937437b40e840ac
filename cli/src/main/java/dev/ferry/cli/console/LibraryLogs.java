package dev.ferry.cli.console;

import java.util.logging.LogManager;

/** The logs that gRPC writes through the JDK. */
public final class LibraryLogs {
    private LibraryLogs() {}

    /** Or each connection that breaks would print a stack trace. */
    public static void quiet() {
        if (!"debug".equalsIgnoreCase(System.getenv("FERRY_LOG_LEVEL"))) {
            LogManager.getLogManager().reset();
        }
    }
}
