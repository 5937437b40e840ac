package dev.ferry.consumer.api.internal.io;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;

/** Words a failure to read or write a file. */
public final class IoErrors {
    /** A pattern for what the system says when a file cannot grow. */
    public static final String FULL_DISK = "No space left on device|File too large|Disk quota exceeded";

    private IoErrors() {}

    public static FerryException reading(Path file, IOException e) {
        ErrorKind kind = e instanceof FileSystemException ? ErrorKind.MISSING_INPUT : ErrorKind.QUERY_FAILED;
        return new FerryException(kind, "cannot read " + file + ": " + cause(e), e);
    }

    public static FerryException writing(Object target, IOException e) {
        return new FerryException(ErrorKind.QUERY_FAILED, "cannot write " + target + ": " + cause(e), e);
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileSystemLoopException) {
            return "its symbolic links form a loop";
        }
        if (e instanceof FileSystemException failure) {
            return Objects.requireNonNullElse(
                    failure.getReason(),
                    e instanceof NotDirectoryException ? "it is not a folder" : "something else is in its way");
        }
        return Reasons.of(e, e instanceof EOFException ? "it ends too early" : "it is damaged or out of reach");
    }
}
