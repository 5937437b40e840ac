package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.tables.PlanFiles;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.model.Walk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files and folders that one run of a plan writes. Each is staged beside its place, and renamed when the plan has succeeded. */
final class FileSinks implements AutoCloseable {
    private final OpenEngine open;
    private final Access access;
    private final Map<Path, OutputFile> staged = new LinkedHashMap<>();
    private final Set<Path> folders = new HashSet<>();

    FileSinks(OpenEngine open, Access access) {
        this.open = open;
        this.access = access;
    }

    boolean any() {
        return !staged.isEmpty();
    }

    /** The rows are asked for only once the file may be written. */
    void stage(Rel.Sink sink, Supplier<Result> rows) {
        Path file = target(sink);
        if (staged.containsKey(file)) {
            throw twice(file);
        }
        try (Result result = rows.get()) {
            Format format = Format.valueOf(sink.format().name());
            Partitioning partitioning = sink.partitioning();
            if (partitioning == null) {
                staged.put(file, result.stage(file, format));
            } else {
                staged.put(file, result.stage(file, format, partitioning));
                folders.add(file);
            }
        }
    }

    Path target(Rel.Sink sink) {
        Path path = PlanFiles.target(sink.uri(), access);
        if (sink.partitioning() == null
                && !Locations.isRemote(path)
                && Files.exists(path)
                && !Files.isRegularFile(path)) {
            throw FerryException.notAllowed("the plan writes " + sink.uri() + ", but " + path + " is not a file");
        }
        return path;
    }

    /** A staged folder is not seen by the rest of the plan, which would get its old rows. */
    void checkReads(Rel query, Function<Source, List<Path>> files) {
        for (Path folder : folders) {
            for (Rel relation : Walk.relations(List.of(query))) {
                if (relation instanceof Rel.Read read
                        && files.apply(read.source()).stream().anyMatch(file -> file.startsWith(folder))) {
                    throw FerryException.unsupported(
                            "the plan reads " + folder + " after writing partitions to it; make that a second plan");
                }
            }
        }
    }

    /** A later part of the plan may have read a file, or changed it as a table. */
    void checkAgain(Set<Path> changedTables) {
        for (Path file : staged.keySet()) {
            if (!folders.contains(file)) {
                open.checkIsNoInput(file);
            }
            if (changedTables.stream().anyMatch(table -> table.startsWith(file))
                    || staged.keySet().stream().anyMatch(other -> other.startsWith(file) && !other.equals(file))) {
                throw twice(file);
            }
        }
    }

    Stream<OutputFile> staged() {
        return staged.values().stream();
    }

    private FerryException twice(Path file) {
        return folders.contains(file)
                ? FerryException.lacking("writing to the partitioned folder " + file + " twice in one plan")
                : FerryException.invalid("the plan writes " + file + " twice");
    }

    @Override
    public void close() {
        staged.values().forEach(OutputFile::close);
    }
}
