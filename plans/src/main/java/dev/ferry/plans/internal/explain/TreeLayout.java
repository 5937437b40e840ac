package dev.ferry.plans.internal.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Places steps in levels, each centred over its inputs, and subtrees as close as their outlines allow. */
final class TreeLayout {
    /** A step with its place, in units of the distance between two neighbours. */
    static final class Box {
        final Step step;
        final int level;
        final List<Box> inputs = new ArrayList<>();

        /** From the middle of the box above it until the layout is done, and then from the leftmost box. */
        double x;

        private Box(Step step, int level) {
            this.step = step;
            this.level = level;
        }
    }

    /** The outermost boxes on each level of some trees. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Contour(double[] left, double[] right) {}

    private final Map<String, Step> undrawn = new LinkedHashMap<>();
    private final List<Box> boxes = new ArrayList<>();
    private final List<Box> tops = new ArrayList<>();

    private TreeLayout() {}

    /**
     * A shared subtree hangs below the first step that reads it. In a picture that would be wider than so many boxes,
     * each step stands straight over its deepest input, which keeps a long chain of joins narrow.
     */
    static List<Box> of(List<Step> trees, double widest) {
        TreeLayout layout = new TreeLayout();
        Map<Boolean, List<Step>> isShared = trees.stream()
                .collect(Collectors.partitioningBy(tree -> tree.title().startsWith(Steps.SHARED)));
        List<Step> shared = Objects.requireNonNull(isShared.get(true));
        shared.forEach(tree -> layout.undrawn.put(tree.title(), tree));
        Objects.requireNonNull(isShared.get(false)).forEach(tree -> layout.tops.add(layout.box(tree, 0)));
        // From the last, which may read those before it.
        for (int i = shared.size() - 1; i >= 0; i--) {
            if (layout.undrawn.remove(shared.get(i).title()) != null) {
                layout.tops.add(layout.box(shared.get(i), 0));
            }
        }
        if (layout.arrange(true) > widest) {
            layout.arrange(false);
        }
        return layout.boxes;
    }

    private Box box(Step step, int level) {
        Box box = new Box(step, level);
        boxes.add(box);
        Step shared = undrawn.remove(step.link());
        (shared == null ? step.inputs() : List.of(shared)).forEach(input -> box.inputs.add(box(input, level + 1)));
        return box;
    }

    /** Gives the picture's width. */
    private double arrange(boolean centred) {
        Contour all = sideBySide(tops, centred);
        double left = Arrays.stream(all.left()).min().orElse(0);
        tops.forEach(top -> top.x -= left);
        boxes.forEach(box -> box.inputs.forEach(input -> input.x += box.x));
        return Arrays.stream(all.right()).max().orElse(0) - left + 1;
    }

    /** Places the trees around 0, where the box above them will be. The contour starts with that box. */
    private static Contour sideBySide(List<Box> trees, boolean centred) {
        double[] left = {0};
        double[] right = {0};
        double deepest = 0;
        for (Box tree : trees) {
            Contour own = sideBySide(tree.inputs, centred);
            int known = left.length;
            int levels = own.left().length + 1;
            tree.x = known == 1 ? 0 : Double.NEGATIVE_INFINITY;
            for (int level = 1; level < Math.min(known, levels); level++) {
                tree.x = Math.max(tree.x, right[level] + 1 - own.left()[level - 1]);
            }
            if (levels > known) {
                left = Arrays.copyOf(left, levels);
                right = Arrays.copyOf(right, levels);
                deepest = tree.x;
            }
            for (int level = 1; level < levels; level++) {
                left[level] = level < known ? left[level] : tree.x + own.left()[level - 1];
                right[level] = tree.x + own.right()[level - 1];
            }
        }
        double middle = centred && !trees.isEmpty() ? trees.get(trees.size() - 1).x / 2 : deepest;
        trees.forEach(tree -> tree.x -= middle);
        for (int level = 1; level < left.length; level++) {
            left[level] -= middle;
            right[level] -= middle;
        }
        return new Contour(left, right);
    }
}
