package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.internal.output.DelimitedOutput;
import dev.ferry.consumer.api.internal.output.JsonOutput;
import dev.ferry.consumer.api.internal.output.TableOutput;
import dev.ferry.consumer.api.internal.output.TextOutput;
import dev.ferry.consumer.api.spi.ArrowFormat;
import dev.ferry.consumer.api.spi.ExportFormat;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/** Writes a result with the writer that its format needs: the engine's own, Arrow's or that of text. */
record ResultWriter(Result result, RunningQuery query, Format format) {
    OutputFile stage(Path file) {
        try (result) {
            return filled(new OutputFile(file), this::writeFile);
        }
    }

    /** The output once the writer has staged it. After a failure it is closed. */
    static OutputFile filled(OutputFile output, Consumer<Path> writer) {
        try {
            writer.accept(output.staged());
            return output;
        } catch (FerryException e) {
            output.close();
            throw output.named(e);
        } catch (RuntimeException | Error e) {
            output.close();
            throw e;
        }
    }

    /** To a new path in a scratch folder. */
    void writeFile(Path file) {
        if (!export(file)) {
            try (OutputStream bytes = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
                writeOwn(bytes, false);
            } catch (IOException e) {
                throw IoErrors.writing(file, e);
            }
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
            } else {
                writeOwn(out, terminal);
            }
        } catch (IOException e) {
            throw IoErrors.writing("the result", e);
        }
    }

    /** Text is UTF-8 with LF line ends. On a terminal, no format passes a control character on. */
    private void writeOwn(OutputStream bytes, boolean terminal) throws IOException {
        Schema schema = result.schema();
        Writer text = TextOutput.writer(bytes);
        switch (format) {
            case ARROW -> ArrowFormat.find().write(query, bytes);
            case TABLE -> new TableOutput(schema, text).write(query.rows(), terminal);
            case CSV, TSV, SPREADSHEET ->
                new DelimitedOutput(schema, format == Format.TSV ? '\t' : ',', format == Format.SPREADSHEET, terminal)
                        .write(query.rows(), text);
            case JSON, JSONL -> JsonOutput.write(schema, query.rows(), format == Format.JSON, terminal, text);
            case MARKDOWN -> TextOutput.markdown(schema, query.rows(), text);
            case PARQUET -> throw new IllegalStateException("only engines write Parquet");
        }
        text.flush();
    }

    private boolean export(Path file) {
        if (format != Format.PARQUET
                && (format != Format.CSV
                        || !DelimitedOutput.areBare(result.schema().names()))) {
            return false;
        }
        boolean done = query.call(engine -> engine.export(file, ExportFormat.valueOf(format.name())));
        if (!done && format == Format.PARQUET) {
            throw FerryException.unsupported("this engine does not write Parquet");
        }
        return done;
    }
}
