package dev.ferry.consumer.api.output;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.tables.DelimitedText;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CSV and TSV, exactly or for a spreadsheet. */
final class DelimitedOutput {
    /** So much of a stream waits for its header, which says whether a row of only nulls follows. */
    private static final int HELD_CHARACTERS = 1 << 20;

    /** Tells a spreadsheet that the text is UTF-8. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Schema schema;
    private final char delimiter;
    private final boolean terminal;
    private final @Nullable Pattern formulaStart;
    private boolean sawNullRow;

    DelimitedOutput(Schema schema, Format format, boolean terminal) {
        this.schema = schema;
        this.delimiter = format == Format.TSV ? '\t' : ',';
        this.terminal = terminal;
        // A spreadsheet that expects another delimiter starts a cell after that, or a line break, in spite of quotes.
        this.formulaStart = format == Format.SPREADSHEET ? Pattern.compile("(^|[;\t\r\n])(?=[ \"]*+[=+\\-@])") : null;
    }

    /** Tells whether the header was right about rows of only nulls. */
    boolean write(Cursor rows, Writer out) throws IOException {
        StringWriter held = new StringWriter();
        boolean holds = !terminal && formulaStart == null;
        var row = rows.next();
        for (; row != null && holds && held.getBuffer().length() < HELD_CHARACTERS; row = rows.next()) {
            write(row, held);
        }
        boolean announced = sawNullRow;
        out.write((formulaStart == null || terminal ? "" : BYTE_ORDER_MARK) + header(announced) + held);
        for (; row != null; row = rows.next()) {
            write(row, out);
        }
        return announced == sawNullRow;
    }

    void write(Cursor rows, Path file) throws IOException {
        try (Writer out = TextOutput.writer(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
            if (write(rows, out)) {
                return;
            }
        }
        Path first = Files.move(file, file.resolveSibling("with-the-first-header"));
        try (InputStream body = Files.newInputStream(first);
                OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            body.skipNBytes(header(false).getBytes(StandardCharsets.UTF_8).length);
            out.write(header(true).getBytes(StandardCharsets.UTF_8));
            body.transferTo(out);
        }
        Files.delete(first);
    }

    private String header(boolean hasNullRows) {
        List<String> names =
                schema.names().stream().map(name -> shown(name, Type.STRING)).toList();
        return DelimitedText.header(names, delimiter, hasNullRows) + "\n";
    }

    private void write(@Nullable Object[] row, Writer out) throws IOException {
        boolean onlyNulls = true;
        for (int i = 0; i < row.length; i++) {
            if (i > 0) {
                out.write(delimiter);
            }
            Object value = row[i];
            if (value != null) {
                Type type = schema.type(i);
                out.write(DelimitedText.field(shown(TextOutput.cell(value, type), type), delimiter));
                onlyNulls = false;
            }
        }
        out.write('\n');
        sawNullRow |= onlyNulls;
    }

    private String shown(String text, Type type) {
        String inert = formulaStart == null || (type.kind().isNumeric() && !text.equals("-Infinity"))
                ? text
                : formulaStart.matcher(text).replaceAll("$1'");
        return terminal ? Visible.text(inert) : inert;
    }
}
