package dev.ferry.tests.fuzz;

import com.sun.management.ThreadMXBean;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.write.Converter;
import dev.ferry.tests.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What Jazzer calls. An input is a plan file as it is, or a recipe: a mark, the number of a seed, and a number for each
 * edit that {@link Mutator} makes to it. So Jazzer's changes to bytes also build up edits to messages.
 */
public final class FuzzTarget {
    /** No protobuf message and no JSON starts with it. */
    private static final byte RECIPE = 0x07;

    /** Where {@code tests/run} has Jazzer keep the inputs that reached something new. */
    private static final Path CORPUS = Project.root().resolve("tests/target/fuzz/corpus");

    private static final int MAX_EDITS = 8;

    /** Most changes to a file's bytes end at decoding, so a few such seeds are enough. */
    private static final int RECIPES_PER_FILE = 24;

    private static final Duration TOO_SLOW = Duration.ofSeconds(5);
    private static final long TOO_MANY_BYTES = 1L << 30;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static final Map<Stages.Reached, Long> REACHED = new EnumMap<>(Stages.Reached.class);

    /** By kind of fault, the length of the shortest plan that has it. */
    private static final Map<String, Integer> FINDINGS = new HashMap<>();

    private static @Nullable Mutator mutator;

    private FuzzTarget() {}

    public static void fuzzerInitialize() throws IOException {
        List<byte[]> seeds = Seeds.all();
        mutator = new Mutator(seeds);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(CORPUS.resolve("recipe-" + i), new byte[] {RECIPE, (byte) (i >> 8), (byte) i});
            if (i % RECIPES_PER_FILE == 0) {
                Files.write(CORPUS.resolve("file-" + i), file(seeds.get(i), i / RECIPES_PER_FILE % 2 == 0));
            }
        }
    }

    private static byte[] file(byte[] plan, boolean json) {
        try {
            return new Converter(plan, TableSchemas.NONE, json).asIs();
        } catch (FerryException noJsonForm) {
            return plan;
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        byte[] plan = input.length >= 3 && input[0] == RECIPE ? cooked(ByteBuffer.wrap(input)) : input;
        try {
            REACHED.merge(DeepStack.call(() -> withinBounds(plan, false)), 1L, Long::sum);
        } catch (RuntimeException | Error fault) {
            keep(plan, fault);
        }
    }

    private static byte[] cooked(ByteBuffer recipe) {
        long[] edits = IntStream.range(0, Math.min(MAX_EDITS, (recipe.limit() - 3) / Short.BYTES))
                .mapToLong(i -> 31L * recipe.getShort(3 + i * Short.BYTES) + i + ((long) recipe.getChar(1) << 32))
                .toArray();
        return Objects.requireNonNull(mutator).mutant(recipe.getChar(1), edits).toByteArray();
    }

    /** A costly plan gets a second try, since the first may have paid for loading classes. */
    private static Stages.Reached withinBounds(byte[] plan, boolean second) {
        long time = THREADS.getCurrentThreadCpuTime();
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        Stages.Reached reached = Stages.run(plan);
        if (THREADS.getCurrentThreadCpuTime() - time > TOO_SLOW.toNanos()
                || THREADS.getCurrentThreadAllocatedBytes() - bytes > TOO_MANY_BYTES) {
            if (!second) {
                return withinBounds(plan, true);
            }
            throw new AssertionError("a small plan took more than " + TOO_SLOW + " or " + TOO_MANY_BYTES + " bytes");
        }
        return reached;
    }

    /** Saves the plan and lets the run go on. */
    private static void keep(byte[] plan, Throwable fault) {
        Throwable root = fault.getCause() == null ? fault : fault.getCause();
        String kind = root.getClass().getSimpleName()
                + Arrays.stream(root.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.ferry."))
                        .limit(2)
                        .map(frame -> "-" + frame.getFileName() + frame.getLineNumber())
                        .reduce("", String::concat);
        if (!FINDINGS.containsKey(kind)) {
            System.err.println("FINDING " + kind + ": " + fault);
        }
        if (FINDINGS.merge(kind, plan.length, Math::min) == plan.length) {
            try {
                Path findings = Files.createDirectories(CORPUS.resolveSibling("findings"));
                Files.write(findings.resolve(kind + ".proto"), plan);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public static void fuzzerTearDown() {
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        System.err.println(
                "CPU seconds: " + cpu.toSeconds() + ", inputs: " + REACHED + ", findings: " + FINDINGS.keySet());
        if (!FINDINGS.isEmpty()) {
            System.err.println("The plans are in " + CORPUS.resolveSibling("findings"));
            // This runs in a shutdown hook, where an exit would wait forever.
            Runtime.getRuntime().halt(1);
        }
    }
}
