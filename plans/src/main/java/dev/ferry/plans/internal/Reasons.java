package dev.ferry.plans.internal;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;

/** Takes from a library's exception what a user can make sense of. */
public final class Reasons {
    /** Their messages are about the library's own arrays and classes. */
    private static final List<Class<? extends Throwable>> SLIPS = List.of(
            IndexOutOfBoundsException.class,
            NegativeArraySizeException.class,
            NullPointerException.class,
            ClassCastException.class,
            NoSuchElementException.class,
            BufferUnderflowException.class,
            BufferOverflowException.class,
            AssertionError.class);

    /** The name of a class, or an object that has no text of its own. */
    private static final Pattern JAVA =
            Pattern.compile("\\b(java|org|io|com)(\\.[a-z]\\w*)+\\.[A-Z]|\\w@\\p{XDigit}{6,}");

    private Reasons() {}

    /** The first line of its message or, where that tells only of the library's insides, the other text. */
    public static String of(Throwable failure, String otherwise) {
        String line = failure.getMessage() == null
                ? ""
                : failure.getMessage().lines().findFirst().orElse("");
        boolean inside = line.isBlank()
                || SLIPS.stream().anyMatch(slip -> slip.isInstance(failure))
                || JAVA.matcher(line).find();
        return inside ? otherwise : line;
    }
}
