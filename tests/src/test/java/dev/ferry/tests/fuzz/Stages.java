package dev.ferry.tests.fuzz;

import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.HtmlGraph;
import dev.ferry.plans.internal.explain.Needs;
import dev.ferry.plans.internal.explain.Step;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.write.Converter;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes bytes through all that reads a plan and needs no data. Whatever this throws is a bug in Ferry. */
final class Stages {
    enum Reached {
        NO_PLAN,
        FAULTY_PLAN,
        SOUND_PLAN
    }

    private static final List<Engine> ENGINES = Engines.all();
    private static final List<Target> TARGETS =
            List.of(Target.DEFAULT, Target.NEWEST, Target.OLDEST, Target.of(63), Target.DEFAULT.withoutReferences());

    private Stages() {}

    static Reached run(byte[] bytes) {
        return DeepStack.call(() -> unlessRefused(() -> PlanReader.inspect(bytes, TableSchemas.NONE))
                .map(reading -> run(bytes, reading))
                .orElse(Reached.NO_PLAN));
    }

    private static Reached run(byte[] bytes, Reading reading) {
        reading.faults().forEach(Stages::checkIsNamed);
        Needs.of(reading);
        List<Step> steps = Steps.of(reading, Detail.BRIEF);
        // Each input takes one of the ways to write it, and always the same one.
        int way = Arrays.hashCode(bytes) >>> 1;
        boolean json = way % 4 == 0;
        if (json) {
            HtmlGraph.page("plan", List.of(), Map.of("Plan", steps));
        } else {
            TextTree.lines(steps);
        }
        if (way % 7 < 2) {
            Converter converter = new Converter(bytes, TableSchemas.NONE, json);
            unlessRefused(way % 7 == 0 ? converter::asIs : converter::repaired);
        }
        if (!reading.faults().isEmpty()) {
            return Reached.FAULTY_PLAN;
        }
        Plan plan = reading.plan();
        for (Engine engine : ENGINES) {
            unlessRefused(() -> {
                Engines.check(engine, plan);
                return plan;
            });
        }
        Target target = TARGETS.get(way % TARGETS.size());
        unlessRefused(() -> json
                        ? PlanWriter.toJson(plan, target).getBytes(StandardCharsets.UTF_8)
                        : PlanWriter.toBytes(plan, target))
                .ifPresent(Stages::checkReadsBack);
        return Reached.SOUND_PLAN;
    }

    private static void checkReadsBack(byte[] written) {
        try {
            PlanReader.read(written);
        } catch (FerryException e) {
            throw new AssertionError("Ferry cannot read what it wrote: " + e.reason(), e);
        }
    }

    private static <T> Optional<T> unlessRefused(Supplier<T> stage) {
        try {
            return Optional.of(stage.get());
        } catch (FerryException e) {
            checkIsNamed(e);
            return Optional.empty();
        }
    }

    private static void checkIsNamed(FerryException error) {
        if (error.kind() == ErrorKind.INTERNAL_ERROR || error.reason().isBlank()) {
            throw error;
        }
    }
}
