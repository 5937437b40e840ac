package dev.ferry.consumer.api.internal.text;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.consumer.api.internal.schema.Evidence;
import dev.ferry.consumer.api.internal.schema.Members;
import dev.ferry.consumer.api.internal.schema.Sightings;
import dev.ferry.consumer.api.internal.schema.Spelling;
import dev.ferry.consumer.api.spi.Deadline;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What all the rows of a text file hold.
 *
 * @param fields of delimited text, by position
 * @param keys of JSON
 */
record Survey(List<Sightings> fields, Members keys, long rows) {
    /** As many as a relation may have columns. */
    private static final int MAX_KEYS = 100_000;

    private static final int ROWS_PER_CHECK = 4096;
    private static final long BYTES_PER_THREAD = 1 << 20;

    static Survey of(TextTable table, TextFile file) {
        int threads = (int) Math.min(table.threads(), 1 + file.bytes().version().size() / BYTES_PER_THREAD);
        try (Chunks chunks = new Chunks(List.of(new Chunks.Slice(file)), table::layout)) {
            return IntStream.range(0, threads)
                    .parallel()
                    .mapToObj(thread -> share(chunks, file, table.spelling(file), table.deadline(), Long.MAX_VALUE))
                    .reduce(Survey::and)
                    .orElseThrow();
        }
    }

    static Survey ofFirst(TextFile json, long rows) {
        try (Chunks chunks =
                new Chunks(List.of(new Chunks.Slice(json)), file -> Objects.requireNonNull(file.delimited()))) {
            return share(chunks, json, Spelling.PLAIN, Deadline.NONE, rows);
        }
    }

    /** Of as many chunks as this thread gets to. */
    private static Survey share(Chunks chunks, TextFile file, Spelling spelling, Deadline deadline, long limit) {
        List<Sightings> fields =
                Stream.generate(Sightings::new).limit(file.names().size()).toList();
        FieldSink[] sinks =
                fields.stream().map(values -> new Sink(values, spelling)).toArray(FieldSink[]::new);
        Members keys = new Members();
        Chunks.Buffer buffer = new Chunks.Buffer();
        long rows = 0;
        for (Chunks.Chunk chunk; rows < limit && (chunk = chunks.next(buffer)) != null; ) {
            Records records = file.isJson()
                    ? new JsonRecords(chunk, (json, row) -> addObject(json, keys, spelling))
                    : new DelimitedRecords(chunk, sinks);
            while (rows < limit && records.next(0)) {
                if (++rows % ROWS_PER_CHECK == 0) {
                    deadline.check();
                }
            }
        }
        return new Survey(fields, keys, rows);
    }

    private record Sink(Sightings values, Spelling spelling) implements FieldSink {
        @Override
        public void value(int row, char[] text, int from, int to, boolean quoted) {
            values.add(text, from, to, spelling);
            if (quoted) {
                values.addQuotes();
            }
        }
    }

    private static void addObject(JsonParser json, Members keys, Spelling spelling) throws IOException {
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            addValue(json, keys.next(key), spelling);
            if (keys.size() > MAX_KEYS) {
                throw new JsonParseException(json, "the rows have more than " + MAX_KEYS + " keys");
            }
        }
        keys.endRecord();
    }

    private static void addValue(JsonParser json, Evidence place, Spelling spelling) throws IOException {
        switch (json.currentToken()) {
            case VALUE_NULL -> {}
            case START_OBJECT -> {
                Members fields = place.object();
                if (fields == null) {
                    json.skipChildren();
                } else {
                    addObject(json, fields, Spelling.PLAIN);
                }
            }
            case START_ARRAY -> {
                Evidence items = place.array();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    addValue(json, items, Spelling.PLAIN);
                }
            }
            default -> {
                char[] text = json.getTextCharacters();
                int from = json.getTextOffset();
                if (json.hasToken(JsonToken.VALUE_STRING)) {
                    place.values().addString(text, from, from + json.getTextLength(), spelling);
                } else {
                    place.values().addLiteral(text, from, from + json.getTextLength());
                }
            }
        }
    }

    private Survey and(Survey other) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).add(other.fields.get(i));
        }
        keys.add(other.keys);
        return new Survey(fields, keys, rows + other.rows);
    }
}
