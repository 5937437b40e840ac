package dev.ferry.cli.console;

import dev.ferry.consumer.api.Progress;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The standard streams, and the one way in which errors and progress are reported. */
public final class Console {
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean terminal;
    private final BooleanSupplier pipeClosed;
    private final @Nullable ProgressLine progress;

    /** Streams that show no progress. {@code terminal} says whether a person reads {@code out}. */
    public Console(InputStream in, OutputStream out, PrintStream err, boolean terminal) {
        this(in, out, err, terminal, () -> false, null);
    }

    private Console(
            InputStream in,
            OutputStream out,
            PrintStream err,
            boolean terminal,
            BooleanSupplier pipeClosed,
            @Nullable ProgressLine progress) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.pipeClosed = pipeClosed;
        this.progress = progress;
    }

    public static Console system() {
        // System.out would hide a failure to write. Java cannot tell a terminal, so the launcher does.
        StandardOutput out = new StandardOutput(new FileOutputStream(FileDescriptor.out));
        PrintStream err = printing(new FileOutputStream(FileDescriptor.err));
        boolean terminal = Boolean.getBoolean("ferry.terminal");
        if (!Boolean.getBoolean("ferry.progress") || "dumb".equals(System.getenv("TERM"))) {
            return new Console(System.in, out, err, terminal, out::isPipeClosed, null);
        }
        ProgressLine line = new ProgressLine(err);
        // The reader of a pipe may write to the same terminal at any later time.
        OutputStream results = Files.isRegularFile(Path.of("/dev/stdout"))
                ? out
                : ProgressLine.before(terminal ? line::hide : line::retire, out);
        return new Console(
                System.in, results, printing(ProgressLine.before(line::hide, err)), terminal, out::isPipeClosed, line);
    }

    private static PrintStream printing(OutputStream bytes) {
        return new PrintStream(bytes, true, StandardCharsets.UTF_8);
    }

    InputStream in() {
        return in;
    }

    public OutputStream out() {
        return out;
    }

    public PrintStream err() {
        return err;
    }

    /** Whether a person reads {@link #out}. */
    public boolean terminal() {
        return terminal;
    }

    /** Opens a session that can tell its progress, if that is shown. */
    public Session open(SessionBuilder builder) {
        return (progress == null ? builder : builder.trackProgress()).open();
    }

    /** Shows the session's progress, or only the time, until something is printed or the {@link #attempt} ends. */
    public void showProgress(String subject, @Nullable Session session) {
        if (progress != null) {
            progress.show(
                    subject, () -> session == null ? new Progress(0, OptionalDouble.empty()) : session.progress());
        }
    }

    /** For output that may reach the terminal in some other way. */
    public void showNoMoreProgress() {
        if (progress != null) {
            progress.retire();
        }
    }

    public void print(String text) {
        try {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw IoErrors.writing("standard output", e);
        }
    }

    /** Prints a line that is no part of the result. */
    public void note(String line) {
        err.println(Visible.text(line));
    }

    /** Attempts each until the output's reader has gone, and gives the exit code of the first that failed. */
    public <T> int attemptEach(List<T> items, Function<T, String> subject, ToIntFunction<T> work) {
        int exit = 0;
        for (T item : items) {
            if (!pipeClosed.getAsBoolean()) {
                int code = attempt(subject.apply(item), () -> work.applyAsInt(item));
                exit = exit == 0 ? code : exit;
            }
        }
        return exit;
    }

    /** Gives the work's exit code or, having reported it under the subject's name, that of its failure. */
    public int attempt(String subject, IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (FerryException e) {
            return pipeClosed.getAsBoolean() ? 0 : report(subject, e);
        } catch (OutOfMemoryError e) {
            return report(
                    subject,
                    new FerryException(
                            ErrorKind.QUERY_FAILED, "Java ran out of memory; raise it with JAVA_OPTS=-Xmx4g", e));
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            return report(subject, unexpected(e));
        } finally {
            if (progress != null) {
                progress.hide();
            }
        }
    }

    /** Libraries unpack their native code to the temporary folder, and wrap a failure to do so in any way. */
    private static FerryException unexpected(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (Pattern.compile(IoErrors.FULL_DISK).matcher(cause.toString()).find()) {
                return new FerryException(
                        ErrorKind.QUERY_FAILED, "cannot write a temporary file: " + cause.getMessage(), failure);
            }
        }
        return FerryException.internal(failure.toString(), failure);
    }

    /** Prints {@code SUBJECT: KIND: message} on one line, and gives the exit code. */
    public int report(String subject, FerryException error) {
        if (Scratch.isStopping()) {
            return error.kind().exitCode();
        }
        boolean ours = error.kind() == ErrorKind.INTERNAL_ERROR;
        err.println(Visible.text(withoutPasswords(subject + ": " + error.kind().label() + ": " + error.getMessage())
                + (ours ? "; this is a bug in Ferry, and FERRY_LOG_LEVEL=debug shows more" : "")));
        if ("debug".equalsIgnoreCase(System.getenv("FERRY_LOG_LEVEL"))) {
            StringWriter trace = new StringWriter();
            error.printStackTrace(new PrintWriter(trace));
            err.print(withoutPasswords(trace.toString()));
        }
        return error.kind().exitCode();
    }

    /** A message may quote an argument that was given in the wrong place, and that may be or hold a password. */
    private static String withoutPasswords(String message) {
        return message.replaceAll("(jdbc:[\\w-]+:)\\S*[=@]\\S*?('?,?(?:\\s|$))", "$1...$2")
                .replaceAll("(?i)(\\b(?:postgres(?:ql)?|mysql):/+)\\S*@", "$1***@")
                .replaceAll("(?i)(--[\\w-]*password=)[^\\s']+", "$1***");
    }
}
