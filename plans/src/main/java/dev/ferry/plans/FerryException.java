package dev.ferry.plans;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure with a kind, a message for people and, where it is known, its place in the plan. */
public final class FerryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A reason may quote a name or a value of any length. */
    private static final int SHOWN_AT_EACH_END = 2500;

    /** An engine knows one kind of error that a query raises, so a refusal starts with this. */
    public static final String RAISED_REFUSAL = "the plan is refused for this data: ";

    private final ErrorKind kind;
    private final String reason;
    private @Nullable String path;
    private final transient List<Object> nodes = new ArrayList<>();

    public FerryException(ErrorKind kind, String reason) {
        this(kind, reason, null);
    }

    public FerryException(ErrorKind kind, String reason, @Nullable Throwable cause) {
        super(shortened(reason), cause);
        this.kind = kind == ErrorKind.QUERY_FAILED && reason.startsWith(RAISED_REFUSAL) ? ErrorKind.UNSUPPORTED : kind;
        this.reason = shortened(reason);
    }

    private static String shortened(String reason) {
        return reason.length() <= 4 * SHOWN_AT_EACH_END
                ? reason
                : reason.substring(0, reason.offsetByCodePoints(0, SHOWN_AT_EACH_END)) + " ... "
                        + reason.substring(reason.offsetByCodePoints(reason.length(), -SHOWN_AT_EACH_END));
    }

    public static FerryException invalid(String reason) {
        return new FerryException(ErrorKind.INVALID_PLAN, reason);
    }

    public static FerryException unsupported(String reason) {
        return new FerryException(ErrorKind.UNSUPPORTED, reason);
    }

    /** The refusal of a construct, by its name. */
    public static FerryException lacking(String construct) {
        return unsupported(construct + " is not supported");
    }

    public static FerryException queryFailed(String reason) {
        return new FerryException(ErrorKind.QUERY_FAILED, reason);
    }

    public static FerryException missingInput(String reason) {
        return new FerryException(ErrorKind.MISSING_INPUT, reason);
    }

    public static FerryException notAllowed(String reason) {
        return new FerryException(ErrorKind.NOT_ALLOWED, reason);
    }

    public static FerryException usage(String reason) {
        return new FerryException(ErrorKind.USAGE, reason);
    }

    public static FerryException internal(String reason, @Nullable Throwable cause) {
        return new FerryException(ErrorKind.INTERNAL_ERROR, reason, cause);
    }

    public ErrorKind kind() {
        return kind;
    }

    /** The message without the path. */
    public String reason() {
        return reason;
    }

    /** Where in the plan file the fault is, such as {@code relations[0].root.input.filter.condition}. */
    public Optional<String> path() {
        return Optional.ofNullable(path);
    }

    /** Sets the path, unless code nearer to the fault already has. */
    public FerryException at(String where) {
        if (path == null) {
            path = where;
        }
        return this;
    }

    /** Names a relation or expression that the fault is in, innermost first, for {@code Plan.locate}. */
    public FerryException in(Object node) {
        nodes.add(node);
        return this;
    }

    /** The same failure in other words, or this if they are its own. */
    public FerryException withReason(String other) {
        if (other.equals(reason())) {
            return this;
        }
        FerryException worded = new FerryException(kind(), other, this);
        worded.nodes.addAll(nodes);
        return worded;
    }

    public List<Object> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    @Override
    public String getMessage() {
        return path == null ? reason : reason + " (at " + path + ")";
    }
}
