package dev.ferry.tests.fuzz;

import dev.ferry.cli.InProcess;
import dev.ferry.tests.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Gives plan files to every command that reads one, in a JVM with a heap of 256 MiB. */
public final class SmallHeap {
    public static final List<String> COMMANDS =
            List.of("run", "check", "explain", "convert", "convert --target=newest", "to-sql");

    /** The text is the error, or the end of the output if there is none. */
    record Outcome(String file, String command, int exit, String text) {}

    private SmallHeap() {}

    /** Running out of memory ends this JVM, even if the error is caught. */
    private static List<String> java() {
        return new ArrayList<>(List.of(
                Project.java(),
                "@" + Project.root().resolve("bin/jvm.options"),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName()));
    }

    static List<Outcome> run(List<Path> files) throws IOException, InterruptedException {
        List<String> command = java();
        files.forEach(file -> command.add(file.toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = process.inputReader(StandardCharsets.UTF_8).lines().toList();
        if (process.waitFor() != 0) {
            throw new AssertionError(String.join("\n", lines));
        }
        return lines.stream()
                .map(line -> line.split("\t", 4))
                .map(parts -> new Outcome(parts[0], parts[1], Integer.parseInt(parts[2]), parts[3]))
                .toList();
    }

    public static void main(String[] files) {
        for (String file : files) {
            for (String command : COMMANDS) {
                Tail out = new Tail();
                List<String> line = new ArrayList<>(List.of(command.split(" ", -1)));
                line.add(file);
                if (command.startsWith("convert")) {
                    line.add("--output=" + file + (file.endsWith(".json") ? ".proto" : ".json"));
                }
                InProcess.Ended ended = InProcess.ferry(out, line.toArray(String[]::new));
                String text = ended.err().isEmpty() ? out.toString(StandardCharsets.UTF_8) : ended.err();
                System.out.println(String.join(
                        "\t",
                        Path.of(file).getFileName().toString(),
                        command,
                        Integer.toString(ended.exit()),
                        text.replaceAll("[^ -~]", " ")));
            }
        }
    }

    private static final class Tail extends ByteArrayOutputStream {
        private static final int KEPT = 2000;

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            reset();
            super.write(bytes, start + Math.max(0, length - KEPT), Math.min(length, KEPT));
        }
    }
}
