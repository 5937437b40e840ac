package dev.ferry.cli.inspect;

import dev.ferry.consumer.api.spi.Profile;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.explain.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An engine's operators as the steps that {@code explain --analyze} shows. */
final class RunSteps {
    private RunSteps() {}

    static Step of(Profile profile) {
        return DeepStack.call(() -> step(profile, Math.max(1, nanosInAll(profile))));
    }

    static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
    }

    private static long nanosInAll(Profile profile) {
        return profile.time().toNanos()
                + profile.inputs().stream().mapToLong(RunSteps::nanosInAll).sum();
    }

    /** Engines stack projections, which all give the same rows, so a stack is one step with the time of them all. */
    private static Step step(Profile top, long total) {
        List<Profile> stack = new ArrayList<>(List.of(top));
        List<Profile> inputs = top.inputs();
        while (isProjection(top) && inputs.size() == 1 && isProjection(inputs.get(0))) {
            stack.add(inputs.get(0));
            inputs = inputs.get(0).inputs();
        }
        long nanos = stack.stream().mapToLong(each -> each.time().toNanos()).sum();
        return new Step(
                top.operator() + (stack.size() == 1 ? scanned(top) : " ×" + stack.size()),
                String.format(Locale.ROOT, "%,d %s, %s", top.rows(), top.rows() == 1 ? "row" : "rows", millis(nanos)),
                (double) nanos / total,
                stack.stream()
                        .flatMap(each -> each.details().entrySet().stream())
                        .map(detail ->
                                detail.getKey() + ": " + detail.getValue().replace("\n", ", "))
                        .collect(Collectors.joining("; ")),
                inputs.stream().map(input -> step(input, total)).toList());
    }

    private static boolean isProjection(Profile profile) {
        return profile.operator().equals("PROJECTION") || profile.operator().equals("Project");
    }

    /** The table or the file that a scan reads, by which the engines' scans can be told apart. */
    private static String scanned(Profile profile) {
        return Stream.of("table", "Table", "Filename(s)")
                .flatMap(key -> Stream.ofNullable(profile.details().get(key)))
                .map(place -> " "
                        + place.replaceAll("(?s)^table | \\(.*|\\.parquet$", "").replaceFirst("(?s).*/", ""))
                .findFirst()
                .orElse("");
    }
}
