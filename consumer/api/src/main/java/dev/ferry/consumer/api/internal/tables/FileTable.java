package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Parallel;
import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.internal.schema.Evidence;
import dev.ferry.consumer.api.internal.schema.Meaning;
import dev.ferry.consumer.api.internal.schema.Members;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.schema.Spelling;
import dev.ferry.consumer.api.internal.text.DeclaredText;
import dev.ferry.consumer.api.internal.text.HeaderFinder;
import dev.ferry.consumer.api.internal.text.HeaderGuess;
import dev.ferry.consumer.api.internal.text.TextBytes;
import dev.ferry.consumer.api.internal.text.TextFile;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.consumer.api.internal.text.TextTable;
import dev.ferry.consumer.api.spi.ArrowFormat;
import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.table.Request;
import dev.ferry.consumer.api.table.Table;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of files: the union by name of their columns, and of those that their folders' names give. */
final class FileTable implements Table {
    /** A gzip file holds its own name too. */
    private static final int EMPTY_PACKED_BYTES = 300;

    private final String label;
    private final List<DataFile> files;
    private final Map<Path, FileVersion> versions = new HashMap<>();
    private final boolean remote;
    private final TextSettings settings;
    private final int threads;
    private final Deadline deadline;

    private @Nullable Inferred inferred;

    private record Inferred(Schema schema, List<Members.Column> columns, Meaning meaning) {}

    FileTable(String label, List<DataFile> files, TextSettings settings, int threads, Deadline deadline) {
        this.label = label;
        this.files = files;
        this.settings = settings;
        this.threads = threads;
        this.deadline = deadline;
        this.remote = files.stream().anyMatch(file -> Locations.isRemote(file.path()));
        for (DataFile file : files) {
            try {
                versions.put(file.path(), FileVersion.of(file.path()));
            } catch (IOException e) {
                throw IoErrors.reading(file.path(), e);
            }
        }
    }

    @Override
    public void checkUnchanged() {
        each(files, remote ? deadline::check : () -> {}, file -> {
            Objects.requireNonNull(versions.get(file.path())).checkUnchanged();
            return file;
        });
    }

    /** Requests for remote files overlap. */
    private <T> List<T> each(List<DataFile> some, Runnable check, Function<DataFile, T> work) {
        if (remote) {
            return Parallel.map(some, work, check);
        }
        List<T> results = new ArrayList<>();
        for (DataFile file : some) {
            check.run();
            results.add(work.apply(file));
        }
        return results;
    }

    @Override
    public Schema schema() {
        return inferred().schema();
    }

    @Override
    public Set<String> zones() {
        return withContent().stream()
                .limit(1)
                .map(file -> open(file, null))
                .flatMap(file ->
                        file instanceof OpenFile.InParquet parquet ? parquet.footer().zones().stream() : Stream.empty())
                .collect(Collectors.toSet());
    }

    @Override
    public void checkUnambiguous() {
        Inferred all = inferred();
        for (int i = 0; i < all.schema().size(); i++) {
            all.meaning()
                    .check(
                            all.schema().name(i),
                            all.columns().get(i).evidence().values(),
                            all.schema().type(i));
        }
    }

    private synchronized Inferred inferred() {
        if (inferred == null) {
            List<OpenFile> opened = each(withContent(), deadline::check, file -> open(file, null));
            checkNoNotes(opened);
            TextTable texts = texts(opened, Schema.EMPTY);
            Members own = new Members();
            Members ofFolders = new Members();
            PartitionTypes noted = new PartitionTypes();
            for (OpenFile file : opened) {
                addColumns(file, texts, own);
                addFolders(file, noted, ofFolders);
            }
            List<Members.Column> columns = new ArrayList<>(own.columns());
            Names names = new Names(columns.stream().map(Members.Column::name).toList());
            for (Members.Column column : ofFolders.columns()) {
                names.find(column.name()).stream()
                        .findFirst()
                        .ifPresentOrElse(
                                same -> columns.get(same).evidence().add(column.evidence()), () -> columns.add(column));
            }
            Meaning meaning = texts.meaning(columns);
            List<Field> fields = columns.stream()
                    .map(column -> new Field(
                            column.name(), column.evidence().type("column " + column.name() + " of " + label, meaning)))
                    .toList();
            inferred = new Inferred(new Schema(fields), columns, meaning);
        }
        return inferred;
    }

    private void addColumns(OpenFile file, TextTable texts, Members columns) {
        if (file instanceof OpenFile.InParquet parquet) {
            parquet.footer()
                    .columns()
                    .forEach(column -> columns.next(column.name()).addStored(column.type(), column.range()));
        } else if (file instanceof OpenFile.InArrow arrow) {
            arrow.table()
                    .schema(file.label(label))
                    .fields()
                    .forEach(field -> columns.next(field.name()).addStored(field.type(), List.of()));
        } else if (file instanceof OpenFile.InText text) {
            HeaderGuess guess = text.guess();
            if (guess != null) {
                guess.addColumns(text.text(), texts, columns);
            } else {
                texts.addKeys(text.text(), columns);
            }
        }
        columns.endRecord();
    }

