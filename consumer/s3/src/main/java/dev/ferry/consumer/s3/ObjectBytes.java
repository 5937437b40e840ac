package dev.ferry.consumer.s3;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_PRECON_FAILED;

import dev.ferry.consumer.api.internal.io.Remembered;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The bytes of one state of an object. */
record ObjectBytes(S3Path path, Entry state) {
    /** So much of each end is fetched at once and kept, since headers and footers are read several times. */
    static final int END_BYTES = 32 << 10;

    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final Remembered<End, byte[]> ENDS = new Remembered<>();

    private record End(FileVersion object, long start) {}

    void read(long position, byte[] into, int offset, int length) {
        int endLength = (int) Math.min(END_BYTES, state.size());
        long tail = state.size() - endLength;
        if (position >= tail || (position == 0 && length == endLength)) {
            long start = position >= tail ? tail : 0;
            byte[] end = ENDS.get(version(), new End(version(), start), () -> {
                byte[] bytes = new byte[endLength];
                fetch(start, bytes, 0, endLength);
                return bytes;
            });
            System.arraycopy(end, (int) (position - start), into, offset, length);
        } else {
            fetch(position, into, offset, length);
        }
    }

    private FileVersion version() {
        return new FileVersion(path.toString(), state.size(), Instant.EPOCH, state.tag());
    }

    private void fetch(long position, byte[] into, int offset, int length) {
        String range = position + "-" + (position + length - 1);
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(path.bucket())
                .key(path.key())
                .range("bytes=" + range)
                .ifMatch('"' + state.tag() + '"')
                .build();
        Requests.reading(path, client -> {
            try {
                return client.getObject(request, (head, body) -> {
                    check(head, range, length);
                    return take(body, into, offset, length);
                });
            } catch (S3Exception e) {
                int status = e.statusCode();
                if (status == HTTP_PRECON_FAILED || status == HTTP_NOT_FOUND || status == RANGE_NOT_SATISFIABLE) {
                    throw version().changed();
                }
                throw e;
            }
        });
    }

    /** Not every store honours the condition, or the range. */
    private void check(GetObjectResponse head, String range, int length) {
        if (!Entry.tag(head.eTag()).equals(state.tag())) {
            throw version().changed();
        }
        boolean whole = length == state.size() && head.contentRange() == null;
        if (!whole && !("bytes " + range + "/" + state.size()).equals(head.contentRange())) {
            throw FerryException.queryFailed("cannot read " + path + ": the store does not give the bytes asked for");
        }
    }

    /** A body that breaks off is fetched again, within the client's bound on attempts. */
    private static int take(InputStream body, byte[] into, int offset, int length) {
        try {
            if (body.readNBytes(into, offset, length) < length) {
                throw WholeBodies.cutShort();
            }
            return length;
        } catch (IOException e) {
            throw WholeBodies.brokeOff(e);
        }
    }
}
