package dev.ferry.consumer.spark.internal.source;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes a failure from an executor to the caller as text, which is all that Spark Connect keeps of it. */
public final class CarriedFailure {
    private static final Pattern FORM =
            Pattern.compile("(?:java\\.lang\\.IllegalStateException: )?\\{ferry ([A-Z_]+) ([A-Za-z0-9+/=]*)}");

    private CarriedFailure() {}

    /** Runs work on an executor. */
    static <T> T carrying(Supplier<T> work) {
        try {
            return work.get();
        } catch (FerryException e) {
            String reason = Base64.getEncoder().encodeToString(e.reason().getBytes(StandardCharsets.UTF_8));
            throw new IllegalStateException("{ferry " + e.kind().name() + " " + reason + "}", e.getCause());
        }
    }

    /** The failure that a message carries. */
    public static Optional<FerryException> in(Throwable carrier) {
        Matcher form = FORM.matcher(String.valueOf(carrier.getMessage()));
        if (!form.matches()) {
            return Optional.empty();
        }
        String reason = new String(Base64.getDecoder().decode(form.group(2)), StandardCharsets.UTF_8);
        return Optional.of(new FerryException(ErrorKind.valueOf(form.group(1)), reason, carrier.getCause()));
    }
}
