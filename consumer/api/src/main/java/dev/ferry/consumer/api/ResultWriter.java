package dev.ferry.consumer.api;

import dev.ferry.consumer.api.output.OutputFile;
import dev.ferry.consumer.api.output.Scratch;
import dev.ferry.consumer.api.output.TextOutput;
import dev.ferry.consumer.api.spi.ArrowFormat;
import dev.ferry.consumer.api.tables.IoErrors;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a result with the writer that its format needs: the engine's own, Arrow's or that of text. */
record ResultWriter(Result result, RunningQuery query, Format format) {
    OutputFile stage(Path file) {
        OutputFile output = new OutputFile(file);
        try (result) {
            if (format == Format.ARROW) {
                try (OutputStream bytes = Files.newOutputStream(output.staged(), StandardOpenOption.CREATE_NEW)) {
                    ArrowFormat.find().write(result, bytes);
                }
            } else if (!export(output.staged())) {
                TextOutput.write(result.schema(), query.rows(), format, output.staged());
            }
            return output;
        } catch (IOException e) {
            output.close();
            throw IoErrors.writing(file, e);
        } catch (FerryException e) {
            output.close();
            throw output.named(e);
        } catch (RuntimeException | Error e) {
            output.close();
            throw e;
        }
    }

    void write(OutputStream out, boolean terminal) {
        try (result) {
            if (format == Format.PARQUET) {
                try (Scratch scratch = Scratch.temporary()) {
                    Path file = scratch.folder().resolve("result");
                    export(file);
                    Files.copy(file, out);
                    out.flush();
                }
            } else if (format == Format.ARROW) {
                ArrowFormat.find().write(result, out);
            } else {
                TextOutput.write(result.schema(), query.rows(), format, out, terminal);
            }
        } catch (IOException e) {
            throw IoErrors.writing("the result", e);
        }
    }

    private boolean export(Path file) {
        boolean done = query.call(engine -> engine.export(file, format));
        if (!done && format == Format.PARQUET) {
            throw FerryException.unsupported("this engine does not write Parquet");
        }
        return done;
    }
}
