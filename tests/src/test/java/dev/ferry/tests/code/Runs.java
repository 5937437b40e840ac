package dev.ferry.tests.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import dev.ferry.producer.Frame;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What the tests that run on each engine share. */
public final class Runs {
    public static final String ENGINES = "dev.ferry.tests.code.Runs#engines";

    private Runs() {}

    public static List<String> engines() {
        return List.of(System.getProperty("engines", "duckdb,calcite").split(",", -1));
    }

    static SessionBuilder on(String engine) {
        return Session.builder().engine(engine);
    }

    /** The rows of the frame's plan, after a trip through a binary file and a JSON one. */
    static List<List<Object>> rows(SessionBuilder builder, Frame frame) {
        Plan read = PlanReader.read(frame.toPlan().toBytes());
        Plan again = PlanReader.read(PlanWriter.toJson(read, Target.DEFAULT).getBytes(StandardCharsets.UTF_8));
        try (Session session = builder.open()) {
            return session.run(again).toList().stream().map(Row::values).toList();
        }
    }

    static void fails(Runnable work, ErrorKind kind, String... words) {
        assertThatThrownBy(work::run)
                .isInstanceOfSatisfying(
                        FerryException.class,
                        e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind))
                .hasMessageContainingAll(words);
    }
}
