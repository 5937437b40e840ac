package dev.ferry.consumer.api.internal.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;

/** The objects of a chunk of JSON: one on each line, one after another, or in an array. */
final class JsonRecords implements Records {
    static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            // Its buffers are kept by thread, and DuckDB's threads are new to Java at every call.
            .recyclerPool(com.fasterxml.jackson.core.util.JsonRecyclerPools.nonRecyclingPool())
            .streamReadConstraints(com.fasterxml.jackson.core.StreamReadConstraints.builder()
                    .maxStringLength(Chunks.MAX_ROW_BYTES)
                    .maxNestingDepth(200)
                    .build())
            .build();

    private final Chunks.Chunk chunk;
    private final ObjectSink sink;
    private final JsonParser json;
    private long line = 1;

    /** Reads one object, from its first token to its last. */
    interface ObjectSink {
        void read(JsonParser json, int row) throws IOException;
    }

    JsonRecords(Chunks.Chunk chunk, ObjectSink sink) {
        this.chunk = chunk;
        this.sink = sink;
        try {
            json = JSON.createParser(TextBytes.decoded(chunk.bytes()));
        } catch (IOException e) {
            throw chunk.file().bytes().unreadable(e);
        }
    }

    @Override
    public boolean next(int row) {
        boolean byLines = chunk.file().byLines();
        boolean inRow = false;
        try {
            JsonToken token = json.nextToken();
            while (!byLines
                    && (token == JsonToken.END_ARRAY
                            || (token == JsonToken.START_ARRAY
                                    && json.getParsingContext().getParent().inRoot()))) {
                token = json.nextToken();
            }
            if (token == null) {
                return false;
            }
            line = json.currentTokenLocation().getLineNr();
            inRow = true;
            if (token != JsonToken.START_OBJECT) {
                throw new JsonParseException(json, "it does not start with {");
            }
            sink.read(json, row);
            if (byLines && json.currentTokenLocation().getLineNr() != line) {
                throw new JsonParseException(json, "it goes on past its line; name such a file .json");
            }
            return true;
        } catch (JsonProcessingException e) {
            line = inRow ? line : json.currentLocation().getLineNr();
            throw chunk.file()
                    .bytes()
                    .malformed(
                            line(),
                            "the row is not one JSON object: "
                                    + e.getOriginalMessage()
                                            .replaceFirst("(?s) \\((start marker|for \\w+ starting).*|, from `.*", ""));
        } catch (IOException e) {
            throw chunk.file().bytes().unreadable(e);
        }
    }

    @Override
    public long line() {
        return chunk.line(line);
    }
}
