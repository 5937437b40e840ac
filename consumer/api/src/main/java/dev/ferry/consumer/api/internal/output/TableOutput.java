package dev.ferry.consumer.api.internal.output;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes rows in aligned columns, under their names and types. */
public final class TableOutput {
    private static final int TERMINAL_ROWS = 100;
    /** Columns are aligned a page at a time, so that memory is bounded. They never get narrower. */
    private static final int PAGE_CELLS = 200_000;

    private static final String NULL = "NULL";
    private static final String GAP = "  ";

    private final Schema schema;
    private final Writer out;
    private final int[] widths;

    public TableOutput(Schema schema, Writer out) {
        this.schema = schema;
        this.out = out;
        this.widths = new int[schema.size()];
    }

    public void write(Cursor rows, boolean terminal) throws IOException {
        List<String> names = measured(i -> Visible.text(schema.name(i)));
        List<String> types = measured(i -> Visible.text(schema.type(i).label()));
        int pageRows = terminal ? TERMINAL_ROWS : Math.max(1, PAGE_CELLS / Math.max(1, schema.size()));
        long count = 0;
        Object[] row = rows.next();
        do {
            List<List<String>> page = new ArrayList<>();
            for (; row != null && page.size() < pageRows; row = rows.next()) {
                Object[] values = row;
                page.add(measured(i -> cell(values[i], schema.type(i))));
            }
            if (count == 0) {
                line(names);
                line(types);
                line(Arrays.stream(widths).mapToObj("-"::repeat).toList());
            }
            for (List<String> cells : page) {
                line(cells);
            }
            count += page.size();
        } while (row != null && !terminal);
        out.write(
                row != null
                        ? "(the first " + count + " rows; pipe the output or use --output for all)\n"
                        : "(" + count + (count == 1 ? " row)\n" : " rows)\n"));
    }

    private static String cell(@Nullable Object value, Type type) {
        if (value == null) {
            return NULL;
        }
        String text = Visible.text(TextOutput.cell(value, type));
        return text.equals(NULL) ? '"' + text + '"' : text;
    }

    private List<String> measured(IntFunction<String> cells) {
        List<String> line = new ArrayList<>(widths.length);
        for (int i = 0; i < widths.length; i++) {
            line.add(cells.apply(i));
            widths[i] = Math.max(widths[i], width(line.get(i)));
        }
        return line;
    }

    private void line(List<String> cells) throws IOException {
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(widths[i] - width(cells.get(i)));
            out.write(i == 0 ? "" : GAP);
            if (schema.type(i).kind().isNumeric()) {
                out.write(padding + cells.get(i));
            } else {
                out.write(i == widths.length - 1 ? cells.get(i) : cells.get(i) + padding);
            }
        }
        if (widths.length > 0) {
            out.write('\n');
        }
    }

    private static int width(String text) {
        return text.codePoints().map(Visible::cells).sum();
    }
}
