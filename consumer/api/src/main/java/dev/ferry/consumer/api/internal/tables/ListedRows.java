package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.pages.ColumnValues;
import dev.ferry.consumer.api.internal.pages.PageFile;
import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.EarlyValues;
import dev.ferry.consumer.api.table.ListedColumn;
import dev.ferry.consumer.api.table.ListedFile;
import dev.ferry.consumer.api.table.ListedFile.DeletedKeys;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a listed file that are not deleted, in the table's types. */
final class ListedRows implements Cursor {
    private final String label;
    private final ListedFile file;
    private final Set<Integer> inOldCalendar;
    private final PageFile pages;
    private final Reading wanted;
    private final List<Reading> keys = new ArrayList<>();
    private int nextGroup;
    private long leftInGroup;
    private long position;

    ListedRows(String table, List<ListedColumn> columns, ListedFile file) {
        this.label = table + " (" + file.path() + ")";
        this.file = file;
        Footer footer = ListedScans.footer(file);
        inOldCalendar = footer.inOldCalendar().keySet();
        Type ids = footer.fieldIds();
        pages = new PageFile(file.path());
        try {
            Type stored = Type.struct(Schema.of(
                    footer.names(),
                    IntStream.range(0, footer.columns().size())
                            .mapToObj(pages::type)
                            .toList()));
            wanted = new Reading(columns, stored, ids);
            file.deletedKeys().forEach(deleted -> keys.add(new Reading(deleted.columns(), stored, ids)));
        } catch (RuntimeException e) {
            pages.close();
            throw pages.failure(e);
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        try {
            while (leftInGroup > 0 || openNextGroup()) {
                leftInGroup--;
                @Nullable Object[] row = wanted.next();
                boolean deleted =
                        position <= Integer.MAX_VALUE && file.deletedRows().get((int) position);
                position++;
                for (int i = 0; i < keys.size(); i++) {
                    deleted |= nextHasDeletedKey(keys.get(i), file.deletedKeys().get(i));
                }
                if (!deleted) {
                    return wanted.widen(row);
                }
            }
            return null;
        } catch (IOException | RuntimeException e) {
            throw pages.failure(e);
        }
    }

    private static boolean nextHasDeletedKey(Reading columns, DeletedKeys deleted) {
        List<@Nullable Object> key = DeletedKeys.key(columns.widen(columns.next()));
        return deleted.keys().stream().anyMatch(set -> set.contains(key));
    }

    private boolean openNextGroup() throws IOException {
        while (nextGroup < pages.groups()) {
            int group = nextGroup++;
            leftInGroup = pages.rows(group);
            if (leftInGroup > 0) {
                wanted.open(group);
                for (Reading key : keys) {
                    key.open(group);
                }
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        pages.close();
    }

    /** Some columns, at the same row as the others. */
    private final class Reading {
        private final List<Binding> bindings;
        private final @Nullable Object[] constants;
        private final @Nullable ColumnValues[] values;

        Reading(List<ListedColumn> columns, Type stored, Type ids) {
            bindings = columns.stream()
                    .map(column -> Binding.of(label, column, stored, ids))
                    .toList();
            constants = bindings.stream()
                    .map(binding -> binding.constant(file.constants()))
                    .toArray();
            values = new ColumnValues[columns.size()];
        }

        void open(int group) throws IOException {
            for (int i = 0; i < values.length; i++) {
                Binding binding = bindings.get(i);
                values[i] = binding.isAbsent() ? null : pages.values(group, binding.position(), value -> value);
            }
        }

        @Nullable
        Object[] next() {
            @Nullable Object[] row = new Object[values.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = values[i] == null ? null : values[i].next();
            }
            return row;
        }

        @Nullable
        Object[] widen(@Nullable Object[] row) {
            for (int i = 0; i < row.length; i++) {
                Binding binding = bindings.get(i);
                if (!inOldCalendar.isEmpty()
                        && inOldCalendar.contains(binding.position())
                        && EarlyValues.isEarly(row[i])) {
                    throw EarlyValues.refusal(binding.column().name(), label);
                }
                row[i] = values[i] == null ? constants[i] : binding.value(label, row[i], file.constants());
            }
            return row;
        }
    }
}
