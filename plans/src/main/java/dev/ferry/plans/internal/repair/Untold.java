package dev.ferry.plans.internal.repair;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a producer leaves out of a plan, so that two queries get the same one. The names of the result can tell them
 * apart, since a column without an alias is named by its expression.
 */
public final class Untold {
    /** The version of the spec that DataFusion 54 and 55 write. */
    static final int TODAYS = 85;

    private static final int FIRST_WITH_WINDOW_FILTERS = 71;
    private static final int LONGEST_NAME = 4000;

    private record Shown(String text, boolean ignoresNulls, boolean filters, boolean hasRangeOffset) {
        /** What follows a function's name, with blanks for all that is inside brackets. */
        static final Pattern CALL = Pattern.compile(
                "\\( *\\)( (?:IGNORE|RESPECT) NULLS)?( FILTER \\( *\\))?( PARTITION BY \\[ *])?( ORDER BY \\[ *])?"
                        + "( (?:ROWS|RANGE) BETWEEN .*? AND .*?(?:PRECEDING|FOLLOWING|CURRENT ROW))?");
    }

    private final Origin origin;
    private final boolean asWritten;
    private @Nullable String otherZone;
    private final List<String> names = new ArrayList<>();
    private final Map<Integer, Integer> calls = new HashMap<>();
    private final Map<String, Set<Shown>> shown = new HashMap<>();

    /** With {@code asWritten}, the user says that the query has nothing that its plan leaves out. */
    Untold(Origin origin, boolean asWritten) {
        this.origin = origin;
        this.asWritten = asWritten;
    }

    /** Takes note of a part of the plan, which is in a field of that name. */
    void see(String field, MessageReader part) {
        if (field.equals("root")) {
            part.strings("names").stream()
                    .filter(name -> name.length() <= LONGEST_NAME)
                    .forEach(names::add);
        } else if (field.equals("window_function") || field.equals("measure")) {
            calls.merge(part.integer("function_reference"), 1, Integer::sum);
        }
    }

    boolean isTakenAsWritten() {
        return asWritten;
    }

    static String reason(String what) {
        return "the plan's producer leaves out " + what
                + ", so it can mean two things; if the query has none, add --as-written";
    }

    /** The value, in a plan that is refused if the condition is ever false. */
    static Expr unless(Expr condition, String reason, Expr value) {
        return Catalog.call("ensure", List.of("REFUSE"), List.of(condition, Expr.Literal.of(reason), value));
    }

    /** The same, where the condition says that what the producer leaves out makes no difference. */
    Expr whereAlike(Expr condition, String what, Expr value) {
        return asWritten ? value : unless(condition, reason(what), value);
    }

    /** Takes note of the zone that a table which the plan reads gives its instants. */
    public void seeZone(String zone) {
        otherZone = zone.matches("(Etc/)?(UTC|GMT)|Z|[-+]00:?00") ? otherZone : zone;
    }

    /** A value that depends on the clock of UTC. */
    Expr inUtc(Expr value) {
        if (otherZone != null) {
            throw FerryException.unsupported("a table has timestamps in the zone " + otherZone
                    + ", which DataFusion computes in and leaves out of its plans");
        }
        return value;
    }

    static boolean isCheckOf(Expr value, String what) {
        return value instanceof Expr.Call call
                && call.function().name().equals("ensure")
                && call.argument(1).equals(Expr.Literal.of(reason(what)));
    }

    void refuse(String what) {
        if (!asWritten) {
            throw FerryException.unsupported(reason(what));
        }
    }

    /** Whether a name of the result has the text, and none has the other. */
    boolean shows(String text, String other) {
        return names.stream().anyMatch(name -> name.contains(text))
                && names.stream().noneMatch(name -> name.contains(other));
    }

    /** Whether it is certain that the call ignores nulls, or that it does not. */
    boolean tellsOfNulls(PendingCall call, boolean ignores) {
        boolean all = isShown(call) && shown(call).stream().allMatch(text -> text.ignoresNulls() == ignores);
        return all || (asWritten && !ignores && shown(call).stream().noneMatch(Shown::ignoresNulls));
    }

    void checkWindow(PendingCall call) {
        if (origin.before(FIRST_WITH_WINDOW_FILTERS)
                || call.name.matches("row_number|.*rank|cume_dist|ntile|lead|lag")) {
            return;
        }
        boolean unknown = !asWritten && !isShown(call);
        if ((unknown && !call.name.endsWith("_value")) || shown(call).stream().anyMatch(Shown::filters)) {
            throw refusal("a window's FILTER or DISTINCT", unknown);
        }
        boolean open = isUnbounded(call, "upper_bound")
                || (isUnbounded(call, "lower_bound") && !call.name.equals("last_value"));
        if (call.node.enumName("bounds_type", "BOUNDS_TYPE_").equals("RANGE")
                && open
                && (unknown || shown(call).stream().anyMatch(Shown::hasRangeOffset))) {
            throw refusal("the offset of a RANGE frame", unknown);
        }
    }

    private static FerryException refusal(String what, boolean unknown) {
        return FerryException.unsupported(
                unknown
                        ? reason(what)
                        : "DataFusion has left " + what + " out of the plan, as the result's names show");
    }

    private static boolean isUnbounded(PendingCall call, String side) {
        MessageReader bound = call.node.optional(side);
        return bound == null || bound.has("unbounded");
    }

    /** Whether the names show every call of this function. */
    private boolean isShown(PendingCall call) {
        return shown(call).size() >= calls.getOrDefault(call.node.integer("function_reference"), 1);
    }

    private Set<Shown> shown(PendingCall call) {
        return shown.computeIfAbsent(call.name, function -> {
            Set<Shown> found = new HashSet<>();
            Pattern start = Pattern.compile("\\b" + Pattern.quote(function) + "(?=\\()");
            for (String name : names) {
                start.matcher(name).results().forEach(match -> {
                    String text = name.substring(match.end());
                    Matcher parts = Shown.CALL.matcher(outermost(text));
                    if (parts.lookingAt()) {
                        String frame = Objects.toString(parts.group(5), "");
                        found.add(
                                new Shown(
                                        text.substring(0, parts.end()),
                                        " IGNORE NULLS".equals(parts.group(1)),
                                        !frame.isEmpty() && (parts.group(2) != null || text.startsWith("(DISTINCT ")),
                                        !frame.matches(
                                                "| ROWS .*| RANGE BETWEEN (UNBOUNDED PRECEDING|CURRENT ROW) AND (UNBOUNDED FOLLOWING|CURRENT ROW)")));
                    }
                });
            }
            return found;
        });
    }

    private static String outermost(String text) {
        char[] characters = text.toCharArray();
        int depth = 0;
        for (int i = 0; i < characters.length; i++) {
            char c = characters[i];
            depth -= c == ')' || c == ']' ? 1 : 0;
            characters[i] = depth > 0 ? ' ' : c;
            depth += c == '(' || c == '[' ? 1 : 0;
        }
        return new String(characters);
    }
}
