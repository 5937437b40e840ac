package dev.ferry.cli.console;

import dev.ferry.consumer.api.Progress;
import dev.ferry.consumer.api.internal.output.Visible;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that tells how a long run is going. It gives way to all else that is written there. */
final class ProgressLine {
    private static final long DELAY_MILLIS = 1000;
    private static final long INTERVAL_MILLIS = 200;
    private static final String ERASE = "\r\u001b[K";
    /** A line that wrapped could not be erased. */
    private static final String NO_WRAP = "\u001b[?7l";

    private static final String WRAP = "\u001b[?7h";

    private final PrintStream terminal;
    private @Nullable Thread painter;
    private boolean drawn;
    private boolean hooked;
    private boolean retired;

    ProgressLine(PrintStream terminal) {
        this.terminal = terminal;
    }

    /** Shows the line a second from now, and until {@link #hide}. */
    synchronized void show(String subject, Supplier<Progress> progress) {
        hide();
        if (!retired) {
            painter = new Thread(() -> paint(subject, progress), "ferry-progress");
            painter.setDaemon(true);
            painter.start();
        }
    }

    synchronized void hide() {
        painter = null;
        if (drawn) {
            terminal.print(ERASE);
            drawn = false;
        }
        notifyAll();
    }

    /** Hides the line for good. */
    synchronized void retire() {
        retired = true;
        hide();
    }

    /** The same stream, which does something to the line before each write. */
    static OutputStream before(Runnable giveWay, OutputStream stream) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(int value) throws IOException {
                giveWay.run();
                out.write(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                giveWay.run();
                out.write(bytes, offset, length);
            }
        };
    }

    private void paint(String subject, Supplier<Progress> progress) {
        long start = System.nanoTime();
        try {
            for (long millis = DELAY_MILLIS; pause(millis); millis = INTERVAL_MILLIS) {
                draw(text(subject, Duration.ofNanos(System.nanoTime() - start), progress.get()));
            }
        } catch (InterruptedException | IllegalStateException stopping) {
            retire();
        }
    }

    /** Tells whether the line is still this thread's. */
    private synchronized boolean pause(long millis) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (Thread.currentThread().equals(painter) && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        return Thread.currentThread().equals(painter);
    }

    private synchronized void draw(String text) {
        if (Thread.currentThread().equals(painter)) {
            if (!hooked) {
                Runtime.getRuntime().addShutdownHook(new Thread(this::retire, "ferry-progress-end"));
                hooked = true;
            }
            // The cursor rests at the start, so that what others write covers the line instead of following it.
            terminal.print(ERASE + NO_WRAP + text + WRAP + "\r");
            drawn = true;
        }
    }

    static String text(String subject, Duration time, Progress progress) {
        StringBuilder text =
                new StringBuilder(String.format(Locale.ROOT, "%d:%02d  ", time.toMinutes(), time.toSecondsPart()));
        progress.fraction().ifPresent(done -> text.append((int) (done * 100)).append("%  "));
        if (progress.rows() > 0) {
            text.append(String.format(Locale.ROOT, "%,d rows  ", progress.rows()));
        }
        return text + Visible.text(subject);
    }
}
