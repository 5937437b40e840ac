package dev.ferry.tests.tables;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows whose keys are hard to put in the names of folders. */
public final class OddKeys {
    public static final List<String> KEYS = List.of("_text", "day", "local time", "instant");

    private static final List<String> TEXTS = Arrays.asList(
            "a",
            "A",
            null,
            "a/b\\c",
            "x=y",
            "100%",
            "%41",
            " a b ",
            "a+b",
            "é日本😀",
            "e\u0301",
            "..",
            "NULL",
            "007",
            "line\nbreak\t",
            "*?[a]{b}#\"':${c}",
            "x".repeat(247));

    public static final List<List<Object>> ROWS = IntStream.range(0, TEXTS.size())
            .mapToObj(i -> {
                LocalDateTime time = i % 3 == 2
                        ? null
                        : LocalDateTime.parse(i % 3 == 0 ? "2024-02-29T00:00:00" : "1969-12-31T23:59:59.000001");
                return Arrays.<Object>asList(
                        (long) i,
                        "row " + i,
                        TEXTS.get(i),
                        time == null ? null : time.toLocalDate(),
                        time,
                        time == null ? null : time.toInstant(ZoneOffset.UTC));
            })
            .toList();

    /** Gives {@link #ROWS}. */
    public static final String QUERY = ROWS.stream()
            .map(row -> "(" + row.get(0) + ", " + literal(row.get(2)) + ", "
                    + literal(
                            row.get(4) == null
                                    ? null
                                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) row.get(4)))
                    + "::timestamp)")
            .collect(Collectors.joining(
                    ", ",
                    "SELECT n::bigint AS n, 'row ' || n AS part, _text, t::date AS day, t AS \"local time\", t::timestamptz AS instant FROM (VALUES ",
                    ") r(n, _text, t)"));

    private OddKeys() {}

    private static String literal(Object text) {
        return text == null ? "NULL" : "'" + text.toString().replace("'", "''") + "'";
    }
}
