package dev.ferry.cli.output;

import dev.ferry.cli.console.PlanFile;
import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Result;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The folder of {@code --output-dir}: STEM.FORMAT, or STEM.1.FORMAT and so on for a plan with several roots. */
final class FolderDestination implements Destination {
    private final Path folder;
    private final Format format;
    private final Map<Path, PlanFile> writers = new HashMap<>();

    FolderDestination(Path folder, Format format, List<PlanFile> plans) {
        this.folder = folder;
        this.format = format;
        plans.forEach(plan -> claim(folder.resolve(plan.stem() + "." + format.fileEnding()), plan));
        if (!Locations.isRemote(folder) && Files.exists(folder) && !Files.isDirectory(folder)) {
            throw FerryException.usage(folder + " is not a folder");
        }
    }

    @Override
    public boolean mayReplaceFiles() {
        if (Locations.isRemote(folder)) {
            return true;
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().isPresent();
        } catch (IOException noFolderYet) {
            return false;
        }
    }

    @Override
    public void check(PlanFile file, Plan plan, Session session) {
        try {
            if (!Locations.isRemote(folder) && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw IoErrors.writing(folder, e);
        }
        OutputFile.checkIsAlone(List.copyOf(paths(file, plan).values()));
        for (Path path : paths(file, plan).values()) {
            claim(path, file);
            session.checkOutput(path);
        }
    }

    /** A plan's files appear only when all of them are whole. */
    @Override
    public void write(PlanFile file, Plan plan, List<Result> results) {
        List<OutputFile> staged = new ArrayList<>();
        try {
            paths(file, plan)
                    .forEach((root, path) -> staged.add(results.get(root).stage(path, format)));
            OutputFile.commit(staged, List.of());
        } finally {
            staged.forEach(OutputFile::close);
        }
    }

    private Map<Integer, Path> paths(PlanFile file, Plan plan) {
        Map<Integer, Path> paths = new TreeMap<>();
        int roots = plan.roots().size();
        for (int root = 0; root < roots; root++) {
            if (format != Format.PARQUET || !(plan.roots().get(root).input() instanceof Rel.Ddl)) {
                paths.put(
                        root,
                        folder.resolve(file.stem() + (roots == 1 ? "" : "." + (root + 1)) + "." + format.fileEnding()));
            }
        }
        return paths;
    }

    private void claim(Path path, PlanFile plan) {
        PlanFile other = writers.putIfAbsent(path, plan);
        if (other != null && !other.equals(plan)) {
            throw FerryException.usage(other + " and " + plan + " would both write " + path + "; rename one");
        }
    }
}
