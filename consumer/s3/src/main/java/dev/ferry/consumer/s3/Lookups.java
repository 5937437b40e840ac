package dev.ferry.consumer.s3;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.ferry.plans.FerryException;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Asks the store what it has. */
final class Lookups {
    private Lookups() {}

    static Entry entry(S3Path path) {
        return Requests.reading(path, client -> {
            Entry object = object(client, path);
            try {
                return object.size() == 0
                                && firstKey(client, path, path.prefix()).isPresent()
                        ? Entry.FOLDER
                        : object;
            } catch (S3Exception e) {
                if (e.statusCode() == HTTP_FORBIDDEN && object.isRegularFile()) {
                    return object;
                }
                throw e;
            }
        });
    }

    private static Entry object(S3Client client, S3Path path) {
        try {
            HeadObjectResponse head =
                    client.headObject(request -> request.bucket(path.bucket()).key(path.key()));
            return Entry.object(head.contentLength(), head.lastModified(), head.eTag());
        } catch (S3Exception e) {
            // Who may list only some prefixes is denied a missing key too. A listing tells, or fails with a reason.
            if (e.statusCode() == HTTP_NOT_FOUND || (e.statusCode() == HTTP_FORBIDDEN && isNoObject(client, path))) {
                return Entry.MISSING;
            }
            throw e;
        }
    }

    private static boolean isNoObject(S3Client client, S3Path path) {
        return firstKey(client, path, path.prefix()).isPresent()
                || !firstKey(client, path, path.key()).equals(Optional.of(path.key()));
    }

    private static Optional<String> firstKey(S3Client client, S3Path path, String prefix) {
        return list(client, path, request(path, prefix).maxKeys(1), 1).keySet().stream()
                .findFirst();
    }

    /** The keys in a folder, with those of its folders if it is deep. */
    static Listing list(S3Path folder, boolean deep) {
        ListObjectsV2Request.Builder request = request(folder, folder.prefix());
        if (!deep) {
            request.delimiter("/");
        }
        return new Listing(
                folder.prefix(), Requests.reading(folder, client -> list(client, folder, request, Integer.MAX_VALUE)));
    }

    private static ListObjectsV2Request.Builder request(S3Path path, String prefix) {
        return ListObjectsV2Request.builder()
                .bucket(path.bucket())
                .prefix(prefix)
                .encodingType(EncodingType.URL);
    }

    /** A page may be empty and yet not be the last. */
    private static NavigableMap<String, Entry> list(
            S3Client client, S3Path path, ListObjectsV2Request.Builder request, int enough) {
        NavigableMap<String, Entry> found = new TreeMap<>();
        Boolean more = null;
        for (ListObjectsV2Response page : client.listObjectsV2Paginator(request.build())) {
            for (S3Object object : page.contents()) {
                found.put(object.key(), Entry.object(object.size(), object.lastModified(), object.eTag()));
            }
            page.commonPrefixes().forEach(folder -> found.put(folder.prefix(), Entry.FOLDER));
            if (found.size() >= enough) {
                return found;
            }
            more = page.isTruncated();
        }
        if (more == null || more) {
            throw FerryException.queryFailed("cannot read " + path + ": the store's listing ends before its last page");
        }
        return found;
    }
}
