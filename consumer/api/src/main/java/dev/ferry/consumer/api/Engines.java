package dev.ferry.consumer.api;

import com.google.protobuf.ByteString;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Conversions;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The engines on the class path. */
public final class Engines {
    /** The system property that names a folder with the jars of a further engine, which stay off the class path. */
    public static final String ENGINE_FOLDER = "ferry.engine.folder";

    private static final String PREFERRED = "duckdb";

    private Engines() {}

    /** All of them, the default first. */
    public static List<Engine> all() {
        List<Engine> engines = new ArrayList<>();
        for (Engine engine : ServiceLoader.load(Engine.class, Engines.class.getClassLoader())) {
            engines.add(engine.name().equals(PREFERRED) ? 0 : engines.size(), engine);
        }
        String folder = System.getProperty(ENGINE_FOLDER, "");
        if (!folder.isEmpty()) {
            ServiceLoader.load(Engine.class, EngineLoader.of(folder)).forEach(engines::add);
        }
        return engines;
    }

    /** The engine of this name, or the default one for null. */
    public static Engine named(@Nullable String name) {
        List<Engine> engines = all();
        for (Engine engine : engines) {
            if (name == null || engine.name().equalsIgnoreCase(name)) {
                return engine;
            }
        }
        throw FerryException.usage(
                engines.isEmpty()
                        ? "there is no engine on the class path; add one, such as dev.ferry:ferry-duckdb"
                        : "there is no engine " + name + "; choose from "
                                + Columns.list(
                                        engines.stream().map(Engine::name).toList()));
    }

    /** Throws {@code unsupported}, with the place in the plan, unless the engine can run it. Needs no data. */
    public static void check(Engine engine, Plan plan) {
        Plan bound = withSamples(plan);
        try {
            DeepStack.call(() -> {
                bound.relations()
                        .forEach(relation -> UserFunctions.callsIn(relation).forEach(UserFunctions::checkRunnable));
                bound.roots().forEach(engine::check);
                return bound;
            });
        } catch (FerryException e) {
            throw bound.locate(e);
        }
    }

    /** The plan, bound with some value for each parameter that has none. */
    static Plan withSamples(Plan plan) {
        Map<Integer, Object> samples = new HashMap<>();
        plan.parameters().forEach((anchor, type) -> {
            if (!plan.bindings().containsKey(anchor)) {
                samples.put(anchor, sample(type));
            }
        });
        return plan.bind(samples, Instant.EPOCH);
    }

    /** Stands in for a parameter's value, which does not bear on whether the plan can run. */
    private static Object sample(Type type) {
        return switch (type.kind()) {
            case LIST -> List.of();
            case MAP -> Map.of();
            case STRUCT -> type.children().stream().map(Engines::sample).toList();
            case BINARY, FIXED_BINARY -> ByteString.copyFrom(new byte[type.length()]);
            case UUID -> new UUID(0, 0);
            default -> Objects.requireNonNull(Conversions.parse(sampleText(type.kind()), type));
        };
    }

    private static String sampleText(Kind kind) {
        return switch (kind) {
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> "2000-01-01";
            case TIME -> "00:00";
            case INTERVAL_YEAR, INTERVAL_DAY, INTERVAL_COMPOUND -> "P0D";
            case DECIMAL -> "0";
            default -> "1";
        };
    }
}
