package dev.ferry.consumer.calcite.internal.table;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.TextRows;
import dev.ferry.consumer.calcite.internal.parquet.ParquetRows;
import dev.ferry.consumer.calcite.internal.value.RowSource;
import dev.ferry.consumer.calcite.internal.value.RowStream;
import dev.ferry.plans.types.Schema;
import java.util.List;

/** A table of files. Every file's columns are bound before any row is read. */
public final class FileTable implements RowSource {
    private final List<RowSource> files;

    public FileTable(Input.FileSet input, Schema wanted) {
        files = input.files().stream()
                .map(file -> source(Columns.label(input, file), file, wanted))
                .toList();
    }

    private static RowSource source(String label, DataFile file, Schema wanted) {
        return file.layout() instanceof Layout.Parquet
                ? new ParquetRows(label, file.path(), wanted)
                : new TextSource(file, TextRows.of(label, file, wanted));
    }

    /** The columns of the first file. */
    public static Schema schema(Input.FileSet input) {
        DataFile file = input.files().get(0);
        return file.layout() instanceof Layout.Parquet
                ? ParquetRows.schema(file.path())
                : TextRows.schema(Columns.label(input, file), file);
    }

    private record TextSource(DataFile file, TextRows rows) implements RowSource {
        private static final int GZIP_RATIO = 4;
        private static final int BYTES_PER_FIELD = 8;
        private static final int BYTES_PER_OBJECT = 100;

        @Override
        public double estimatedRows() {
            int bytesPerRow = file.layout() instanceof Layout.Delimited layout
                    ? BYTES_PER_FIELD * Math.max(1, layout.width())
                    : BYTES_PER_OBJECT;
            return (double) file.path().toFile().length() * (file.gzip() ? GZIP_RATIO : 1) / bytesPerRow;
        }

        @Override
        public RowStream scan(int[] columns) {
            return RowStream.reading(rows.scan(columns));
        }
    }

    @Override
    public double estimatedRows() {
        return files.stream().mapToDouble(RowSource::estimatedRows).sum();
    }

    @Override
    public RowStream scan(int[] columns) {
        return RowStream.concat(files, file -> file.scan(columns));
    }
}
