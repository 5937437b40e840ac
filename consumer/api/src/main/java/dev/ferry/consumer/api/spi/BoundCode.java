package dev.ferry.consumer.api.spi;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Rel;
import java.nio.file.Path;
import java.util.List;

/** The user's functions and transforms, as engines run them. One that is not registered is {@code unsupported}. */
public interface BoundCode {
    BoundFunction function(Expr.Call call);

    BoundTransform transform(Rel.Transform transform);

    /** For an engine that runs the code on other machines. */
    List<Path> jars();
}
