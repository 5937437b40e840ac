package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** Arrow's file format, which {@code ferry-arrow} supplies, so that Arrow loads only where it is used. */
public interface ArrowFormat {
    static ArrowFormat find() {
        return ServiceLoader.load(ArrowFormat.class, ArrowFormat.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> FerryException.unsupported("Arrow files need dev.ferry:ferry-arrow on the class path"));
    }

    /** Reads the result to its end, and leaves the stream open. */
    void write(OpenResult result, OutputStream out) throws IOException;

    ArrowTable table(Path file);
}
