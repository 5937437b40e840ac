package dev.ferry.cli.options;

import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** For the options whose file or folder may be in an object store. */
public final class PathOrUrl implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
        try {
            return Locations.path(text);
        } catch (FerryException e) {
            // Picocli would quote the text with any other exception, and the text may hold a key.
            throw new TypeConversionException(e.reason());
        }
    }
}
