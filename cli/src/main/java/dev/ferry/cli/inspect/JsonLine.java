package dev.ferry.cli.inspect;

import com.google.gson.GsonBuilder;
import dev.ferry.consumer.api.internal.output.Visible;

/** A report as one line of JSON. */
final class JsonLine {
    private JsonLine() {}

    static String of(Object report) {
        // Gson leaves a few characters that a terminal acts on, and their escapes mean the same in JSON.
        return Visible.text(new GsonBuilder()
                        .disableHtmlEscaping()
                        .serializeNulls()
                        .create()
                        .toJson(report)) + "\n";
    }
}
