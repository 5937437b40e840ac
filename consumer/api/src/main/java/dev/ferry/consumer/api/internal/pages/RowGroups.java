package dev.ferry.consumer.api.internal.pages;

import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.plans.types.Kind;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Rules row groups out by their statistics. */
public final class RowGroups {
    private RowGroups() {}

    /**
     * Those that may have a row which meets the condition.
     *
     * @param positions for each of the condition's columns, its top field in the file, or {@link Columns#ABSENT}
     */
    public static BitSet matching(FileMetaData file, List<Integer> positions, Condition condition) {
        List<Footer.Column> columns = Footer.columns(file);
        Predicate<RowGroup> mayMatch = condition
                .<Predicate<RowGroup>>translate(
                        test -> Optional.of(positions.get(test.column()))
                                .filter(position -> position != Columns.ABSENT)
                                .map(columns::get)
                                .filter(column -> isReadAsStored(column, test))
                                .map(column -> new GroupBounds(file, column, test)),
                        all -> group -> all.stream().allMatch(part -> part.test(group)),
                        any -> group -> any.stream().anyMatch(part -> part.test(group)))
                .orElse(group -> true);
        List<RowGroup> groups = file.getRow_groups();
        return IntStream.range(0, groups.size())
                .filter(i -> groups.get(i).getNum_rows() > 0 && mayMatch.test(groups.get(i)))
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** Reading may round a double to a float, and pad text to a fixed length. */
    private static boolean isReadAsStored(Footer.Column column, Condition.Test test) {
        return test.holdsFor(column.type())
                && column.encoding() == Input.Parquet.Encoding.PLAIN
                && !column.type().kind().isNested()
                && !test.type().is(Kind.FIXED_CHAR)
                && !(test.type().is(Kind.FP32) && column.type().is(Kind.FP64));
    }
}
