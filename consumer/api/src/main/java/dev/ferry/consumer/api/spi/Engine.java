package dev.ferry.consumer.api.spi;

import dev.ferry.plans.model.Root;

/**
 * An engine, found by {@link java.util.ServiceLoader}. Making one and asking its name must load none of its heavy
 * classes, so keep the work in other classes.
 */
public interface Engine {
    /** What {@code --engine} calls it, in lower case. */
    String name();

    Support support();

    /** Throws {@code unsupported} unless the engine can run this. It needs no data, and has no parameters left. */
    void check(Root root);

    EngineSession open(EngineSettings settings);
}
