package dev.ferry.cli.run;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.options.LimitOptions;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.consumer.api.Engines;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.consumer.api.internal.validate.Validation;
import dev.ferry.consumer.api.internal.validate.Verdict;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code --validate}: a second engine's opinion. */
final class ValidateOption {
    @Option(
            names = "--validate",
            paramLabel = "ENGINE",
            arity = "0..1",
            preprocessor = OnlyAnEngine.class,
            description = "Run on a second engine too, and compare. Default: calcite, or duckdb for the other engines.")
    @Nullable
    String engine;

    /** Keeps {@code --validate plan.proto} from taking the plan for an engine. */
    static final class OnlyAnEngine implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (!"=".equals(info.get("separator"))
                    && (rest.isEmpty()
                            || Engines.all().stream()
                                    .noneMatch(known -> known.name().equals(rest.peek())))) {
                rest.push("");
            }
            return false;
        }
    }

    /** The second session, or null if none was asked for. */
    @Nullable
    Session open(TableOptions tables, LimitOptions limits, Session first) {
        return open(name -> limits.addTo(tables.builder(name)), first);
    }

    /** As above, with a builder for the engine's name. */
    @Nullable
    Session open(Function<String, SessionBuilder> sessions, Session first) {
        if (engine == null) {
            return null;
        }
        String name = !engine.isEmpty() ? engine : first.engine().equals("duckdb") ? "calcite" : "duckdb";
        if (name.equalsIgnoreCase(first.engine())) {
            throw FerryException.usage(
                    "--validate needs another engine than " + first.engine() + ", which runs the plan");
        }
        return sessions.apply(name).open();
    }

    /** Reports the verdicts, and gives the exit code. */
    static int report(Validation validation, String subject, Console console) {
        List<Verdict> verdicts = validation.verdicts();
        int exit = 0;
        for (int i = 0; i < verdicts.size(); i++) {
            Verdict verdict = verdicts.get(i);
            String summary = (verdicts.size() == 1 ? "" : "root " + (i + 1) + ": ") + verdict.summary();
            if (verdict.outcome() == Verdict.Outcome.DIFFER) {
                exit = console.report(subject, new FerryException(ErrorKind.RESULTS_DIFFER, summary));
            } else {
                console.err()
                        .println(Visible.text(subject
                                + (verdict.outcome() == Verdict.Outcome.OPEN ? ": not comparable: " : ": validated: ")
                                + summary));
            }
            verdict.examples().forEach(line -> console.err().println("  " + Visible.text(line)));
        }
        return exit;
    }
}
