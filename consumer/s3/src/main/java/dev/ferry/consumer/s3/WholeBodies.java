package dev.ferry.consumer.s3;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpMethod;

/** Fails a body that is shorter than it says. The JDK's client ends it quietly, which could pass for an empty listing. */
final class WholeBodies implements ExecutionInterceptor {
    static IOException cutShort() {
        return new EOFException("the answer was cut short");
    }

    /** The SDK does not try again after a plain failure of a body's first read. */
    static RetryableException brokeOff(IOException cause) {
        return RetryableException.create("the answer broke off", cause);
    }

    @Override
    public Optional<InputStream> modifyHttpResponseContent(
            Context.ModifyHttpResponse call, ExecutionAttributes unused) {
        Optional<String> length = call.httpResponse().firstMatchingHeader("Content-Length");
        if (call.httpRequest().method() == SdkHttpMethod.HEAD) {
            return call.responseBody();
        }
        return call.responseBody().map(body -> new ProxyInputStream(body) {
            private long left = length.map(Long::parseLong).orElse(0L);

            @Override
            protected void afterRead(int bytes) throws IOException {
                if (bytes < 0 && left > 0) {
                    throw cutShort();
                }
                left -= Math.max(0, bytes);
            }

            @Override
            protected void handleIOException(IOException e) {
                throw brokeOff(e);
            }
        });
    }
}
