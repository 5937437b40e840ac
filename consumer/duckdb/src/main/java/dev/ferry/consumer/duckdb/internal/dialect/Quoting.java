package dev.ferry.consumer.duckdb.internal.dialect;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Controls;
import dev.ferry.plans.internal.Heap;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Keeps names and text from being read as SQL. */
final class Quoting {
    /** The keywords that cannot be a column's name in every place. */
    private static final Set<String> KEYWORDS = Set.of("""
            all analyse analyze and anti any array as asc asof asymmetric at authorization between bigint binary bit \
            boolean both by case cast char character check coalesce collate collation column columns concurrently \
            constraint create cross dec decimal default deferrable desc describe distinct do else end except exists \
            extract false fetch float for foreign freeze from full generated glob group grouping grouping_id having \
            ilike in initially inner inout int integer intersect interval into is isnull join lambda lateral leading \
            left like limit map national natural nchar none not notnull null nullif numeric offset on only or order \
            out outer overlaps overlay pivot pivot_longer pivot_wider placing position positional precision primary \
            qualify real references returning right row select semi setof show similar smallint some struct \
            substring summarize symmetric table tablesample then time timestamp to trailing treat trim true try_cast \
            tuple union unique unpack unpivot using values varchar variadic verbose when where window with""".split(" "));

    private Quoting() {}

    static String identifier(String name) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw FerryException.unsupported("DuckDB has no name that is empty or holds a NUL character");
        }
        return isBare(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static boolean isBare(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c >= 128 || !(Character.isLetter(c) || (i > 0 && (c == '_' || Character.isDigit(c))))) {
                return false;
            }
        }
        String lower = name.toLowerCase(Locale.ROOT);
        return !KEYWORDS.contains(lower) && !lower.startsWith("xml");
    }

    /** Control characters are spelled out: NUL would end the statement, and others would act on a terminal. */
    static String text(String value) {
        StringJoiner pieces = new StringJoiner(", ", "concat(", ")");
        for (int start = 0, end; start < value.length(); start = end) {
            end = start + 1;
            boolean control = Controls.isControl(value.charAt(start));
            while (!control && end < value.length() && !Controls.isControl(value.charAt(end))) {
                end++;
            }
            String piece = control ? "chr(" + (int) value.charAt(start) + ")" : quoted(value.substring(start, end));
            if (end - start == value.length()) {
                return piece;
            }
            Heap.requireText(pieces.add(piece).length(), "the plan's SQL");
        }
        return value.isEmpty() ? "''" : pieces.toString();
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
