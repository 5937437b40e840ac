package dev.ferry.consumer.api.internal.output;

import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Writes rows in a text format, as UTF-8 with LF line ends. */
public final class TextOutput {
    private static final int BUFFER_CHARACTERS = 1 << 16;

    private TextOutput() {}

    public static Writer writer(OutputStream bytes) {
        return new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8), BUFFER_CHARACTERS);
    }

    /** A value in one cell: nested values are JSON. */
    static String cell(Object value, Type type) {
        return type.kind().isNested() ? JsonOutput.text(value, type) : ValueText.of(value, type);
    }

    public static void markdown(Schema schema, Cursor rows, Writer out) throws IOException {
        Pattern markup = Pattern.compile("[\\\\|`*\\[\\]<>&~$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
        UnaryOperator<String> escaped =
                text -> markup.matcher(Visible.text(text)).replaceAll("\\\\$0");
        markdownRow(schema.size(), i -> escaped.apply(schema.name(i)), out);
        markdownRow(schema.size(), i -> schema.type(i).kind().isNumeric() ? "---:" : "---", out);
        for (Object[] next = rows.next(); next != null; next = rows.next()) {
            Object[] row = next;
            markdownRow(row.length, i -> row[i] == null ? "*null*" : escaped.apply(cell(row[i], schema.type(i))), out);
        }
    }

    private static void markdownRow(int size, IntFunction<String> cells, Writer out) throws IOException {
        out.write('|');
        for (int i = 0; i < size; i++) {
            out.write(" " + cells.apply(i) + " |");
        }
        out.write('\n');
    }
}
