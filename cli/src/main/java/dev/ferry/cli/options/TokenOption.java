package dev.ferry.cli.options;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.flight.Token;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the token is. It is never an argument, which other users could see. */
public final class TokenOption {
    private static final int MAX_FILE_BYTES = 1 << 16;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A file with the server's token. Default: the variable FERRY_TOKEN.")
    @Nullable
    public Path file;

    @Nullable
    public Token read() {
        if (file == null) {
            String variable = System.getenv("FERRY_TOKEN");
            return variable == null ? null : new Token(variable);
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new Token(new String(bytes.readNBytes(MAX_FILE_BYTES), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw IoErrors.reading(file, e);
        }
    }
}
