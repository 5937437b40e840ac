package dev.ferry.tests.bench;

import dev.ferry.tests.Project;
import dev.ferry.tests.fuzz.Excess;
import dev.ferry.tests.fuzz.SmallHeap;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How long each command takes to refuse a plan that is past a limit, from the start of a JVM with 256 MiB. */
final class LimitsSection {
    private static final double MOST_SECONDS = 2;

    private static final String LAUNCHER = Project.root().resolve("bin/ferry").toString();

    private LimitsSection() {}

    static boolean run() throws IOException, InterruptedException {
        // The launcher builds Ferry if it must.
        new ProcessBuilder(LAUNCHER, "--version").inheritIO().start().waitFor();
        System.out.printf(
                "| Plan | Encoding | %s |%n|---|---|%s%n",
                String.join(" s | ", SmallHeap.COMMANDS) + " s", "--:|".repeat(SmallHeap.COMMANDS.size()));
        boolean quick = true;
        Path file = Files.createTempFile("ferry", ".plan");
        try {
            for (Excess excess : Excess.values()) {
                for (boolean json : List.of(false, true)) {
                    Files.write(file, excess.file(excess.past(), json));
                    System.out.printf("| %s | %s |", excess, json ? "JSON" : "binary");
                    for (String command : SmallHeap.COMMANDS) {
                        if (!excess.isRefusedBy(command)) {
                            System.out.print(" |");
                            continue;
                        }
                        double seconds = secondsToRefuse(command, file, excess);
                        System.out.printf(Locale.ROOT, " %.2f |", seconds);
                        quick &= seconds < MOST_SECONDS;
                    }
                    System.out.println();
                }
            }
        } finally {
            Files.delete(file);
        }
        return quick;
    }

    /** Infinite if the command does not refuse. */
    private static double secondsToRefuse(String command, Path file, Excess excess)
            throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of(LAUNCHER));
        line.addAll(List.of(command.split(" ", -1)));
        line.add(file.toString());
        ProcessBuilder ferry = new ProcessBuilder(line).redirectErrorStream(true);
        ferry.environment().put("JAVA_OPTS", "-Xmx256m");
        long start = System.nanoTime();
        Process process = ferry.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output.contains(excess.refusal()) ? (System.nanoTime() - start) / 1e9 : Double.POSITIVE_INFINITY;
    }
}
