package dev.ferry.consumer.api.internal.output;

import dev.ferry.consumer.api.internal.text.HeaderGuess;
import dev.ferry.consumer.api.internal.text.TextSettings;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes CSV and TSV, exactly or for a spreadsheet. What it writes exactly, Ferry's reader gives back whole. */
public final class DelimitedOutput {
    /** Tells a spreadsheet that the text is UTF-8. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** What a reader that has to find the header could take for another delimiter. */
    private static final Pattern OTHER_DELIMITERS = Pattern.compile("[,;|\t]");

    private final Schema schema;
    private final char delimiter;
    private final boolean terminal;
    private final @Nullable Pattern formulaStart;

    public DelimitedOutput(Schema schema, char delimiter, boolean forSpreadsheet, boolean terminal) {
        this.schema = schema;
        this.delimiter = delimiter;
        this.terminal = terminal;
        // A spreadsheet that expects another delimiter starts a cell after that, or a line break, in spite of quotes.
        this.formulaStart = forSpreadsheet ? Pattern.compile("(^|[;\t\r\n])(?=[ \"]*+[=+\\-@])") : null;
    }

    /** Whether a header has these names as they are, with no quotes. */
    public static boolean areBare(List<String> names) {
        return names.stream().noneMatch(DelimitedOutput::nameNeedsQuotes);
    }

    private static boolean nameNeedsQuotes(String name) {
        return needsQuotes(name, ',')
                || OTHER_DELIMITERS.matcher(name).find()
                || !name.equals(name.strip())
                || name.startsWith(BYTE_ORDER_MARK)
                || name.startsWith("sep=")
                || (name.chars().anyMatch(Character::isDigit) && HeaderGuess.couldBeAValue(name));
    }

    public void write(Cursor rows, Writer out) throws IOException {
        // Asked for first, so that a query that fails at once writes nothing.
        var row = rows.next();
        out.write(formulaStart == null || terminal ? "" : BYTE_ORDER_MARK);
        out.write(schema.names().stream()
                .map(name -> shown(name, Type.STRING))
                .map(name -> nameNeedsQuotes(name) ? quoted(name) : name)
                .collect(Collectors.joining(String.valueOf(delimiter), "", "\n")));
        @Nullable String[] fields = new String[schema.size()];
        for (; row != null; row = rows.next()) {
            for (int i = 0; i < fields.length; i++) {
                Object value = row[i];
                fields[i] = value == null ? null : shown(TextOutput.cell(value, schema.type(i)), schema.type(i));
            }
            write(fields, out);
        }
    }

    private void write(@Nullable String[] fields, Writer out) throws IOException {
        boolean onlyNulls = true;
        boolean quotesAll = false;
        for (String field : fields) {
            onlyNulls &= field == null;
            // Between tabs, the lines of such a row could otherwise pass for rows with stray quotes.
            quotesAll |= field != null
                    && ((delimiter == '\t' && (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0))
                            || (fields.length == 1
                                    && OTHER_DELIMITERS.matcher(field).find()));
        }
        if (onlyNulls && fields.length > 1 && formulaStart == null) {
            // Only delimiters would be one of the empty rows that spreadsheets leave.
            out.write(TextSettings.NULL_MARK);
        }
        for (int i = 0; i < fields.length; i++) {
            if (i > 0) {
                out.write(delimiter);
            }
            String field = fields[i];
            if (field != null) {
                out.write(quotesAll || needsQuotes(field, delimiter) ? quoted(field) : field);
            }
        }
        out.write('\n');
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    /** Also what a reader could take for null or for a comment. */
    private static boolean needsQuotes(String text, char delimiter) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == delimiter || c == '"' || c == '\n' || c == '\r' || c == '#') {
                return true;
            }
        }
        return text.isEmpty() || text.equals(TextSettings.NULL_MARK);
    }

    private String shown(String text, Type type) {
        String inert = formulaStart == null || (type.kind().isNumeric() && !text.equals("-Infinity"))
                ? text
                : formulaStart.matcher(text).replaceAll("$1'");
        return terminal ? Visible.text(inert) : inert;
    }
}
