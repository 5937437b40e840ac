package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.Controls;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.explain.TreeLayout.Box;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Steps as one page that needs no script and no other file. A click on a step opens its details. */
public final class HtmlGraph {
    private static final int WIDTH = 156;
    private static final int HEIGHT = 32;
    private static final int ACROSS = WIDTH + 10;
    private static final int DOWN = HEIGHT + 14;
    private static final int WINDOW_WIDTH = 1360;

    /** More than a box has room for. */
    private static final int CAPTION_CHARACTERS = 60;

    private HtmlGraph() {}

    /** The page, with a graph under each of the headings, in the map's order. */
    public static String page(String title, List<String> faults, Map<String, List<Step>> graphs) {
        StringBuilder html = new StringBuilder("""
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                """);
        html.append(element("title", title) + "\n<style>\n" + style() + "</style>\n</head>\n<body>\n");
        html.append("<header>" + element("h1", title) + "Rows flow upward. Click a step for its details.</header>\n");
        faults.forEach(fault -> html.append(fault(fault)));
        html.append("<main>\n");
        graphs.forEach((heading, trees) -> {
            html.append("<section>" + element("h2", heading));
            draw(DeepStack.call(() -> TreeLayout.of(trees, (double) WINDOW_WIDTH / ACROSS)), html);
            html.append("</section>\n");
        });
        return html.append("</main>\n</body>\n</html>\n").toString();
    }

    private static void draw(List<Box> boxes, StringBuilder html) {
        int width = boxes.stream().mapToInt(HtmlGraph::left).max().orElse(0) + WIDTH;
        int height = boxes.stream().mapToInt(HtmlGraph::top).max().orElse(0) + HEIGHT;
        html.append("<div class=\"graph\" style=\"width:" + width + "px;height:" + height + "px\">\n");
        html.append("<svg aria-hidden=\"true\">\n");
        Map<String, Box> byTitle = new HashMap<>();
        boxes.forEach(box -> byTitle.put(box.step.title(), box));
        for (Box box : boxes) {
            box.inputs.forEach(input -> html.append(edge("", box, input)));
            Box shared = byTitle.get(box.step.link());
            if (shared != null && box.inputs.isEmpty()) {
                html.append(edge("link", box, shared));
            }
        }
        html.append("</svg>\n");
        boxes.forEach(box -> html.append(box(box, 2 * left(box) + WIDTH > width)));
        html.append("</div>\n");
    }

    private static int left(Box box) {
        return (int) Math.round(box.x * ACROSS);
    }

    private static int top(Box box) {
        return box.level * DOWN;
    }

    /** One to an input is square. One to a shared subtree, which may be anywhere, is curved. */
    private static String edge(String style, Box reader, Box input) {
        int gap = DOWN - HEIGHT;
        int x = left(input) + WIDTH / 2;
        String from = (left(reader) + WIDTH / 2) + " ";
        String course = style.isEmpty()
                ? "v" + gap / 2 + "H" + x + "V" + top(input)
                : "C" + from + (top(reader) + HEIGHT + 3 * gap) + " " + x + " " + (top(input) - 2 * gap) + " " + x + " "
                        + top(input);
        return "<path class=\"" + style + "\" d=\"M" + from + (top(reader) + HEIGHT) + course + "\"/>\n";
    }

    /** Its details open on the other side of the window. Sharing a name, they close those of any other step. */
    private static String box(Box box, boolean right) {
        Step step = box.step;
        String kind = !step.faults().isEmpty()
                ? "broken"
                : !step.link().isEmpty() || step.title().startsWith(Steps.SHARED)
                        ? "shared"
                        : step.inputs().isEmpty() ? "leaf" : "inner";
        StringBuilder html = new StringBuilder("<details name=\"step\" class=\"" + kind + (right ? " right" : "")
                + "\" style=\"left:" + left(box) + "px;top:" + top(box) + "px;width:" + WIDTH + "px;height:" + HEIGHT
                + "px\">");
        html.append("<summary>" + element("b", step.title()) + element("span", caption(step)));
        long percent = Math.round(100 * step.share());
        html.append((percent == 0 ? "" : "<i style=\"width:" + percent + "%\"></i>") + "</summary>");
        html.append("<div>" + element("h3", step.title()));
        step.faults().forEach(fault -> html.append(fault(fault)));
        html.append(element("p", step.figures()) + element("p", step.detail()) + "<ul>");
        step.columns().forEach(column -> html.append(element("li", column)));
        return html.append("</ul></div></details>\n").toString();
    }

    private static String caption(Step step) {
        return Stream.of(step.figures(), step.detail(), String.join(", ", step.columns()))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(text -> ExprText.start(text, CAPTION_CHARACTERS))
                .orElse("");
    }

    private static String fault(String text) {
        return "<p class=\"fault\">" + escape(text) + "</p>";
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + escape(text) + "</" + tag + ">";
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
