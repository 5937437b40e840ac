package dev.ferry.tests.cases;

import dev.ferry.plans.FerryException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What no message may say. Every error that a case expects is held to it. */
public final class Wording {
    private static final Map<String, Pattern> FAULTS = Map.of(
            "contradicts itself",
            Pattern.compile("\\b(?:is|writes|be|have|as) ([a-z]\\w*(?:<\\S+>)?)"
                    + "(?:, but the plan reads it as|, but is| and| and as| to column .*, which is) \\1(?![\\w<?])"),
            "shows generated SQL",
            Pattern.compile(
                    "['\"]<[^<>]*>['\"]|specifier \"<|\\(\\?s:|source column|SELECT .* FROM|CASE WHEN|ferry_input_|\\bc\\d+\\)"),
            "names an engine's type or setting",
            Pattern.compile(
                    "\\bU?INT(8|16|32|64|128)\\b|(to|of|fit) (type )?DECIMAL\\(|the type \"[A-Z]|spark\\.sql\\.|`\\w+` in `"),
            "shows Java's insides",
            Pattern.compile(
                    "func<>|Index:? -?\\d+|out of bounds for|\\b(java|scala|org\\.apache)\\.\\w+\\.|\\wException\\b"
                            + "|\\w@\\p{XDigit}{6,}|Optional\\[|: null$"));

    private Wording() {}

    public static Optional<String> fault(FerryException error) {
        return FAULTS.entrySet().stream()
                .filter(fault -> fault.getValue().matcher(error.reason()).find())
                .map(fault -> "the message " + fault.getKey() + ": " + error.reason())
                .findFirst();
    }

    /** Gives the error back if it is worded well. */
    public static FerryException checked(FerryException error) {
        fault(error).ifPresent(fault -> {
            throw new AssertionError(fault, error);
        });
        return error;
    }
}
