package dev.ferry.consumer.calcite;

import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.consumer.api.spi.EngineSession;
import dev.ferry.consumer.api.spi.EngineSettings;
import dev.ferry.consumer.api.spi.Support;
import dev.ferry.plans.model.Root;

/** Runs plans in process, on Apache Calcite. Attach a Calcite schema or connection to read its tables. */
public final class CalciteEngine implements Engine {
    /** For {@link java.util.ServiceLoader}. */
    public CalciteEngine() {}

    @Override
    public String name() {
        return "calcite";
    }

    @Override
    public Support support() {
        return Capabilities.support();
    }

    @Override
    public void check(Root root) {
        Capabilities.check(root.input());
    }

    @Override
    public EngineSession open(EngineSettings settings) {
        return CalciteSession.open(settings);
    }
}
