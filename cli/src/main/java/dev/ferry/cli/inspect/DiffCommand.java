package dev.ferry.cli.inspect;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.output.Visible;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.analysis.SameQuery;
import dev.ferry.plans.internal.explain.Margin;
import dev.ferry.plans.read.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry diff}. */
@Command(
        description = {
            "Shows what changed from one plan to another, in its relations, its result and its tables.",
            "The exit code is 0 if they are the same query, and 7 if they are not."
        },
        customSynopsis = "ferry diff [OPTIONS] OLD NEW",
        sortOptions = false)
public final class DiffCommand implements Callable<Integer> {
    private static final String NO_FILE = "/dev/null";

    /** Git gives the path, and then a file, a hash and a mode for each side. For a rename, it adds two more. */
    private static final int GIT_ARGUMENTS = 7;

    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "PLAN",
            description = "Two binary or JSON plans; - is standard input, and /dev/null is no plan.")
    List<String> names = new ArrayList<>();

    @Option(names = "--git", description = "Take the arguments that git gives a diff command, and exit with 0.")
    boolean git;

    @Mixin
    WidthOption width = new WidthOption();

    @Mixin
    TableOptions tables = new TableOptions();

    /** A plan under the name that people know it by. It has no reading if it is absent, or is no plan at all. */
    private record Side(
            String name,
            @Nullable Reading reading,
            @Nullable FerryException fault) {}

    public DiffCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (git && names.size() == 1) {
            console.note(names.get(0) + ": not merged yet");
            return 0;
        }
        if (git ? names.size() != GIT_ARGUMENTS && names.size() != GIT_ARGUMENTS + 2 : names.size() != 2) {
            throw FerryException.usage(git ? "--git is for git itself to call" : "give two plans, the old and the new");
        }
        if (names.equals(List.of("-", "-"))) {
            throw FerryException.usage("only one of the plans can be standard input");
        }
        Margin margin = width.margin(console.terminal());
        try (Session session = tables.open()) {
            int exit = git
                    ? compare(
                            read(names.get(1), names.get(0), session),
                            read(names.get(4), names.get(names.size() > GIT_ARGUMENTS ? GIT_ARGUMENTS : 0), session),
                            session,
                            margin)
                    : compare(
                            read(names.get(0), names.get(0), session),
                            read(names.get(1), names.get(1), session),
                            session,
                            margin);
            // Git takes any other code for a crash, and shows no further file.
            return git ? 0 : exit;
        }
    }

    /** Git's copy of a file is in a temporary folder, so the tables are sought beside its name. */
    private Side read(String file, String name, Session session) {
        if (file.equals(NO_FILE)) {
            return new Side(NO_FILE, null, null);
        }
        try {
            Reading reading = session.beside(new PlanFile(name).path()).inspect(new PlanFile(file).bytes(console));
            return new Side(
                    name,
                    reading,
                    reading.faults().isEmpty() ? null : reading.faults().get(0));
        } catch (FerryException noPlan) {
            return new Side(name, null, noPlan);
        }
    }

    private int compare(Side before, Side after, Session session, Margin margin) {
        List<Side> sides = List.of(before, after);
        boolean sound = before.fault() == null && after.fault() == null;
        Reading old = before.reading();
        Reading now = after.reading();
        if (sound && ((old == null || now == null) ? before.equals(after) : SameQuery.holds(old, now, session::read))) {
            String subject =
                    before.name().equals(after.name()) ? before.name() : before.name() + " and " + after.name();
            console.print(Visible.text(subject) + ": the same query\n");
            return 0;
        }
        if (sides.stream().noneMatch(side -> side.reading() == null && side.fault() != null)) {
            console.print(Visible.text("--- " + before.name()) + "\n" + Visible.text("+++ " + after.name()) + "\n"
                    + new DiffReport(old, now, margin).text());
        }
        int exit = sound ? ErrorKind.RESULTS_DIFFER.exitCode() : 0;
        for (Side side : sides) {
            FerryException fault = side.fault();
            int code = fault == null ? 0 : console.report(side.name(), fault);
            exit = exit == 0 ? code : exit;
        }
        return exit;
    }
}
