package dev.ferry.consumer.jdbc;

import dev.ferry.plans.FerryException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A URL and a password, which only the driver sees. */
final class Login {
    private static final String POSTGRES = "jdbc:postgresql:";
    private static final String HOST = "(\\[[^\\]]*]|[\\p{L}\\w.-]*)(:\\d{1,5})?";

    /** The driver writes any other URL to standard error, password and all. */
    private static final Pattern POSTGRES_URL =
            Pattern.compile("(?s)" + POSTGRES + "(//" + HOST + "(," + HOST + ")*/)?[^/?;&=@]*(\\?.*)?");

    private static final String SETTING = "(?i)(?:pass|pwd|secret|token|key|credential)\\w*=";
    private static final List<Pattern> SECRETS_IN_URL = Stream.of(
                    SETTING + "([^&]+)", SETTING + "([^&;]+)", SETTING + "\\{([^}]+)", "[:/]([^:/@]+)@")
            .map(Pattern::compile)
            .toList();

    private final String url;
    private final Driver driver;
    private final Properties settings = new Properties();
    private final List<String> secrets = new ArrayList<>();

    Login(String label, String url, @Nullable String password) {
        this.url = url;
        if (url.startsWith(POSTGRES)) {
            if (!POSTGRES_URL.matcher(url).matches()) {
                throw FerryException.usage("the URL of " + label
                        + " must be jdbc:postgresql://HOST:PORT/DATABASE, with settings after it, as in ?user=NAME");
            }
            settings.setProperty("ApplicationName", "Ferry");
            settings.setProperty("loginTimeout", "30");
        }
        driver = driver(label, url);
        if (password != null) {
            settings.setProperty("password", password);
            secrets.add(password);
        }
        SECRETS_IN_URL.stream()
                .flatMap(secret -> secret.matcher(url).results())
                .forEach(found -> secrets.addAll(List.of(found.group(1), decoded(found.group(1)))));
        secrets.removeIf(String::isEmpty);
        secrets.sort(Comparator.comparing(String::length).reversed());
    }

    private static Driver driver(String label, String url) {
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException withTheUrlInItsMessage) {
            Matcher kind = Pattern.compile("jdbc:[\\w-]+:").matcher(url);
            throw FerryException.usage(
                    kind.lookingAt()
                            ? "no JDBC driver on the class path accepts the " + kind.group() + " URL of " + label
                                    + "; for the command line, name its jar in CLASSPATH"
                            : "the URL of " + label
                                    + " must start with jdbc:, as jdbc:postgresql://HOST/DATABASE does");
        }
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    Connection connect() throws SQLException {
        return driver.connect(url, (Properties) settings.clone());
    }

    String withoutSecrets(String message) {
        String shown = withoutUrls(message.replace(url, "its URL"));
        for (String secret : secrets) {
            shown = shown.replace(secret, "***");
        }
        return shown;
    }

    static String withoutUrls(String message) {
        return message.replaceAll("jdbc:\\S+", "its URL");
    }
}
