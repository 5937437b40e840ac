package dev.ferry.consumer.spark;

import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.consumer.spark.internal.source.CarriedFailure;
import dev.ferry.consumer.sql.Rewording;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.Reasons;
import java.io.InvalidClassException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Tells a failure on the data from what Spark cannot run, and from SQL that it rejects. */
final class Errors {
    private static final Pattern UNSUPPORTED = Pattern.compile(
            "UNSUPPORTED_.*|.*INVALID_ORDERING_TYPE|.*MAP_KEY_TYPE|GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE|EXPRESSION_TYPE_IS_NOT_ORDERABLE|.*HASH_MAP_TYPE");

    /** Spark's advice is about its own settings and functions, and what follows it is about our SQL. */
    private static final Pattern NOISE = Pattern.compile(
            "(?s)^\\[[A-Z_.]+]\\s*|\\s+(Use [`']try_|If necessary set|If you want to|Correct the value|SQLSTATE:|Please check).*|\\n(==|\\s*at |JVM stack).*");

    private static final List<Rewording> REWORDINGS = List.of(
            Rewording.of(
                    "The value (.*?)(?:(?<=\\d)(?:BD|[YSLD]))? of the type \"[^\"]*\" cannot be cast to \"([^\"]*)\" due to an overflow.*",
                    parts -> Rewording.outOfRange(parts.group(1), parts.group(2))),
            Rewording.of(
                    "(\\S+) cannot be represented as (Decimal\\(.*?\\)).*",
                    parts -> Rewording.outOfRange(parts.group(1), parts.group(2))),
            Rewording.of(
                    "The value of parameter.s. `regexp` in `\\w+` is invalid.*",
                    parts -> "cannot read the regular expression"),
            Rewording.of("The value of parameter.s. `\\w+` in `\\w+` is invalid: (.*)", parts -> parts.group(1)),
            Rewording.of("The timezone: (.*) is invalid\\. .*", parts -> "there is no time zone " + parts.group(1)),
            Rewording.of("overflow\\.", parts -> "overflow: a result does not fit its type"));

    private Errors() {}

    /** Runs work that calls Spark, which finds its classes through the thread. */
    static <T> T guarded(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        if (Errors.class.getClassLoader() != Engine.class.getClassLoader()) {
            thread.setContextClassLoader(Errors.class.getClassLoader());
        }
        try {
            return work.get();
        } catch (FerryException e) {
            throw e;
        } catch (Exception e) {
            // Scala throws checked exceptions without declaring them.
            throw translate(e);
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    private static FerryException translate(Exception failure) {
        if (ShutdownHookManager.get().isShutdownInProgress()) {
            // Spark stops under the query, which then fails in any way.
            return new FerryException(ErrorKind.QUERY_FAILED, "the query was cancelled", failure);
        }
        Throwable named = null;
        Throwable last = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Optional<FerryException> carried = CarriedFailure.in(cause);
            if (carried.isPresent()) {
                return carried.get();
            }
            named = condition(cause).isEmpty() ? named : cause;
            last = cause;
        }
        Throwable cause = Objects.requireNonNullElse(named, last);
        String condition = condition(cause);
        String message = NOISE.matcher(Objects.requireNonNullElse(cause.getMessage(), cause.toString()))
                .replaceAll("");
        if (UNSUPPORTED.matcher(condition).matches()) {
            return new FerryException(
                    ErrorKind.UNSUPPORTED,
                    // The message would quote our SQL.
                    "Spark cannot run this: "
                            + condition
                                    .toLowerCase(Locale.ROOT)
                                    .replace('_', ' ')
                                    .replace(".", ", "),
                    failure);
        }
        if (message.contains(StackOverflowError.class.getName()) || last instanceof StackOverflowError) {
            return new FerryException(
                    ErrorKind.UNSUPPORTED,
                    "the plan is too deep for the stack of Spark's threads; give its driver and executors -Xss64m",
                    failure);
        }
        if (message.contains(InvalidClassException.class.getName()) || last instanceof InvalidClassException) {
            return new FerryException(
                    ErrorKind.UNSUPPORTED,
                    "this plan needs a cluster that runs the same version of Spark as Ferry, "
                            + org.apache.spark.SparkBuildInfo$.MODULE$.spark_version(),
                    failure);
        }
        if (condition.equals("PATH_NOT_FOUND") || condition.endsWith("FILE_NOT_EXIST")) {
            return new FerryException(
                    ErrorKind.MISSING_INPUT,
                    message + " Every node of a cluster must see a file at the same path",
                    failure);
        }
        if (cause instanceof AnalysisException
                || condition.startsWith("INTERNAL_ERROR")
                || last instanceof NullPointerException
                || last instanceof ClassCastException) {
            return FerryException.internal("Spark rejected the generated SQL: " + message, failure);
        }
        String detail = condition.startsWith("FAILED_READ_FILE") && !last.equals(cause)
                ? " " + Reasons.of(last, "It is damaged.")
                : "";
        return new FerryException(
                ErrorKind.QUERY_FAILED,
                Rewording.apply(
                                REWORDINGS,
                                condition.isEmpty() ? Reasons.of(cause, "Spark failed on the data") : message)
                        + detail,
                failure);
    }

    private static String condition(Throwable cause) {
        return cause instanceof SparkThrowable spark ? Objects.requireNonNullElse(spark.getCondition(), "") : "";
    }
}
