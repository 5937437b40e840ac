package dev.ferry.consumer.s3;

import dev.ferry.consumer.api.spi.RemotePath;
import dev.ferry.consumer.api.spi.RemoteStore;
import dev.ferry.plans.FerryException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The URLs of S3, with the schemes that Hadoop has for it too. */
public final class S3Store implements RemoteStore {
    private static final Pattern URL = Pattern.compile("(?s)\\w+://([A-Za-z0-9][\\w.-]*)(?:/(.*?)(/*))?");

    public S3Store() {}

    @Override
    public boolean has(String scheme) {
        return Set.of("s3", "s3a", "s3n").contains(scheme);
    }

    @Override
    public RemotePath path(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw FerryException.usage(url + " names no bucket; write it as s3://BUCKET/KEY");
        }
        String key = parts.group(2) == null ? "" : parts.group(2);
        S3Path path = S3Path.of(parts.group(1), key);
        return url.endsWith("/") && !key.matches("(?s).*[*?\\[{].*") ? path.knownAs(Entry.FOLDER) : path;
    }
}
