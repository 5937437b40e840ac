package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.table.Table;
import java.nio.file.Path;
import java.util.List;

/** Where a named table is. */
public sealed interface Place {
    /** Files, with the file, folder or glob that they were found at. */
    record InFiles(Path location, List<DataFile> files) implements Place {
        public InFiles(Path file) {
            this(file, List.of(new DataFile(file)));
        }

        public List<Path> paths() {
            return files.stream().map(DataFile::path).toList();
        }
    }

    record Stored(List<String> names) implements Place {}

    /** The caller's own. */
    record Given(Table table) implements Place {}
}
