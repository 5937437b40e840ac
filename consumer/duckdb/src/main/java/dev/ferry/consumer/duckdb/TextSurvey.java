package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.DataFile;
import dev.ferry.consumer.api.spi.Layout;
import dev.ferry.consumer.api.tables.IoErrors;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one quick pass over a delimited file showed. DuckDB's reader is fastest when it parses values itself, but it
 * rounds those that do not fit and lets a row end in extra empty fields. The pass proves that the file has neither.
 *
 * @param regular whether every row has the layout's width, ordinary quotes and the same line end
 * @param plain for each field, whether the reader gives all its values exactly
 */
record TextSurvey(boolean regular, boolean hasEmptyRows, List<Boolean> plain) {
    private static final long PART_BYTES = 16 << 20;
    private static final long GLANCE_BYTES = 1 << 18;

    /**
     * Reads the file or, unless {@code whole}, only enough to see whether it starts regularly.
     *
     * @param types for each field, the type to be tried, or null for text
     */
    static TextSurvey of(
            DataFile file, Layout.Delimited layout, List<@Nullable Type> types, boolean whole, int threads) {
        List<Boolean> nonePlain = Collections.nCopies(types.size(), false);
        if (!canScan(layout)) {
            return new TextSurvey(false, true, nonePlain);
        }
        if (!whole) {
            return new TextSurvey(scan(file, layout, types, 0, GLANCE_BYTES).isRegular(), true, nonePlain);
        }
        List<RowScanner> parts = inParts(file, threads, (from, to) -> scan(file, layout, types, from, to));
        // A part starts after a line end, which is the start of a row only if no value has one in it.
        if (parts.size() > 1 && parts.stream().anyMatch(RowScanner::sawQuotedLineEnd)) {
            parts = List.of(scan(file, layout, types, 0, Long.MAX_VALUE));
        }
        RowScanner all = parts.get(0);
        parts.forEach(all::include);
        return all.survey();
    }

    /**
     * Whether a survey would take long, the first rows are regular and have neither a null nor an odd value, and no
     * later one has anything that the reader would accept wrongly.
     */
    static boolean areLargeAndLookClean(
            List<DataFile> files, Layout.Delimited layout, List<@Nullable Type> types, int threads) {
        return canScan(layout)
                && knowsNullTexts(layout)
                && List.of("", "\"", "'").contains(layout.quote())
                && files.stream().mapToLong(file -> FileVersion.of(file).size()).sum() > 2 * GLANCE_BYTES * files.size()
                && files.stream()
                        .allMatch(file ->
                                scan(file, layout, types, 0, GLANCE_BYTES).isClean(types))
                && files.stream()
                        .noneMatch(file -> inParts(file, threads, (from, to) -> hasLookalikes(file, layout, from, to))
                                .contains(true));
    }

    private static boolean hasLookalikes(DataFile file, Layout.Delimited layout, long from, long to) {
        try (InputStream bytes = file.open()) {
            bytes.skipNBytes(from);
            return Lookalikes.occurIn(bytes, to - from, layout.quote());
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }

    /** What a pass over each range of the file's bytes gives, in no order. */
    private static <T> List<T> inParts(DataFile file, int threads, BiFunction<Long, Long, T> pass) {
        int count = file.gzip() ? 1 : (int) (FileVersion.of(file).size() / PART_BYTES) + 1;
        int lanes = Math.min(count, threads);
        return IntStream.range(0, lanes)
                .parallel()
                .mapToObj(lane -> IntStream.iterate(lane, i -> i < count, i -> i + lanes)
                        .mapToObj(
                                i -> pass.apply(i * PART_BYTES, i == count - 1 ? Long.MAX_VALUE : (i + 1) * PART_BYTES))
                        .toList())
                .flatMap(List::stream)
                .toList();
    }

    static boolean knowsNullTexts(Layout.Delimited layout) {
        return List.of("", "\\N").containsAll(layout.nullTexts());
    }

    private static boolean canScan(Layout.Delimited layout) {
        return layout.delimiter().matches("\\p{ASCII}") && layout.escape().equals(layout.quote());
    }

    TextSurvey and(TextSurvey other) {
        return new TextSurvey(
                regular && other.regular,
                hasEmptyRows || other.hasEmptyRows,
                IntStream.range(0, plain.size())
                        .mapToObj(i -> plain.get(i) && other.plain.get(i))
                        .toList());
    }

    private static RowScanner scan(
            DataFile file, Layout.Delimited layout, List<@Nullable Type> types, long from, long to) {
        try (InputStream bytes = file.open()) {
            bytes.skipNBytes(from);
            RowScanner scanner = new RowScanner(layout, types);
            scanner.scan(bytes, from == 0 ? layout.linesToSkip() : 1, to - from);
            return scanner;
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }
}
