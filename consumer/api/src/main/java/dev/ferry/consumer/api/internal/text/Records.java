package dev.ferry.consumer.api.internal.text;

/** The rows of one chunk, whose fields go to sinks. */
interface Records {
    /** Gives the next row's fields to the sinks as this row of a batch. False at the end. */
    boolean next(int row);

    /** The line of the file on which the last row started. */
    long line();
}
