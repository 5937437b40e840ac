package dev.ferry.consumer.s3;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.io.EOFException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/** Makes requests, and words their failures. What a store or the SDK says can quote a key, so it is not passed on. */
final class Requests {
    private Requests() {}

    static <T> T reading(S3Path path, Function<S3Client, T> request) {
        return make("cannot read " + path + ": ", ErrorKind.MISSING_INPUT, request);
    }

    static <T> T writing(S3Path path, Function<S3Client, T> request) {
        return make("cannot write " + path + ": ", ErrorKind.QUERY_FAILED, request);
    }

    private static <T> T make(String what, ErrorKind ifMissing, Function<S3Client, T> request) {
        Connection connection = Connection.current();
        try {
            return request.apply(connection.client());
        } catch (AwsServiceException e) {
            String code =
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
            String answer = e.statusCode() + (code != null && code.matches("[A-Za-z]+") ? " " + code : "");
            if (e.statusCode() == HTTP_FORBIDDEN || e.statusCode() == HTTP_UNAUTHORIZED) {
                throw FerryException.notAllowed(
                        what + "the store denies access (" + answer + "); " + advice(connection));
            }
            if (e.statusCode() == HTTP_NOT_FOUND && "NoSuchBucket".equals(code)) {
                throw new FerryException(ifMissing, what + "there is no such bucket");
            }
            throw FerryException.queryFailed(what + "the store answered " + answer + attempts(e));
        } catch (AbortedException interrupted) {
            throw Deadline.cancellation();
        } catch (RuntimeException e) {
            throw failure(what, e);
        }
    }

    private static String advice(Connection connection) {
        if (connection.hasKeys()) {
            return "check the keys and what they permit";
        }
        connection.forget();
        return "no keys could be loaded, so set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or check AWS_PROFILE";
    }

    private static FerryException failure(String what, RuntimeException error) {
        String reason = "";
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof FerryException worded) {
                return worded;
            }
            if (cause instanceof UnknownHostException) {
                reason = "its host is not known";
            } else if (cause instanceof SocketException
                    || cause instanceof SocketTimeoutException
                    || cause instanceof SSLException
                    || cause instanceof EOFException) {
                reason = String.valueOf(cause.getMessage());
            } else if (cause.getCause() == null && reason.isEmpty()) {
                reason = cause.getClass().getSimpleName();
            }
        }
        return FerryException.queryFailed(what + "the request to the store failed (" + reason + ")"
                + (error instanceof SdkException sdk ? attempts(sdk) : "") + "; check the endpoint and the keys");
    }

    private static String attempts(SdkException e) {
        return e.numAttempts() != null && e.numAttempts() > 1 ? " after " + e.numAttempts() + " attempts" : "";
    }
}
