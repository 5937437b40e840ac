package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.internal.schema.Evidence;
import dev.ferry.consumer.api.internal.schema.Meaning;
import dev.ferry.consumer.api.internal.schema.Members;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.schema.Spelling;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text files of one table. Whatever a header leaves open is decided by all of their rows, and only when a value
 * that depends on it is met.
 */
public final class TextTable implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Remembered<Key, Survey> SURVEYS = new Remembered<>();

    /** The quotes of a file may depend on its table's other files. */
    private record Key(
            TextFile file, TextSettings settings, @Nullable UUID table) {}

    private record Columns(Names names, List<Evidence> evidence, Meaning meaning) {}

    private final String label;
    private final TextFile[] files;
    private final String[] textColumns;
    private final TextSettings settings;
    private final int threads;
    private final transient @Nullable Deadline deadline;
    private final Once<Boolean> tabsHaveQuotes = new Once<>();
    private transient @Nullable Columns columns;
    private volatile @Nullable UUID identity;

    /** Has a lock of its own, since a survey's threads ask for it while another waits for the survey. */
    private static final class Once<T extends Serializable> implements Serializable {
        private static final long serialVersionUID = 1L;
        private @Nullable T value;

        synchronized T get(Supplier<T> work) {
            value = value == null ? work.get() : value;
            return value;
        }
    }

    public TextTable(
            String label,
            List<TextFile> files,
            Schema declared,
            TextSettings settings,
            int threads,
            Deadline deadline) {
        this.label = label;
        this.files = files.toArray(TextFile[]::new);
        this.textColumns = declared.fields().stream()
                .filter(field -> field.type().kind().isText())
                .map(Field::name)
                .toArray(String[]::new);
        this.settings = settings;
        this.threads = threads;
        this.deadline = deadline;
    }

    String label(TextFile file) {
        return label + " (" + file.bytes().version().location() + ")";
    }

    int threads() {
        return threads;
    }

    Deadline deadline() {
        return Objects.requireNonNullElse(deadline, Deadline.NONE);
    }

    Spelling spelling(TextFile file) {
        return settings.spelling(file.isJson(), !file.isJson());
    }

    /** The file's layout, with any doubt about its quotes settled. */
    TextLayout.Delimited layout(TextFile file) {
        TextLayout.Delimited layout = Objects.requireNonNull(file.delimited());
        boolean quoted = !file.quotesInDoubt()
                || tabsHaveQuotes.get(() -> TabQuotes.encloseValues(
                        Stream.of(files).filter(TextFile::quotesInDoubt).toList(), deadline()));
        return quoted ? layout : layout.withoutQuotes();
    }

    Survey survey(TextFile file) {
        if (file.quotesInDoubt() && identity == null) {
            identity = UUID.nameUUIDFromBytes(Arrays.toString(files).getBytes(StandardCharsets.UTF_8));
        }
        return SURVEYS.get(
                file.bytes().version(),
                new Key(file, settings, file.quotesInDoubt() ? identity : null),
                () -> Survey.of(this, file));
    }

    /** Adds the keys of one of its JSON files to a table's columns. */
    public void addKeys(TextFile json, Members all) {
        all.add(survey(json).keys());
    }

    /** Whether a row of its JSON has a key for this column, or else it has no row at all. */
    public boolean mayHaveKey(String column) {
        return Stream.of(files).anyMatch(TextFile::isJson)
                && (!columns().names().find(column).isEmpty()
                        || Stream.of(files)
                                .allMatch(file -> file.isJson() && survey(file).rows() == 0));
    }

    Sightings values(String column) {
        Columns all = columns();
        return all.evidence().get(all.names().find(column).get(0)).values();
    }

    Meaning meaning() {
        return columns().meaning();
    }

    public Meaning meaning(List<Members.Column> all) {
        Names texts = new Names(List.of(textColumns));
        Map<Boolean, List<Evidence>> isText = all.stream()
                .collect(Collectors.partitioningBy(
                        column -> !texts.find(column.name()).isEmpty(),
                        Collectors.mapping(Members.Column::evidence, Collectors.toList())));
        return new Meaning(
                label,
                isText.getOrDefault(false, List.of()),
                isText.getOrDefault(true, List.of()),
                Stream.of(files)
                        .flatMap(file -> Stream.ofNullable(file.delimited()))
                        .map(TextLayout.Delimited::delimiter)
                        .collect(Collectors.toSet()),
                settings.decimalMark());
    }

    private synchronized Columns columns() {
        if (columns == null) {
            Members members = new Members();
            for (TextFile file : files) {
                Survey survey = survey(file);
                members.add(survey.keys());
                for (int i = 0; i < file.names().size(); i++) {
                    members.next(file.names().get(i))
                            .values()
                            .add(survey.fields().get(i));
                }
                members.endRecord();
            }
            List<Members.Column> all = members.columns();
            columns = new Columns(
                    new Names(all.stream().map(Members.Column::name).toList()),
                    all.stream().map(Members.Column::evidence).toList(),
                    meaning(all));
        }
        return columns;
    }
}
