package dev.ferry.cli.launcher;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Runs a command under a lock of the operating system, which cannot outlive its holder. A clone runs this from its
 * source before anything is built, so it may use only the JDK.
 */
public final class Locked {
    /** As in {@code bin/cache.sh}. */
    private static final int UNWRITABLE = 6;

    private Locked() {}

    /** Takes the lock's file, {@code wait} or {@code skip} for when it is taken, and the command. */
    public static void main(String[] args) throws InterruptedException {
        List<String> command = List.of(args).subList(2, args.length);
        System.exit(runLocked(Path.of(args[0]), args[1].equals("wait"), command));
    }

    private static int runLocked(Path lock, boolean wait, List<String> command) throws InterruptedException {
        try (FileChannel file = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (file.tryLock() == null) {
                if (!wait) {
                    return 0;
                }
                System.err.println("ferry: waiting for another run to finish building");
                file.lock();
            }
            Process process = new ProcessBuilder(command).inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
            return process.waitFor();
        } catch (IOException e) {
            return UNWRITABLE;
        }
    }

    /** Or a signal to this process alone would leave the work going on without the lock. */
    private static void stop(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
