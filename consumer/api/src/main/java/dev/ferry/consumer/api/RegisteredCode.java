package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.spi.BoundCode;
import dev.ferry.consumer.api.spi.BoundFunction;
import dev.ferry.consumer.api.spi.BoundTransform;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.UserFunctions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The functions, aggregates and transforms of one session. */
final class RegisteredCode implements BoundCode, AutoCloseable {
    /** What jars list their classes under. It is a name here, since its package builds on this one. */
    static final String PLUGIN = "dev.ferry.consumer.api.code.Plugin";

    private final Map<String, UserCode.Scalar> functions = new TreeMap<>();
    private final Map<String, UserCode.Aggregate> aggregates = new TreeMap<>();
    private final Map<String, UserCode.Transform> transforms = new TreeMap<>();
    private final List<Path> jars;
    private final @Nullable Scratch compiled;
    private final URLClassLoader loader;

    /** The plugins that are given, and those in jars and source files. They share a class loader, so some may be libraries. */
    RegisteredCode(List<UserCode> given, List<Path> files) {
        for (Path file : files) {
            if (!Files.exists(file)) {
                throw FerryException.missingInput("there is no plugin " + file);
            }
        }
        this.compiled = files.stream().anyMatch(RegisteredCode::isSource) ? Scratch.temporary() : null;
        try {
            this.jars = List.copyOf(compiled == null ? files : PluginSources.compile(files, compiled));
        } catch (FerryException e) {
            Objects.requireNonNull(compiled).close();
            throw e;
        }
        this.loader = new URLClassLoader(
                jars.stream().map(RegisteredCode::url).toArray(URL[]::new), UserCode.class.getClassLoader());
        try {
            given.forEach(this::add);
            if (!jars.isEmpty()) {
                loadPlugins(files);
            }
        } catch (FerryException e) {
            close();
            throw e;
        }
    }

    @Override
    public List<Path> jars() {
        return jars;
    }

    @Override
    public BoundFunction function(Expr.Call call) {
        UserFunctions.checkRunnable(call);
        String name = call.function().name();
        return UserFunctions.isAggregate(call)
                ? new AggregateCall(name, call.type(), find(aggregates, "aggregate", name, call))
                : new FunctionCall(name, call.type(), find(functions, "function", name, call));
    }

    @Override
    public BoundTransform transform(Rel.Transform transform) {
        return new TransformCall(
                transform.name(),
                transform.inputSchema(),
                transform.partition(),
                transform.schema(),
                find(transforms, "transform", transform.name(), transform));
    }

    /** Throws {@code unsupported} unless all the code that the relations call is here. */
    void check(List<Rel> relations) {
        Map<String, String> extensions = new HashMap<>();
        for (Rel relation : relations) {
            if (relation instanceof Rel.Transform transform) {
                transform(transform);
            }
            try {
                for (Expr.Call call : UserFunctions.callsIn(relation)) {
                    FunctionId id = call.function();
                    String other = extensions.putIfAbsent(id.name(), id.urn());
                    if (other != null && !other.equals(id.urn())) {
                        throw FerryException.unsupported("the plan calls '" + id.name() + "' of both " + other + " and "
                                + id.urn() + ", and user code is found by its name alone");
                    }
                    function(call);
                }
            } catch (FerryException e) {
                throw e.in(relation);
            }
        }
    }

    @Override
    public void close() {
        try (compiled) {
            loader.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T find(Map<String, T> known, String what, String name, Object node) {
        T code = known.get(name);
        if (code == null) {
            throw FerryException.unsupported(
                            "the plan calls the user " + what + " '" + name + "', which is not registered"
                                    + (known.isEmpty()
                                            ? ""
                                            : " (registered: " + Columns.list(List.copyOf(known.keySet())) + ")")
                                    + "; give its jar with --plugin JAR, or register it with the session")
                    .in(node);
        }
        return code;
    }

    private void loadPlugins(List<Path> files) {
        String names = Columns.list(files.stream().map(Path::toString).toList());
        try {
            var found = ServiceLoader.load(loader.loadClass(PLUGIN).asSubclass(UserCode.class), loader).stream()
                    .toList();
            if (found.isEmpty()) {
                throw FerryException.usage(
                        "there is no plugin in " + names + "; a jar lists its class in META-INF/services/" + PLUGIN);
            }
            found.forEach(provider -> add(provider.get()));
        } catch (FerryException e) {
            throw e;
        } catch (ClassNotFoundException | ServiceConfigurationError | LinkageError | RuntimeException e) {
            throw new FerryException(
                    ErrorKind.USAGE,
                    "cannot load the plugin in " + names + ": " + e + (e.getCause() == null ? "" : ": " + e.getCause()),
                    e);
        }
    }

    private void add(UserCode plugin) {
        plugin.functions().forEach((name, code) -> add(functions, "function", name, code));
        plugin.aggregates().forEach((name, code) -> add(aggregates, "aggregate", name, code));
        plugin.transforms().forEach((name, code) -> add(transforms, "transform", name, code));
    }

    private static <T> void add(Map<String, T> known, String what, String name, T code) {
        try {
            UserFunctions.checkedName(name);
        } catch (FerryException e) {
            throw new FerryException(ErrorKind.USAGE, e.reason(), e);
        }
        if (known.putIfAbsent(name, code) != null) {
            throw FerryException.usage("the user " + what + " '" + name + "' is registered twice");
        }
    }

    static boolean isSource(Path file) {
        return file.toString().endsWith(".java");
    }

    static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw IoErrors.reading(jar, e);
        }
    }
}
