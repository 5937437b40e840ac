package dev.ferry.consumer.duckdb.internal.settings;

import java.util.Properties;

/** The settings that do not depend on the session. The benchmarks give their baselines the same. */
public final class CommonSettings {
    private CommonSettings() {}

    public static Properties create() {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("jdbc_stream_results", "true");
        // With such threads, a COPY that fails or is cancelled during a write can deadlock.
        options.setProperty("async_threads", "0");
        options.setProperty("max_expression_depth", "1000000");
        return options;
    }
}
