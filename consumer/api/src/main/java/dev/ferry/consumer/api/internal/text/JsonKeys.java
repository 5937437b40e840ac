package dev.ferry.consumer.api.internal.text;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;

/** Binds the keys of each object to columns or fields: exactly first, then ignoring case. It serves one thread. */
final class JsonKeys {
    private static final byte IGNORING_CASE = 1;
    private static final byte EXACTLY = 2;

    private final List<String> names;
    private final IntPredicate isRead;
    private final Map<String, List<Integer>> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();
    private final byte[] bound;

    JsonKeys(List<String> names, IntPredicate isRead) {
        this.names = names;
        this.isRead = isRead;
        bound = new byte[names.size()];
        for (int i = 0; i < names.size(); i++) {
            exact.computeIfAbsent(names.get(i), name -> new ArrayList<>()).add(i);
            folded.putIfAbsent(names.get(i).toLowerCase(Locale.ROOT), i);
        }
    }

    /** Moves to the value of the next key that is read, and gives its position. After the last, it gives -1. */
    int next(JsonParser json) throws IOException {
        if (json.isExpectedStartObjectToken()) {
            Arrays.fill(bound, (byte) 0);
        }
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            int position = bind(key, json);
            if (position >= 0) {
                return position;
            }
            json.skipChildren();
        }
        return -1;
    }

    private int bind(String key, JsonParser json) throws JsonParseException {
        List<Integer> namesakes = exact.get(key);
        byte how = namesakes == null ? IGNORING_CASE : EXACTLY;
        int position = -1;
        if (namesakes == null) {
            position = folded.getOrDefault(key.toLowerCase(Locale.ROOT), -1);
        } else {
            for (int i = 0; i < namesakes.size() && (i == 0 || bound[position] == EXACTLY); i++) {
                position = namesakes.get(i);
            }
        }
        if (position < 0 || bound[position] > how) {
            return -1;
        }
        if (bound[position] == how && isRead.test(position)) {
            throw new JsonParseException(json, "more than one of its keys could be " + names.get(position));
        }
        bound[position] = how;
        return isRead.test(position) ? position : -1;
    }
}
