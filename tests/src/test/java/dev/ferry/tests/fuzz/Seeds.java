package dev.ferry.tests.fuzz;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import dev.ferry.tests.Project;
import dev.ferry.tests.cases.CaseFile;
import dev.ferry.tests.random.RandomPlans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The project's own plans, in binary and always in one order: its examples, the shared suite and random plans. */
final class Seeds {
    static final int MAX_BYTES = 12_000;

    private static final int RANDOM_PLANS = 300;
    private static final List<Target> TARGETS = List.of(Target.DEFAULT, Target.NEWEST, Target.OLDEST, Target.of(57));

    private Seeds() {}

    static List<byte[]> all() throws IOException {
        List<byte[]> plans = new ArrayList<>();
        for (Path file : files("plans/examples", ".proto")) {
            plans.add(Files.readAllBytes(file));
        }
        for (Path file : files("tests/src/test/resources/cases", ".yaml")) {
            CaseFile.parse(Files.readString(file))
                    .forEach(test -> plans.add(
                            test.steps().get(test.steps().size() - 1).plan().apply(Path.of("/data"))));
        }
        for (int seed = 0; seed < RANDOM_PLANS; seed++) {
            try {
                plans.add(PlanWriter.toBytes(RandomPlans.plan(seed), TARGETS.get(seed % TARGETS.size())));
            } catch (FerryException targetTooOld) {
                plans.add(PlanWriter.toBytes(RandomPlans.plan(seed), Target.NEWEST));
            }
        }
        return plans.stream().filter(plan -> plan.length <= MAX_BYTES).toList();
    }

    static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Project.root().resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
