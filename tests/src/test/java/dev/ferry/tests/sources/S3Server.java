package dev.ferry.tests.sources;

import dev.ferry.tests.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * A real S3 server on loopback: SeaweedFS or, where {@code tests/run} could not install that, moto. It runs from its first
 * use until the JVM stops, and Ferry in this JVM reaches it through {@link #proxy()}.
 */
public final class S3Server {
    public static final String KEY = "FERRYTESTKEYID";
    public static final String SECRET = "ferry-test-secret-3f9c";

    private static final Duration START_TIME = Duration.ofSeconds(90);
    private static final Path WEED = Project.root().resolve("tests/sources/.seaweedfs/bin/weed");
    private static final Path MOTO = Project.root().resolve("tests/sources/.moto/bin/moto_server");
    private static S3Server shared;

    private final AtomicInteger buckets = new AtomicInteger();
    private final Path folder = Files.createTempDirectory("s3-server");
    private final List<Integer> ports = freePorts(8);
    private final CountingProxy proxy = new CountingProxy(ports.get(0));
    private final S3Client client = S3Client.builder()
            .httpClient(UrlConnectionHttpClient.create())
            .endpointOverride(URI.create(endpoint()))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
            .build();

    /** The server, with this JVM's settings for S3 pointing at it. */
    public static synchronized S3Server get() throws IOException, InterruptedException {
        System.setProperty("aws.disableEc2Metadata", "true");
        if (shared == null) {
            shared = new S3Server();
        }
        shared.properties().forEach(System::setProperty);
        return shared;
    }

    private S3Server() throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroyForcibly().onExit().join();
            FileUtils.deleteQuietly(folder.toFile());
        }));
        Instant end = Instant.now().plus(START_TIME);
        while (!takesObjects()) {
            if (!process.isAlive() || Instant.now().isAfter(end)) {
                throw new IllegalStateException("the S3 server did not start:\n" + Files.readString(log));
            }
            Thread.sleep(100);
        }
    }

    private List<String> command() throws IOException {
        if (!checksSignatures()) {
            return List.of(
                    MOTO.toString(), "-H", "127.0.0.1", "-p", ports.get(0).toString());
        }
        Files.writeString(folder.resolve("keys.json"), """
                {"identities": [{"name": "tests", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
                  "actions": ["Admin", "Read", "List", "Write"]}]}""".formatted(KEY, SECRET));
        String options = """
                server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none
                -master.volumeSizeLimitMB=1024 -volume.max=500 -volume.minFreeSpace=0 -filer.localSocket=filer.sock
                -s3 -s3.config=keys.json -s3.localSocket=s3.sock -s3.port.iceberg=0 -s3.port=%d -s3.port.grpc=%d
                -master.port=%d -master.port.grpc=%d -volume.port=%d -volume.port.grpc=%d -filer.port=%d -filer.port.grpc=%d
                """.formatted(ports.toArray());
        return Stream.concat(Stream.of(WEED.toString()), Stream.of(options.split("\\s+")))
                .toList();
    }

    private static List<Integer> freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        while (sockets.size() < count) {
            sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        }
        List<Integer> ports = sockets.stream().map(ServerSocket::getLocalPort).toList();
        for (ServerSocket socket : sockets) {
            socket.close();
        }
        return ports;
    }

    private boolean takesObjects() {
        try {
            put(newBucket() + "/ready", new byte[1]);
            return true;
        } catch (SdkException notYet) {
            return false;
        }
    }

    /** Moto takes any keys. */
    public static boolean checksSignatures() {
        return Files.exists(WEED);
    }

    /** The server's own address, for other tools. */
    public String endpoint() {
        return "http://127.0.0.1:" + ports.get(0);
    }

    public CountingProxy proxy() {
        return proxy;
    }

    /** A client that does not go through the proxy. */
    public S3Client client() {
        return client;
    }

    /** The system properties that lead Ferry to the proxy, and to none of the user's own files. */
    public Map<String, String> properties() {
        return Map.of(
                "aws.accessKeyId",
                KEY,
                "aws.secretAccessKey",
                SECRET,
                "aws.region",
                "us-east-1",
                "aws.endpointUrlS3",
                proxy.endpoint(),
                "aws.configFile",
                folder.resolve("none").toString(),
                "aws.sharedCredentialsFile",
                folder.resolve("none").toString());
    }

    /** Its URL, with no slash at the end. */
    public String newBucket() {
        String name = "bucket" + buckets.incrementAndGet();
        client.createBucket(request -> request.bucket(name));
        return "s3://" + name;
    }

    public void put(String url, byte[] bytes) {
        client.putObject(request -> request.bucket(bucket(url)).key(key(url)), RequestBody.fromBytes(bytes));
    }

    /** Copies a file, or all the files under a folder. */
    public void put(String url, Path local) throws IOException {
        try (Stream<Path> files = Files.walk(local)) {
            files.filter(Files::isRegularFile).toList().parallelStream().forEach(file -> {
                try {
                    put(file.equals(local) ? url : url + "/" + local.relativize(file), Files.readAllBytes(file));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    public byte[] bytes(String url) {
        return client.getObjectAsBytes(request -> request.bucket(bucket(url)).key(key(url)))
                .asByteArray();
    }

    static String bucket(String url) {
        return url.split("/", 4)[2];
    }

    static String key(String url) {
        return url.split("/", 4)[3];
    }
}
