package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.tables.PlanFiles;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files that one run of a plan writes. Each is staged beside its place, and renamed when the plan has succeeded. */
final class FileSinks implements AutoCloseable {
    private final OpenEngine open;
    private final Access access;
    private final Map<Path, OutputFile> staged = new LinkedHashMap<>();

    FileSinks(OpenEngine open, Access access) {
        this.open = open;
        this.access = access;
    }

    boolean any() {
        return !staged.isEmpty();
    }

    /** The rows are asked for only once the file may be written. */
    void stage(Rel.Sink sink, Supplier<Result> rows) {
        Path file = PlanFiles.target(sink.uri(), access);
        if (staged.containsKey(file)) {
            throw twice(file);
        }
        try (Result result = rows.get()) {
            staged.put(file, result.stage(file, Format.valueOf(sink.format().name())));
        }
    }

    /** A later part of the plan may have read a file, or changed it as a table. */
    void checkAgain(Predicate<Path> isChangedTable) {
        for (Path file : staged.keySet()) {
            open.checkIsNoInput(file);
            if (isChangedTable.test(file)) {
                throw twice(file);
            }
        }
    }

    Stream<OutputFile> staged() {
        return staged.values().stream();
    }

    private static FerryException twice(Path file) {
        return FerryException.invalid("the plan writes " + file + " twice");
    }

    @Override
    public void close() {
        staged.values().forEach(OutputFile::close);
    }
}
