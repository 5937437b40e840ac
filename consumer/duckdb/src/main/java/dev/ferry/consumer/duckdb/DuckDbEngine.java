package dev.ferry.consumer.duckdb;

import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Support;
import dev.ferry.plans.model.Root;

/** The DuckDB engine. */
public final class DuckDbEngine implements Engine {
    public DuckDbEngine() {}

    @Override
    public String name() {
        return "duckdb";
    }

    @Override
    public Support support() {
        return Capabilities.support();
    }

    @Override
    public void check(Root root) {
        Capabilities.check(root);
    }

    @Override
    public EngineSession open(EngineSettings settings) {
        return new DuckDbSession(settings);
    }
}
