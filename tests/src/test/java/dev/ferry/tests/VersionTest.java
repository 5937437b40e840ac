package dev.ferry.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The POM's version is the one that the manual names. The jar's {@code --version} is held by {@code check-archive}. */
class VersionTest {
    @Test
    void theChangelogAndTheManualNameThePomsVersion() throws IOException {
        String version = find("bom/pom.xml", "(?m)^  <version>(.*)</version>").get(0);

        assertThat(find("CHANGELOG.md", "(?m)^## (.*)")).first().isEqualTo(version);
        assertThat(find("docs/installing.md", "(?:ferry-|<version>)(\\d+\\.\\d+\\.\\d+(?:-\\w+)?)"))
                .containsOnly(version);
    }

    private static List<String> find(String file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(Project.root().resolve(file)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
