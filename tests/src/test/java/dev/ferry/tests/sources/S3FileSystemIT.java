package dev.ferry.tests.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.consumer.api.spi.RemotePath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a source of tables may do with a path in S3. */
final class S3FileSystemIT {
    private static S3Server server;
    private static String bucket;

    @BeforeAll
    static void start() throws Exception {
        server = S3Server.get();
        bucket = server.newBucket();
    }

    @Test
    void everyWayOfReadingGivesTheBytes() throws IOException {
        Random random = new Random(1);
        byte[] bytes = new byte[700_001];
        random.nextBytes(bytes);
        server.put(bucket + "/bytes", bytes);
        Path path = Locations.path(bucket + "/bytes");
        try (InputStream stream = Files.newInputStream(path)) {
            assertThat(stream.readAllBytes()).isEqualTo(bytes);
        }
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            for (int i = 0; i < 30; i++) {
                int start = i == 0 ? bytes.length - 8 : random.nextInt(bytes.length);
                ByteBuffer into = ByteBuffer.allocate(1 << random.nextInt(18));
                int length = channel.position(start).read(into);
                assertThat(Arrays.copyOf(into.array(), length))
                        .isEqualTo(Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + into.capacity())));
            }
        }
    }

    @Test
    void keysAreFilesInFolders() throws IOException {
        List<String> names = List.of("a b+c.csv", "a-1", "a/50%25&=é.csv", "a/b/deep", "a0");
        names.forEach(name -> server.put(bucket + "/tree/" + name, name.getBytes(UTF_8)));
        Path tree = Locations.path(bucket.replace("s3:", "s3a:") + "/tree");
        for (Path top : List.of(tree, ((RemotePath) tree).listed())) {
            try (Stream<Path> paths = Files.walk(top)) {
                List<Path> files = paths.filter(Files::isRegularFile).toList();
                assertThat(files.stream().map(file -> top.relativize(file).toString()))
                        .containsExactlyInAnyOrderElementsOf(names);
                for (Path file : files) {
                    assertThat(Files.readString(file))
                            .isEqualTo(top.relativize(file).toString());
                    FileVersion.of(file).checkUnchanged();
                }
            }
            assertThat(Files.isDirectory(top.resolve("a/b"))).isTrue();
            assertThat(Files.exists(top.resolve("a/b/dee"))).isFalse();
            assertThatThrownBy(() -> Files.size(top.resolve("b"))).isInstanceOf(NoSuchFileException.class);
        }
    }
}
