package dev.ferry.consumer.iceberg.internal;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the library's failures. Its own messages quote URLs and metadata, either of which may hold a secret. */
final class Damage {
    private Damage() {}

    static FerryException of(String what, Throwable failure) {
        String reason = Stream.of(Objects.toString(
                                failure.getMessage(), failure.getClass().getSimpleName())
                        .replaceFirst("(?s)[\\s:]*[{\\[\"].*", "")
                        .split(" ", -1))
                .map(Source::withoutSecrets)
                .collect(Collectors.joining(" "));
        return FerryException.queryFailed("cannot read " + what + ": " + reason);
    }
}
