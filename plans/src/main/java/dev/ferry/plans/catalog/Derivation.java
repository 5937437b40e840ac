package dev.ferry.plans.catalog;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.types.TypeSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the spec's little language for a function's return type: assignments of integers, and then a type. */
final class Derivation {
    private static final Pattern TOKEN = Pattern.compile("\\w+|[<>!]=|\\S");
    /** The loosest first. */
    private static final List<Set<String>> OPERATORS = List.of(
            Set.of("or"),
            Set.of("and"),
            Set.of("=", "!="),
            Set.of("<", "<=", ">", ">="),
            Set.of("+", "-"),
            Set.of("*", "/"));

    private static final Map<String, Program> PROGRAMS = new ConcurrentHashMap<>();

    private record Program(List<List<String>> assignments, TypeSyntax result) {}

    private final Map<String, Type> types;
    private final Map<String, Integer> numbers;
    private final Map<String, Integer> constants;
    private List<String> tokens = List.of();
    private int position;

    /** The constants are the call's integer literals, by parameter name. */
    Derivation(Map<String, Type> types, Map<String, Integer> numbers, Map<String, Integer> constants) {
        this.types = types;
        this.numbers = new HashMap<>(numbers);
        this.constants = constants;
    }

    Type run(String source) {
        try {
            Program program = PROGRAMS.computeIfAbsent(source, Derivation::parse);
            for (List<String> assignment : program.assignments()) {
                if (!assignment.get(1).equals("=")) {
                    throw malformed();
                }
                numbers.put(assignment.get(0), evaluate(assignment.subList(2, assignment.size())));
            }
            return program.result().toType(name -> bound(types, name), this::parameter);
        } catch (IndexOutOfBoundsException | ArithmeticException | NumberFormatException e) {
            throw new FerryException(ErrorKind.UNSUPPORTED, "Ferry cannot derive a type from '" + source + "'", e);
        }
    }

    private static Program parse(String source) {
        List<String> lines =
                Stream.of(source.split(";", -1)).filter(line -> !line.isBlank()).toList();
        return new Program(
                lines.subList(0, lines.size() - 1).stream()
                        .map(Derivation::tokens)
                        .toList(),
                TypeSyntax.parse(lines.get(lines.size() - 1)));
    }

    private static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text.toLowerCase(Locale.ROOT)); token.find(); ) {
            tokens.add(token.group());
        }
        return tokens;
    }

    /** A type's parameter is a variable, or arithmetic on some. */
    private int parameter(String text) {
        return numbers.containsKey(text) ? bound(numbers, text) : evaluate(tokens(text));
    }

    private int evaluate(List<String> expression) {
        tokens = expression;
        position = 0;
        int value = conditional();
        if (position < tokens.size()) {
            throw malformed();
        }
        return value;
    }

    /** A truth value is 1 or 0. */
    private int conditional() {
        boolean inWords = take("if");
        int value = binary(0);
        if (!take(inWords ? "then" : "?")) {
            return value;
        }
        int whenTrue = conditional();
        expect(inWords ? "else" : ":");
        int whenFalse = conditional();
        return value != 0 ? whenTrue : whenFalse;
    }

    private int binary(int level) {
        if (level == OPERATORS.size()) {
            return term();
        }
        int value = binary(level + 1);
        while (position < tokens.size() && OPERATORS.get(level).contains(tokens.get(position))) {
            value = apply(tokens.get(position++), value, binary(level + 1));
        }
        return value;
    }

    private static int apply(String operator, int left, int right) {
        return switch (operator) {
            case "+" -> Math.addExact(left, right);
            case "-" -> Math.subtractExact(left, right);
            case "*" -> Math.multiplyExact(left, right);
            case "/" -> left / right;
            default -> holds(operator, left, right) ? 1 : 0;
        };
    }

    private static boolean holds(String operator, int left, int right) {
        return switch (operator) {
            case "or" -> left != 0 || right != 0;
            case "and" -> left != 0 && right != 0;
            case "=" -> left == right;
            case "!=" -> left != right;
            default -> left == right ? operator.endsWith("=") : (left < right) == operator.startsWith("<");
        };
    }

    private int term() {
        String word = tokens.get(position++);
        if (Character.isDigit(word.charAt(0))) {
            return Integer.parseInt(word);
        }
        if (!word.equals("(") && !take("(")) {
            return bound(numbers, word);
        }
        int value =
                switch (word) {
                    case "(" -> conditional();
                    case "integer_parameter" -> constant(tokens.get(position++));
                    case "max", "min" -> {
                        int first = conditional();
                        expect(",");
                        yield word.equals("max") ? Math.max(first, conditional()) : Math.min(first, conditional());
                    }
                    default -> throw malformed();
                };
        expect(")");
        return value;
    }

    private int constant(String parameter) {
        Integer value = constants.get(parameter);
        if (value == null) {
            throw FerryException.invalid(
                    "the argument '" + parameter + "' decides the result's type, so it must be a literal");
        }
        return value;
    }

    private static <T> T bound(Map<String, T> variables, String name) {
        T value = variables.get(name);
        if (value == null) {
            throw FerryException.unsupported(
                    "the function's return type has '" + name + "', which no argument decides");
        }
        return value;
    }

    private void expect(String token) {
        if (!take(token)) {
            throw malformed();
        }
    }

    private FerryException malformed() {
        return FerryException.unsupported("Ferry cannot derive a type from '" + String.join(" ", tokens) + "'");
    }

    private boolean take(String expected) {
        boolean found = position < tokens.size() && tokens.get(position).equals(expected);
        position += found ? 1 : 0;
        return found;
    }
}
