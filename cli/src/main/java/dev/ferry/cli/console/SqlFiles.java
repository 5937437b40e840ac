package dev.ferry.cli.console;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;

/** Reads SQL from a file or from standard input. */
public final class SqlFiles {
    private static final int MOST_BYTES_A_CHARACTER = 4;

    private SqlFiles() {}

    public static String read(PlanFile file, Console console) {
        int limit = MOST_BYTES_A_CHARACTER * SqlCompiler.MAX_LENGTH;
        try (InputStream in = file.isStandardInput() ? console.in() : Files.newInputStream(file.path())) {
            byte[] bytes = in.readNBytes(limit);
            if (bytes.length == limit) {
                throw FerryException.unsupported("the SQL is longer than " + SqlCompiler.MAX_LENGTH + " characters");
            }
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new FerryException(ErrorKind.INVALID_PLAN, "this is not SQL in UTF-8; save it with that encoding", e);
        } catch (IOException e) {
            throw IoErrors.reading(file.path(), e);
        }
    }
}
