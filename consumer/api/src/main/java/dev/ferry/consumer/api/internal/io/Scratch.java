package dev.ferry.consumer.api.internal.io;

import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A private folder that is deleted when it is closed, or when the JVM stops first. One that a killed process has left is
 * deleted by the next process that makes one beside it.
 */
public final class Scratch implements AutoCloseable {
    private static final Set<Runnable> OPEN = new HashSet<>();
    private static boolean hooked;
    private static volatile boolean stopping;

    private final ClaimedFolder folder;
    private final Runnable cleanUp = this::close;

    /** In the system's folder for temporary files, which {@code TMPDIR} names unless {@code java.io.tmpdir} is set. */
    public static Scratch temporary() {
        String property = System.getProperty("java.io.tmpdir");
        String variable = Objects.requireNonNullElse(System.getenv("TMPDIR"), "");
        Path parent = Path.of(property.equals("/tmp") && !variable.isEmpty() ? variable : property)
                .toAbsolutePath();
        try {
            return new Scratch(parent);
        } catch (IOException e) {
            throw IoErrors.writing("temporary files in " + parent, e);
        }
    }

    Scratch(Path parent) throws IOException {
        synchronized (OPEN) {
            checkNotStopping();
            addHookOnce();
            folder = ClaimedFolder.create(parent);
            OPEN.add(cleanUp);
        }
        folder.sweepAround();
    }

    /** Whether the JVM is stopping and has taken the folders away, so that failures are to be expected. */
    public static boolean isStopping() {
        return stopping;
    }

    /** Runs brief work wholly before the JVM's stop deletes any folder, or else not at all. */
    static void beforeCleanUp(Runnable work) {
        synchronized (OPEN) {
            checkNotStopping();
            work.run();
        }
    }

    public Path folder() {
        return folder.path();
    }

    @Override
    public void close() {
        folder.delete();
        forget(cleanUp);
    }

    /** Has the JVM's stop do this too, unless it is forgotten first. */
    public static void runAtExit(Runnable cleanUp) {
        synchronized (OPEN) {
            checkNotStopping();
            addHookOnce();
            OPEN.add(cleanUp);
        }
    }

    public static void forget(Runnable cleanUp) {
        synchronized (OPEN) {
            OPEN.remove(cleanUp);
        }
    }

    private static void addHookOnce() {
        if (!hooked) {
            Runtime.getRuntime().addShutdownHook(new Thread(Scratch::closeAll, "ferry-cleanup"));
            hooked = true;
        }
    }

    private static void checkNotStopping() {
        if (stopping) {
            throw FerryException.queryFailed("the program is stopping");
        }
    }

    private static void closeAll() {
        synchronized (OPEN) {
            stopping = true;
            List.copyOf(OPEN).forEach(Runnable::run);
        }
    }
}
