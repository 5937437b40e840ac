package dev.ferry.tests.bench;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** The median times of Ferry and of a baseline, in milliseconds. */
public record Race(double ferry, double baseline) {
    /** Runs the two in turn, and swaps which goes first, so that drift and caches favour neither. */
    public static Race of(int repeats, Callable<?> ferry, Callable<?> baseline) throws Exception {
        List<Callable<?>> sides = List.of(ferry, baseline);
        double[][] millis = new double[2][repeats];
        for (int round = 0; round < repeats; round++) {
            for (int side : new int[] {round % 2, 1 - round % 2}) {
                long start = System.nanoTime();
                sides.get(side).call();
                millis[side][round] = (System.nanoTime() - start) / 1e6;
            }
        }
        return new Race(median(millis[0]), median(millis[1]));
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }

    public static double geometricMean(List<Double> ratios) {
        return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
    }

    public static void printSummary(List<Double> ratios) {
        System.out.printf(
                Locale.ROOT,
                "%nGeometric mean of %d ratios: %.3f. The worst: %.2f%n",
                ratios.size(),
                geometricMean(ratios),
                Collections.max(ratios));
    }

    public double ratio() {
        return ferry / baseline;
    }

    public static void printHeader(String baseline) {
        System.out.printf("| %-20s | %10s | %10s | Ratio |%n|---|--:|--:|--:|%n", "Work", "Ferry ms", baseline + " ms");
    }

    public void print(String work) {
        System.out.printf(Locale.ROOT, "| %-20s | %10.1f | %10.1f | %5.2f |%n", work, ferry, baseline, ratio());
    }
}
