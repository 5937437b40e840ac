package dev.ferry.cli.inspect;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.ferry.plans.internal.explain.Detail;
import dev.ferry.plans.internal.explain.Margin;
import dev.ferry.plans.internal.explain.Step;
import dev.ferry.plans.internal.explain.Steps;
import dev.ferry.plans.internal.explain.TextTree;
import dev.ferry.plans.read.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps in which two explanations differ, with a few of those around them. */
final class StepDiff {
    private static final int STEPS_AROUND = 2;
    private static final int WORDS_AROUND = 6;

    /** What two versions of a step have in common is left out where it is longer than this. */
    private static final int COMMON_WORDS_SHOWN = 30;

    /** One step at each level of detail. */
    private record Line(TextTree.Entry place, Step full, Step exact) {
        /** With all the columns of a table or a result, and the used ones of any other step. */
        String whole() {
            Step columns = exact.columns().isEmpty() ? place.step() : exact;
            return new Step(full.title(), "", 0, full.detail(), columns.columns(), full.faults(), "", List.of()).text();
        }
    }

    private final Margin margin;
    private final List<String> lines = new ArrayList<>();

    private StepDiff(Margin margin) {
        this.margin = margin;
    }

    /** None if the explanations are the same. */
    static List<String> of(@Nullable Reading before, @Nullable Reading after, Margin margin) {
        StepDiff diff = new StepDiff(margin);
        List<Line> old = diff.linesOf(before);
        List<Line> now = diff.linesOf(after);
        int shown = 0;
        for (AbstractDelta<String> delta : deltas(exact(old), exact(now))) {
            int start = delta.getTarget().getPosition();
            int from = delta.getSource().getPosition();
            diff.context(now.subList(shown, start), !diff.lines.isEmpty(), true);
            shown = start + delta.getTarget().size();
            diff.change(old.subList(from, from + delta.getSource().size()), now.subList(start, shown));
        }
        if (!diff.lines.isEmpty()) {
            diff.context(now.subList(shown, now.size()), true, false);
        }
        return diff.lines;
    }

    static List<AbstractDelta<String>> deltas(List<String> before, List<String> after) {
        return DiffUtils.diff(before, after).getDeltas();
    }

    private static List<String> exact(List<Line> steps) {
        return steps.stream().map(line -> line.exact().text()).toList();
    }

    private List<Line> linesOf(@Nullable Reading reading) {
        if (reading == null) {
            return List.of();
        }
        List<TextTree.Entry> brief = TextTree.entries(Steps.of(reading, Detail.BRIEF), margin);
        List<TextTree.Entry> full = TextTree.entries(Steps.of(reading, Detail.FULL), margin);
        List<TextTree.Entry> exact = TextTree.entries(Steps.of(reading, Detail.EXACT), margin);
        return IntStream.range(0, brief.size())
                .mapToObj(i ->
                        new Line(brief.get(i), full.get(i).step(), exact.get(i).step()))
                .toList();
    }

    private void context(List<Line> same, boolean afterAChange, boolean beforeAChange) {
        int first = afterAChange ? STEPS_AROUND : 0;
        int last = same.size() - (beforeAChange ? STEPS_AROUND : 0);
        for (int i = 0; i < same.size(); i++) {
            Step step = same.get(i).place().step();
            if (i < first || i >= last || last - first == 1) {
                add("  ", same.get(i), new Step(step.title(), "", 0, step.detail(), List.of()).text());
            } else if (i == first) {
                lines.add("  … " + (last - first) + " steps are the same");
            }
        }
    }

    /** A step that has gone is followed by the next new one of its kind, which is taken for its new version. */
    private void change(List<Line> gone, List<Line> come) {
        int next = 0;
        for (Line old : gone) {
            int match = IntStream.range(next, come.size())
                    .filter(i -> come.get(i).full().title().equals(old.full().title()))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                add("- ", old, old.whole());
            } else {
                come.subList(next, match).forEach(line -> add("+ ", line, line.whole()));
                versions(old, come.get(match));
                next = match + 1;
            }
        }
        come.subList(next, come.size()).forEach(line -> add("+ ", line, line.whole()));
    }

    /** The exact text is harder to read, so it is shown only where the usual one hides the difference. */
    private void versions(Line old, Line now) {
        boolean hidden = old.whole().equals(now.whole());
        List<String> before = List.of((hidden ? old.exact().text() : old.whole()).split(" ", -1));
        List<String> after = List.of((hidden ? now.exact().text() : now.whole()).split(" ", -1));
        int shorter = Math.min(before.size(), after.size());
        int start = 0;
        while (start < shorter && before.get(start).equals(after.get(start))) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && before.get(before.size() - 1 - end).equals(after.get(after.size() - 1 - end))) {
            end++;
        }
        add("- ", old, around(before, start, end));
        add("+ ", now, around(after, start, end));
    }

    private static String around(List<String> words, int commonAtStart, int commonAtEnd) {
        int from = commonAtStart > COMMON_WORDS_SHOWN ? commonAtStart - WORDS_AROUND : 0;
        int to = words.size() - (commonAtEnd > COMMON_WORDS_SHOWN ? commonAtEnd - WORDS_AROUND : 0);
        return (from > 0 ? String.join(" ", words.subList(0, 2)) + " … " : "")
                + String.join(" ", words.subList(from, to))
                + (to < words.size() ? " …" : "");
    }

    private void add(String mark, Line line, String text) {
        lines.addAll(
                margin.lines(mark + line.place().lead(), mark + line.place().indent(), text));
    }
}
