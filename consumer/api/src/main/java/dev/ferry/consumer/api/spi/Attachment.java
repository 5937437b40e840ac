package dev.ferry.consumer.api.spi;

import java.util.Optional;

/** An object of the caller's that holds tables, such as a JDBC connection. It is never to be closed. */
public final class Attachment {
    private final Object held;

    private Attachment(Object held) {
        this.held = held;
    }

    public static Attachment of(Object held) {
        return new Attachment(held);
    }

    /** The object, if it is of a class that the engine knows. */
    public <T> Optional<T> as(Class<T> type) {
        return Optional.of(held).filter(type::isInstance).map(type::cast);
    }

    /** The name of its class, for messages. */
    @Override
    public String toString() {
        return held.getClass().getName();
    }
}
