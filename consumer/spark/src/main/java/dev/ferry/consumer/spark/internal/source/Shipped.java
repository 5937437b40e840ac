package dev.ferry.consumer.spark.internal.source;

import dev.ferry.plans.FerryException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The user's code on its way to the executors. One in this process gets the object itself, so that embedded Spark runs
 * all code that the other engines do.
 */
final class Shipped implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Map<UUID, WeakReference<Object>> HERE = new ConcurrentHashMap<>();

    private final UUID id = UUID.randomUUID();
    private final String name;
    private byte @Nullable [] bytes;
    private String problem = "";
    private transient @Nullable Object code;

    Shipped(String name, Object code) {
        this.name = name;
        this.code = code;
        HERE.values().removeIf(reference -> reference.refersTo(null));
        HERE.put(id, new WeakReference<>(code));
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(buffer)) {
            out.writeObject(code);
            out.flush();
            bytes = buffer.toByteArray();
        } catch (IOException e) {
            problem = e.toString();
        }
    }

    <T> T get(Class<T> type) {
        Object known = code;
        if (known == null) {
            WeakReference<Object> local = HERE.get(id);
            known = Objects.requireNonNullElseGet(local == null ? null : local.get(), this::read);
            code = known;
        }
        return type.cast(known);
    }

    private Object read() {
        if (bytes == null) {
            throw FerryException.unsupported("the user code '" + name + "' cannot be sent to the executors (" + problem
                    + "); make what it holds Serializable");
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(
                        type.getName(), false, Thread.currentThread().getContextClassLoader());
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw FerryException.unsupported(
                    "an executor cannot load the user code '" + name + "' (" + e + "); give its jars with --plugin");
        }
    }
}
