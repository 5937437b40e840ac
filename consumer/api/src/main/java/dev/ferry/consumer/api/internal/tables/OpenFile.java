package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.internal.text.HeaderGuess;
import dev.ferry.consumer.api.internal.text.TextFile;
import dev.ferry.consumer.api.spi.ArrowTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file whose start or footer has been read, so that its columns are known. */
sealed interface OpenFile {
    DataFile file();

    /** Its own columns. Those of JSON are the keys of its first rows. */
    List<String> names();

    record InParquet(DataFile file, Footer footer) implements OpenFile {
        @Override
        public List<String> names() {
            return footer.names();
        }
    }

    record InArrow(DataFile file, ArrowTable table, List<String> names) implements OpenFile {}

    /** The guess is that of the header, where no plan gave names. */
    record InText(
            DataFile file,
            TextFile text,
            List<String> names,
            @Nullable HeaderGuess guess) implements OpenFile {}

    /** What messages call it. */
    default String label(String table) {
        return table + " (" + file().path() + ")";
    }
}
