package dev.ferry.consumer.s3;

import dev.ferry.plans.FerryException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * The process's client, set up as AWS's own tools are.
 *
 * @param hasKeys without keys requests are not signed, which a public bucket takes
 * @param properties the system properties that it was made with
 */
record Connection(S3Client client, boolean hasKeys, Map<String, String> properties) {
    private static final int ATTEMPTS = 10;
    private static final Duration FIRST_WAIT = Duration.ofMillis(50);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);
    private static final Duration CONNECT_TIME = Duration.ofSeconds(5);
    private static final Duration SILENCE = Duration.ofSeconds(20);
    private static final AtomicReference<Connection> CURRENT = new AtomicReference<>();

    static synchronized Connection current() {
        Map<String, String> properties = System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("aws."))
                .collect(Collectors.toMap(name -> name, name -> System.getProperty(name, "")));
        Connection connection = CURRENT.get();
        if (connection == null || !connection.properties.equals(properties)) {
            try {
                connection = open(properties);
            } catch (RuntimeException mayQuoteAKey) {
                throw FerryException.usage("the settings for S3 are not valid; check the endpoint, which starts with"
                        + " http:// or https://, the other AWS_ variables and the profile files");
            }
            CURRENT.set(connection);
        }
        return connection;
    }

    /** The next request looks for keys again. */
    void forget() {
        CURRENT.compareAndSet(this, null);
    }

    private static Connection open(Map<String, String> properties) {
        Map<String, String> profile = ProfileFile.defaultProfileFile()
                .profile(ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow())
                .map(found -> found.properties())
                .orElse(Map.of());
        Optional<AwsCredentialsProvider> keys = keys();
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_TIME)
                        .socketTimeout(SILENCE)
                        .build())
                .credentialsProvider(keys.orElseGet(AnonymousCredentialsProvider::create))
                .region(region(profile))
                // Many compatible stores lack the newer checksums and chunked bodies. Uploads carry their MD5.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .overrideConfiguration(settings ->
                        settings.retryStrategy(retries(profile)).addExecutionInterceptor(new WholeBodies()));
        // Only a client tells which endpoint the SDK has found, among all the places where one can be set.
        try (S3Client plain = builder.build()) {
            var endpoint = plain.serviceClientConfiguration().endpointOverride();
            if (endpoint.isEmpty()) {
                builder.crossRegionAccessEnabled(true);
            } else if (endpoint.get().getHost() == null) {
                throw new IllegalArgumentException("an endpoint without a host");
            } else {
                builder.forcePathStyle(!"virtual".equals(profile.get("s3.addressing_style")));
            }
        }
        return new Connection(builder.build(), keys.isPresent(), properties);
    }

    private static Optional<AwsCredentialsProvider> keys() {
        AwsCredentialsProvider keys = DefaultCredentialsProvider.builder()
                .profileFile(ProfileFileSupplier.defaultSupplier())
                .build();
        try {
            keys.resolveCredentials();
            return Optional.of(keys);
        } catch (SdkException none) {
            return Optional.empty();
        }
    }

    /** AWS sends a request on to the bucket's own region, and most other stores take any. */
    private static Region region(Map<String, String> profile) {
        return SdkSystemSetting.AWS_REGION
                .getStringValue()
                .or(() -> Optional.ofNullable(System.getenv("AWS_DEFAULT_REGION")))
                .or(() -> Optional.ofNullable(profile.get("region")))
                .filter(name -> !name.isBlank())
                .map(Region::of)
                .orElse(Region.US_EAST_1);
    }

    /** The SDK's budget for retries is the client's, so one query's bad luck would fail the next. */
    private static RetryStrategy retries(Map<String, String> profile) {
        BackoffStrategy waits = BackoffStrategy.exponentialDelay(FIRST_WAIT, LONGEST_WAIT);
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(SdkSystemSetting.AWS_MAX_ATTEMPTS
                        .getIntegerValue()
                        .or(() ->
                                Optional.ofNullable(profile.get("max_attempts")).map(Integer::valueOf))
                        .orElse(ATTEMPTS))
                .backoffStrategy(waits)
                .throttlingBackoffStrategy(waits)
                .circuitBreakerEnabled(false)
                .retryOnExceptionOrCauseInstanceOf(XMLStreamException.class)
                .build();
    }
}