    private static void addFolders(OpenFile file, PartitionTypes noted, Members columns) {
        Names own = new Names(file.names());
        file.file().folders().forEach((key, value) -> {
            if (own.find(key).isEmpty()) {
                Evidence column = columns.next(key);
                noted.of(file.file(), key)
                        .ifPresentOrElse(
                                type -> column.addStored(type, List.of()),
                                () -> column.values().add(Sightings.of(Objects.toString(value, ""), Spelling.PLAIN)));
            }
        });
        columns.endRecord();
    }

    @Override
    public Input scan(Request request) {
        Map<DataFile, FerryException> unreadable = Collections.synchronizedMap(new LinkedHashMap<>());
        List<OpenFile> opened = new ArrayList<>();
        each(withContent(), deadline::check, file -> {
                    try {
                        return List.of(open(file, request.declared()));
                    } catch (FerryException e) {
                        if (file.folders().isEmpty()) {
                            throw e;
                        }
                        // It does no harm if the name of its folder shows that the query needs none of its rows.
                        unreadable.put(file, e);
                        return List.<OpenFile>of();
                    }
                })
                .forEach(opened::addAll);
        checkNoNotes(opened);
        return new FileScans(request, texts(opened, request.declared())).of(opened, unreadable);
    }

    /** One object in a {@code .json} file, with keys that the other files lack, is as likely their schema as a row. */
    private void checkNoNotes(List<OpenFile> opened) {
        if (opened.size() < 2) {
            return;
        }
        Map<Boolean, List<OpenFile>> isData = opened.stream()
                .collect(Collectors.partitioningBy(
                        file -> FileFormats.isData(file.file().path())));
        Set<String> columns = isData.getOrDefault(true, List.of()).stream()
                .flatMap(file -> file.names().stream())
                .collect(Collectors.toSet());
        for (OpenFile file : isData.getOrDefault(false, List.of())) {
            if (file instanceof OpenFile.InText text
                    && file.file().listed()
                    && !columns.isEmpty()
                    && !columns.containsAll(file.names())
                    && text.text().isOneObject()) {
                throw FerryException.unsupported(
                        file.file().path() + " may hold a row of " + label
                                + " or notes on it; call it .jsonl if it is a row, or else move it away or choose the table's files with a glob");
            }
        }
    }

    private TextTable texts(List<OpenFile> opened, Schema declared) {
        return textTable(
                opened.stream()
                        .flatMap(file -> file instanceof OpenFile.InText text ? Stream.of(text.text()) : Stream.empty())
                        .toList(),
                declared);
    }

    private TextTable textTable(List<TextFile> texts, Schema declared) {
        return new TextTable(label, texts, declared, settings, threads, deadline);
    }

    /** Writers leave a file without even a header for a part that has no rows. */
    private List<DataFile> withContent() {
        List<DataFile> kept = new ArrayList<>();
        each(files, deadline::check, file -> isEmptyText(file) ? List.<DataFile>of() : List.of(file))
                .forEach(kept::addAll);
        return kept.isEmpty() ? files : kept;
    }

    private boolean isEmptyText(DataFile file) {
        FileVersion version = Objects.requireNonNull(versions.get(file.path()));
        return version.size() <= EMPTY_PACKED_BYTES
                && FileFormats.extension(file.path()).matches("csv|tsv")
                && TextBytes.of(version, FileFormats.compression(FileFormats.magic(file.path())), null)
                        .isEmpty();
    }

    /** Opens it for a plan that declares these columns or, for null, to find its own. */
    private OpenFile open(DataFile file, @Nullable Schema declared) {
        FileVersion version = Objects.requireNonNull(versions.get(file.path()));
        String magic = FileFormats.magic(file.path());
        FileFormats.Kind kind = FileFormats.of(file, magic);
        if (kind == FileFormats.Kind.PARQUET) {
            return new OpenFile.InParquet(file, Footer.of(version));
        }
        if (kind == FileFormats.Kind.ARROW) {
            ArrowTable table = ArrowFormat.find().table(file.path());
            return new OpenFile.InArrow(file, table, table.names(label + " (" + file.path() + ")"));
        }
        boolean json = kind == FileFormats.Kind.JSON || kind == FileFormats.Kind.JSON_LINES;
        TextBytes bytes = TextBytes.of(version, FileFormats.compression(magic), json ? null : settings.encoding());
        HeaderGuess guess = null;
        TextFile text;
        if (json) {
            text = TextFile.json(bytes, kind == FileFormats.Kind.JSON_LINES);
        } else if (file.declared() instanceof Source.Text format) {
            if (declared == null) {
                throw FerryException.invalid("a read of delimited text needs a schema with types");
            }
            text = DeclaredText.of(
                    bytes, format, declared.names(), stored(file, declared).names());
        } else {
            HeaderFinder finder = new HeaderFinder(label, bytes, kind == FileFormats.Kind.TABS, settings);
            guess = declared == null ? new HeaderGuess(finder) : null;
            text = guess != null
                    ? guess.file(one -> textTable(List.of(one), Schema.EMPTY))
                    : finder.find(stored(file, Objects.requireNonNull(declared)));
        }
        return new OpenFile.InText(file, text, text.firstNames(), guess);
    }

    /** The columns that no folder gives, which a file without a header has in their order. */
    private static Schema stored(DataFile file, Schema declared) {
        Names keys = new Names(List.copyOf(file.folders().keySet()));
        return new Schema(declared.fields().stream()
                .filter(field -> keys.find(field.name()).isEmpty())
                .toList());
    }
}
