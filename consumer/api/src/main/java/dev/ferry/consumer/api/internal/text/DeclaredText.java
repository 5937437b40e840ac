package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.TextLayout;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.types.Names;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Delimited text whose layout a plan declares. */
public final class DeclaredText {
    private static final int LAST_HEADER_LINE = 1000;

    private DeclaredText() {}

    /** Columns bind by position, unless the last line that is skipped has their names in other places. */
    public static TextFile of(TextBytes bytes, Source.Text text, List<String> declared, List<String> notOfFolders) {
        String escape = text.escape().isEmpty() || text.quote().isEmpty() ? text.quote() : text.escape();
        List<String> marks = Stream.of(text.delimiter(), text.quote(), escape.equals(text.quote()) ? "" : escape)
                .filter(mark -> !mark.isEmpty())
                .toList();
        if (text.delimiter().isEmpty()
                || text.delimiter().getBytes(StandardCharsets.UTF_8).length > 4
                || !text.quote().matches("\\p{ASCII}?")
                || !escape.matches("\\p{ASCII}?")
                || Set.copyOf(marks).size() < marks.size()
                || (!text.quote().isEmpty() && text.delimiter().contains(text.quote()))
                || marks.stream().anyMatch(mark -> mark.matches("(?s).*[\r\n\0].*"))) {
            throw FerryException.unsupported("delimited text needs a delimiter of 1 to 4 bytes, and a quote and an"
                    + " escape of one ASCII character each, all different and none a line end");
        }
        TextLayout.Delimited layout = new TextLayout.Delimited(
                text.delimiter(),
                text.quote(),
                escape,
                text.linesToSkip(),
                Stream.ofNullable(text.nullText()).toList(),
                false,
                false);
        boolean storesAll = declared.size() == notOfFolders.size()
                || text.linesToSkip() > LAST_HEADER_LINE
                || firstWidth(bytes, text) != notOfFolders.size();
        return new TextFile(bytes, layout, fieldNames(bytes, text, storesAll ? declared : notOfFolders), false, false);
    }

    private static int firstWidth(TextBytes bytes, Source.Text text) {
        TopLines top = new TopLines(bytes, (int) text.linesToSkip() + 1, text.quote());
        return top.size() <= text.linesToSkip()
                ? 0
                : top.split((int) text.linesToSkip(), text.delimiter()).fields().size();
    }

    private static List<String> fieldNames(TextBytes bytes, Source.Text text, List<String> names) {
        if (text.linesToSkip() == 0 || text.linesToSkip() > LAST_HEADER_LINE) {
            return names;
        }
        TopLines top = new TopLines(bytes, (int) text.linesToSkip(), text.quote());
        // A header may be followed by a line of units, so each skipped line is tried.
        for (int line = (int) Math.min(top.size(), text.linesToSkip()) - 1; line >= 0; line--) {
            List<String> header = top.split(line, text.delimiter()).names();
            Names found = new Names(header);
            List<String> moved = IntStream.range(0, names.size())
                    .filter(i -> !names.get(i).isEmpty()
                            && !found.find(names.get(i)).isEmpty()
                            && !found.find(names.get(i)).contains(i))
                    .mapToObj(names::get)
                    .toList();
            if (!moved.isEmpty()
                    && names.stream().noneMatch(name -> found.find(name).isEmpty())) {
                return header;
            }
            if (!moved.isEmpty() && header.size() == names.size()) {
                throw bytes.malformed(
                        line + 1L,
                        "the header has the column " + moved.get(0) + " in another place than the plan, whose"
                                + " columns are " + Columns.list(names)
                                + "; give the plan all of the header's names, or their order");
            }
        }
        return names;
    }
}
