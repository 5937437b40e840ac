package dev.ferry.cli.serve;

import dev.ferry.plans.ErrorKind;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** SIGTERM and SIGINT. A shutdown hook would not do: others delete the engine's spill files while it drains. */
final class StopSignals {
    private final CountDownLatch received = new CountDownLatch(1);

    /** By reflection, because the compiler warns of these classes and cannot be told not to. */
    StopSignals() throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object receive = MethodHandleProxies.asInterfaceInstance(
                handler, MethodHandles.lookup().bind(this, "receive", MethodType.methodType(void.class, Object.class)));
        for (String name : List.of("TERM", "INT")) {
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), receive);
        }
    }

    /** A second signal does not wait for the queries. */
    void receive(Object signal) {
        if (received.getCount() == 0) {
            System.exit(ErrorKind.QUERY_FAILED.exitCode());
        }
        received.countDown();
    }

    void await() throws InterruptedException {
        received.await();
    }
}
