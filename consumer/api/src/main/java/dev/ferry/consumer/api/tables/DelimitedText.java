package dev.ferry.consumer.api.tables;

import java.util.List;
import java.util.StringJoiner;

/** How Ferry spells the fields and the header of the CSV and TSV that it writes. */
public final class DelimitedText {
    private DelimitedText() {}

    public static String field(String text, char delimiter) {
        return needsQuotes(text, delimiter) ? quoted(text) : text;
    }

    /**
     * A row of only nulls looks like the empty rows that spreadsheets leave, which are skipped. A header says that such
     * rows count by quoting its first plain name, which means nothing to other readers. Other writers quote every name,
     * or those with spaces and the like, so the mark needs a second name that stays bare.
     */
    public static String header(List<String> names, char delimiter, boolean hasNullRows) {
        StringJoiner line = new StringJoiner(String.valueOf(delimiter));
        boolean toMark = hasNullRows
                && names.stream().filter(name -> !needsQuotes(name, delimiter)).count() > 1;
        for (String name : names) {
            boolean marks = toMark && name.matches("[A-Za-z_]\\w*");
            line.add(marks ? quoted(name) : field(name, delimiter));
            toMark &= !marks;
        }
        return line.toString();
    }

    static boolean announcesNullRows(String line, List<String> names, String delimiter) {
        return (delimiter.equals(",") || delimiter.equals("\t"))
                && line.equals(header(names, delimiter.charAt(0), true))
                && !line.equals(header(names, delimiter.charAt(0), false));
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
        return text.isEmpty() || text.equals(Quoting.DUMP_NULL);
    }
}
