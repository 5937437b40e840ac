package dev.ferry.consumer.api.internal.text;

/** Takes the fields of one column. The characters are valid only during the call. */
interface FieldSink {
    /** Throws {@link Misfit} for a value that it cannot take. */
    void value(int row, char[] text, int from, int to, boolean quoted);

    default void none(int row) {}
}
