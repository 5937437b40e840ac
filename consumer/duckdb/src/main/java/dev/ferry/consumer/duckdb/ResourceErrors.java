package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words DuckDB's errors about a full disk and full memory, which can come in any category. */
final class ResourceErrors {
    /** The message may be inside JSON. */
    private static final Pattern WRITE = Pattern.compile(
            "Could not (?:write|fsync|truncate|open) file \\\\?\"(.*?)\\\\?\": (" + IoErrors.FULL_DISK + ")");

    private static final String SPILL_ADVICE = "; make room, or name another folder in TMPDIR";

    private ResourceErrors() {}

    static Optional<FerryException> of(SQLException e) {
        return reason(String.valueOf(e.getMessage()))
                .map(reason -> new FerryException(ErrorKind.QUERY_FAILED, reason, e));
    }

    private static Optional<String> reason(String message) {
        Matcher write = WRITE.matcher(message);
        if (write.find()) {
            return Optional.of(
                    write.group(1).contains("duckdb_temp_")
                            ? "cannot write the rows that spill from memory: " + write.group(2) + SPILL_ADVICE
                            : "cannot write " + write.group(1) + ": " + write.group(2));
        }
        if (message.contains("Out of Memory Error: failed to offload data block")) {
            return Optional.of("there is no space left for the rows that spill from memory" + SPILL_ADVICE);
        }
        Matcher memory = Pattern.compile("Out of Memory Error: (.*)").matcher(message);
        return memory.find()
                ? Optional.of("out of memory: " + memory.group(1) + "; raise --memory-limit, or lower --threads")
                : Optional.empty();
    }
}
