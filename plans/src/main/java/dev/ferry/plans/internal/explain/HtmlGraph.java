package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.Controls;
import dev.ferry.plans.internal.DeepStack;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Steps as one page that needs no script and no other file. Rows flow upward, along the arrows. */
public final class HtmlGraph {
    private static final int WIDTH = 320;
    private static final int GAP = 28;
    private static final int LINE_HEIGHT = 17;
    private static final int CHARACTERS_PER_LINE = 36;
    private static final int MOST_LINES = 12;

    private record Box(Step step, int x, int y, int height) {}

    private final List<Box> boxes = new ArrayList<>();
    private final StringBuilder arrows = new StringBuilder();
    private int nextX;

    private HtmlGraph() {}

    /** The page, with a graph under each of the headings, in the map's order. */
    public static String page(String title, List<String> notes, Map<String, List<Step>> graphs) {
        StringBuilder html = new StringBuilder("""
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                """);
        html.append("<title>")
                .append(escape(title))
                .append("</title>\n<style>\n")
                .append(style())
                .append("</style>\n</head>\n<body>\n");
        html.append("<h1>").append(escape(title)).append("</h1>\n");
        notes.forEach(note -> html.append("<p>").append(escape(note)).append("</p>\n"));
        graphs.forEach((heading, trees) -> html.append("<h2>")
                .append(escape(heading))
                .append("</h2>\n")
                .append(DeepStack.call(() -> new HtmlGraph().draw(trees))));
        return html.append("</body>\n</html>\n").toString();
    }

    private String draw(List<Step> trees) {
        Map<String, Box> tops = new HashMap<>();
        trees.forEach(tree -> tops.put(tree.title(), place(tree, 0)));
        StringBuilder divs = new StringBuilder();
        int bottom = 0;
        for (Box box : boxes) {
            Box linked = tops.get(box.step().link());
            if (linked != null) {
                link(linked, box);
            }
            bottom = Math.max(bottom, box.y() + box.height());
            divs.append(div(box));
        }
        return "<div class=\"graph\" style=\"width:" + nextX + "px;height:" + (bottom + GAP)
                + "px\">\n<svg aria-hidden=\"true\">\n" + arrows + "</svg>\n" + divs + "</div>\n";
    }

    private Box place(Step step, int y) {
        int height = height(step);
        List<Box> inputs = step.inputs().stream()
                .map(input -> place(input, y + height + GAP))
                .toList();
        // Over its first input, so that the root is in view when the page opens.
        int x = inputs.isEmpty() ? nextX : inputs.get(0).x();
        nextX += inputs.isEmpty() ? WIDTH + GAP : 0;
        Box box = new Box(step, x, y, height);
        boxes.add(box);
        for (Box input : inputs) {
            arrow("", "M" + (input.x() + WIDTH / 2) + " " + input.y() + "v-" + GAP / 3 + "H" + (x + WIDTH / 2), box);
        }
        return box;
    }

    /** Runs in the gap left of the shared tree, so as to cross few boxes. */
    private void link(Box shared, Box reader) {
        int lane = shared.x() + (shared.x() > reader.x() ? -GAP / 2 : WIDTH + GAP / 2);
        int side = shared.x() + (shared.x() > reader.x() ? 0 : WIDTH);
        arrow(
                "link",
                "M" + side + " " + (shared.y() + LINE_HEIGHT) + "H" + lane + "V"
                        + (reader.y() + reader.height() + 2 * GAP / 3) + "H" + (reader.x() + WIDTH / 2),
                reader);
    }

    private void arrow(String style, String start, Box to) {
        int tip = to.y() + to.height();
        arrows.append("<path class=\"")
                .append(style)
                .append("\" d=\"")
                .append(start)
                .append('V')
                .append(tip)
                .append("m-5 8l5 -8l5 8\"/>\n");
    }

    private static int height(Step step) {
        int lines = lines(step.detail())
                + lines(String.join(", ", step.columns()))
                + step.faults().stream().mapToInt(HtmlGraph::lines).sum();
        return (Math.min(lines, MOST_LINES) + 1) * LINE_HEIGHT + 22;
    }

    private static int lines(String text) {
        return (text.length() + CHARACTERS_PER_LINE - 1) / CHARACTERS_PER_LINE;
    }

    private static String div(Box box) {
        Step step = box.step();
        String kind = !step.faults().isEmpty() ? " broken" : step.inputs().isEmpty() ? " leaf" : "";
        StringBuilder div = new StringBuilder("<section class=\"step" + kind + "\" style=\"left:" + box.x() + "px;top:"
                + box.y() + "px;width:" + WIDTH + "px;height:" + box.height() + "px\">");
        div.append("<h3>").append(escape(step.title())).append("</h3><div>");
        step.faults()
                .forEach(fault ->
                        div.append("<p class=\"fault\">").append(escape(fault)).append("</p>"));
        div.append("<p>")
                .append(escape(step.detail()))
                .append("</p><p class=\"columns\">")
                .append(escape(String.join(", ", step.columns())));
        return div.append("</p></div></section>\n").toString();
    }

    private static String escape(String text) {
        return Controls.spelled(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    private static String style() {
        try (InputStream in = Objects.requireNonNull(HtmlGraph.class.getResourceAsStream("graph.css"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
