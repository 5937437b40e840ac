package dev.ferry.plans.internal;

import dev.ferry.plans.FerryException;

/** Refuses a plan that is too large for this JVM before the work starts, so that no thread runs out of memory. */
public final class Heap {
    private static final long BYTES = Runtime.getRuntime().maxMemory();

    /** SQL and explanations are copied and escaped several times on their way out. */
    private static final int BYTES_PER_CHARACTER = 32;

    private static final long MAX_CHARACTERS = 200_000_000;

    private Heap() {}

    /** Throws {@code unsupported} unless the heap is so large. {@code what} names what needs it. */
    public static void require(long bytes, String what) {
        if (bytes > BYTES) {
            throw FerryException.unsupported(what + " is past the limit for a Java heap of " + (BYTES >> 20)
                    + " MiB; raise the heap, as with JAVA_OPTS=-Xmx" + (1 + ((2 * bytes) >> 30)) + "g");
        }
    }

    /** Throws {@code unsupported} unless a text made from a plan, such as its SQL, may be so long. */
    public static void requireText(long characters, String what) {
        if (characters > MAX_CHARACTERS) {
            throw FerryException.unsupported(what + " is longer than the limit of " + MAX_CHARACTERS + " characters");
        }
        require(characters * BYTES_PER_CHARACTER, what);
    }
}
