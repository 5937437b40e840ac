package dev.ferry.consumer.api.tables;

import dev.ferry.consumer.api.TextOptions;
import dev.ferry.consumer.api.spi.ArrowFormat;
import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Inputs;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The inputs of one run of a plan. */
public final class PlanInputs implements Inputs {
    private static final Pattern ARROW_NAME = Pattern.compile("(?is).*\\.(arrows?|feather)");

    private final Function<Source.Table, Table> tables;
    private final TableTexts texts;
    private final Access access;
    private final Set<Path> filesRead;
    private final Deadline deadline;
    private final Map<Rel.Read, Input> found = new HashMap<>();

    /** Adds each file that it finds to {@code filesRead}. */
    public PlanInputs(
            Function<Source.Table, Table> tables,
            TableTexts texts,
            Access access,
            Set<Path> filesRead,
            Deadline deadline) {
        this.deadline = deadline;
        this.texts = texts;
        this.tables = tables;
        this.access = access;
        this.filesRead = filesRead;
    }

    @Override
    public Deadline deadline() {
        return deadline;
    }

    @Override
    public Input of(Rel.Read read) {
        try {
            return found.computeIfAbsent(read, key -> of(read.source(), read.schema()));
        } catch (FerryException e) {
            throw e.in(read);
        }
    }

    /** Notes the source's files as read, and opens none. One that cannot be found has none. */
    public void note(Source source) {
        try {
            if (source instanceof Source.LocalFiles local) {
                local.items().forEach(item -> filesRead.addAll(PlanFiles.find(item, access)));
            } else if (source instanceof Source.Table table && tables.apply(table) instanceof Table.InFiles inFiles) {
                filesRead.addAll(inFiles.files());
            }
        } catch (FerryException reportedWhenItIsRead) {
            // Only a run needs the source.
        }
    }

    /** The source as a plan with these columns reads it or, for null, with the columns that it has. */
    public Input of(Source source, @Nullable Schema wanted) {
        List<DataFile> files = new ArrayList<>();
        if (source instanceof Source.LocalFiles local) {
            for (Source.FileItem item : local.items()) {
                for (Path path : PlanFiles.find(item, access)) {
                    filesRead.add(path);
                    files.add(Layouts.declared(path, item.format(), wanted, texts.common()));
                }
            }
            return files.isEmpty()
                    ? new Input.Rows("no files", Objects.requireNonNullElse(wanted, Schema.EMPTY), List.of())
                    : new Input.FileSet("the plan's file", files);
        }
        String label = "table " + source;
        Table table = tables.apply((Source.Table) source);
        if (table instanceof Table.Stored stored) {
            return new Input.Stored(label, stored.names());
        }
        if (table instanceof Table.InMemory memory) {
            return memory.as(label, Objects.requireNonNullElse(wanted, memory.schema()));
        }
        if (table instanceof Table.InArrow arrow) {
            return arrow(label, arrow.batches(), wanted);
        }
        Table.InFiles inFiles = (Table.InFiles) table;
        if (inFiles.files().isEmpty()) {
            throw FerryException.missingInput(label + " has no data: there is no "
                    + (Files.isDirectory(inFiles.location()) ? "Parquet, CSV, TSV or JSON Lines file in " : "file ")
                    + inFiles.location());
        }
        filesRead.addAll(inFiles.files());
        if (inFiles.files().stream().anyMatch(PlanInputs::isArrow)) {
            if (!inFiles.files().stream().allMatch(PlanInputs::isArrow)) {
                throw FerryException.unsupported(
                        label + " has both Arrow files and others in " + inFiles.location() + "; keep one kind");
            }
            return arrow(label, ArrowFormat.find().table(inFiles.files()), wanted);
        }
        TextOptions options = texts.of((Source.Table) source);
        inFiles.files().forEach(path -> files.add(Layouts.detect(label, path, wanted, options)));
        return new Input.FileSet(label, files);
    }

    private static boolean isArrow(Path file) {
        return ARROW_NAME.matcher(file.toString()).matches();
    }

    private static Input arrow(String label, ArrowTable table, @Nullable Schema wanted) {
        return new Input.Arrow(label, wanted != null ? wanted : table.schema(label), table);
    }
}
