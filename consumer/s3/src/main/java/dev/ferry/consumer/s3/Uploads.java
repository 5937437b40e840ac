package dev.ferry.consumer.s3;

import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.utils.Md5Utils;

/** Puts a file at a key, where it appears with the last request or not at all. */
final class Uploads {
    private static final int PART_BYTES = 8 << 20;
    private static final int MAX_PARTS = 10_000;

    private Uploads() {}

    static void put(Path file, S3Path target) throws IOException {
        long size = Files.size(file);
        if (size <= PART_BYTES) {
            byte[] bytes = Files.readAllBytes(file);
            Requests.writing(
                    target,
                    client -> client.putObject(
                            request -> request.bucket(target.bucket())
                                    .key(target.key())
                                    .contentMD5(Md5Utils.md5AsBase64(bytes)),
                            RequestBody.fromBytes(bytes)));
            return;
        }
        String id = Requests.writing(
                        target,
                        client -> client.createMultipartUpload(
                                request -> request.bucket(target.bucket()).key(target.key())))
                .uploadId();
        Runnable abort = () -> abort(target, id);
        boolean complete = false;
        try (InputStream bytes = Files.newInputStream(file)) {
            Scratch.runAtExit(abort);
            int partBytes = Math.toIntExact(Math.max(PART_BYTES, size / MAX_PARTS + 1));
            List<CompletedPart> parts = new ArrayList<>();
            for (byte[] part = bytes.readNBytes(partBytes); part.length > 0; part = bytes.readNBytes(partBytes)) {
                parts.add(putPart(target, id, parts.size() + 1, part));
            }
            Requests.writing(
                    target,
                    client -> client.completeMultipartUpload(request -> request.bucket(target.bucket())
                            .key(target.key())
                            .uploadId(id)
                            .multipartUpload(upload -> upload.parts(parts))));
            complete = true;
        } finally {
            if (!complete) {
                abort.run();
            }
            Scratch.forget(abort);
        }
    }

    private static CompletedPart putPart(S3Path target, String id, int number, byte[] bytes) {
        String tag = Requests.writing(
                        target,
                        client -> client.uploadPart(
                                request -> request.bucket(target.bucket())
                                        .key(target.key())
                                        .uploadId(id)
                                        .partNumber(number)
                                        .contentMD5(Md5Utils.md5AsBase64(bytes)),
                                RequestBody.fromBytes(bytes)))
                .eTag();
        return CompletedPart.builder().partNumber(number).eTag(tag).build();
    }

    /** The store would keep the parts, and charge for them. */
    private static void abort(S3Path target, String id) {
        boolean interrupted = Thread.interrupted();
        try {
            Requests.writing(
                    target,
                    client -> client.abortMultipartUpload(request ->
                            request.bucket(target.bucket()).key(target.key()).uploadId(id)));
        } catch (FerryException unreachable) {
            // The failure that led here says more, and the parts are no object.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
