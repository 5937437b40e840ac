package dev.ferry.consumer.api.spi;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;

/** Turns the text of a path or a URL into a {@link Path}. */
public final class Locations {
    private static final class Stores {
        static final List<RemoteStore> ALL =
                ServiceLoader.load(RemoteStore.class, RemoteStore.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();
    }

    private Locations() {}

    /**
     * A local path, a {@code file:} URL, or one such as {@code s3://bucket/key}. A percent sign is no escape. This opens no
     * connection.
     */
    public static Path path(String text) {
        Optional<String> scheme = scheme(text);
        if (scheme.isEmpty()) {
            return Path.of(text);
        }
        if (!isRemote(text)) {
            return Path.of(afterHost(text));
        }
        if (!text.equals(withoutSecrets(text))) {
            throw FerryException.usage(withoutSecrets(text)
                    + " has a user, a password or parameters; give keys in the environment or in a profile instead");
        }
        return Stores.ALL.stream()
                .filter(store -> store.has(scheme.get()))
                .findFirst()
                .orElseThrow(() -> FerryException.unsupported("cannot open " + text
                        + ": Ferry opens local files and, with ferry-s3 on the class path, s3:// URLs"))
                .path(text);
    }

    /** The scheme of a URL, in lower case. */
    private static Optional<String> scheme(String text) {
        int end = text.indexOf(":/");
        return end > 0 && text.substring(0, end).matches("[A-Za-z][A-Za-z0-9+.-]+")
                ? Optional.of(text.substring(0, end).toLowerCase(Locale.ROOT))
                : Optional.empty();
    }

    /** Whether the text names something on another machine. */
    public static boolean isRemote(String text) {
        return scheme(text)
                .filter(scheme -> !scheme.equals("file") || afterHost(text).startsWith("//"))
                .isPresent();
    }

    public static boolean isRemote(Path path) {
        return path instanceof RemotePath;
    }

    /** A loop, since every run asks, and a new JVM takes time to link a lambda. */
    public static boolean anyIsRemote(List<Path> paths) {
        for (Path path : paths) {
            if (isRemote(path)) {
                return true;
            }
        }
        return false;
    }

    /** The URL as a message may show it. */
    public static String withoutSecrets(String url) {
        return Source.withoutSecrets(url);
    }

    /** As {@link Files#isDirectory}, which is false for a local folder that the user may not look at, too. */
    public static boolean isVisibleFolder(Path path) {
        try {
            return Files.isDirectory(path);
        } catch (FerryException e) {
            if (e.kind() == ErrorKind.NOT_ALLOWED) {
                return false;
            }
            throw e;
        }
    }

    private static String afterHost(String fileUrl) {
        return fileUrl.substring("file:".length()).replaceFirst("^//(localhost)?/", "/");
    }
}
