package dev.ferry.plans.write;

import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.PlanEncoding;
import java.nio.file.Path;

/** Tells plans how they are written when no target is named. */
public final class DefaultEncoding implements PlanEncoding {
    /** For {@link java.util.ServiceLoader}. */
    public DefaultEncoding() {}

    @Override
    public byte[] toBytes(Plan plan) {
        return Target.DEFAULT.toBytes(plan);
    }

    @Override
    public void write(Plan plan, Path file) {
        Target.DEFAULT.write(plan, file);
    }
}
