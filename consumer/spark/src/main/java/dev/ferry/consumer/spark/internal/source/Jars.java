package dev.ferry.consumer.spark.internal.source;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.consumer.sql.Sql;
import dev.ferry.plans.types.Type;
import java.net.URI;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.stream.Stream;

/** The jars that executors need to run Ferry's code and the user's. */
final class Jars {
    private Jars() {}

    static List<URI> ofFerry() {
        return Stream.of(
                        Type.class,
                        Engine.class,
                        Sql.class,
                        Jars.class,
                        ByteString.class,
                        de.siegmar.fastcsv.reader.CsvReader.class)
                .flatMap(Jars::holding)
                .toList();
    }

    static List<URI> withUsers(Class<?> implementation, List<Path> plugins) {
        return Stream.of(
                        ofFerry().stream(),
                        holding(implementation),
                        plugins.stream().map(Path::toUri))
                .flatMap(jars -> jars)
                .toList();
    }

    /** Classes in a folder cannot be sent, and must be on the executors' class path. */
    private static Stream<URI> holding(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source != null && source.getLocation().getPath().endsWith(".jar")
                ? Stream.of(URI.create(source.getLocation().toString()))
                : Stream.empty();
    }
}
