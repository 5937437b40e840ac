package dev.ferry.plans.catalog;

import dev.ferry.plans.model.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The catalog as the build wrote it: a signature a line, which is parsed when its name is first asked for.
 */
final class Digest {
    static final String RESOURCE = "dev/ferry/plans/catalog/catalog.tsv";

    private static final Map<String, List<String>> LINES = new HashMap<>();
    private static final Set<String> URNS = new HashSet<>();
    private static final Map<String, List<Signature>> PARSED = new ConcurrentHashMap<>();

    static {
        try (InputStream in = Digest.class.getResourceAsStream("/" + RESOURCE)) {
            Objects.requireNonNull(in, "the build did not write " + RESOURCE);
            for (String line : DigestLine.split(new String(in.readAllBytes(), StandardCharsets.UTF_8), "\n")) {
                int afterName = line.indexOf('\t');
                LINES.computeIfAbsent(line.substring(0, afterName), name -> new ArrayList<>())
                        .add(line);
                URNS.add(line.substring(afterName + 1, line.indexOf('\t', afterName + 1)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Digest() {}

    static List<String> names() {
        return LINES.keySet().stream().sorted().toList();
    }

    static boolean hasExtension(String urn) {
        return URNS.contains(urn);
    }

    static List<Signature> signatures(String name) {
        List<String> lines = LINES.get(name);
        return lines == null
                ? List.of()
                : PARSED.computeIfAbsent(
                        name, key -> lines.stream().map(DigestLine::parse).toList());
    }
}
