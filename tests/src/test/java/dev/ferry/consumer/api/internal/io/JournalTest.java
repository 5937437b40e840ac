package dev.ferry.consumer.api.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.producer.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change of several files is made whole or not at all. */
class JournalTest {
    @TempDir
    Path first;

    @TempDir
    Path second;

    @TempDir
    Path staging;

    @Test
    void aRenameThatFailsUndoesThoseBeforeIt() throws IOException {
        Path kept = Files.writeString(first.resolve("a.csv"), "old");
        try (OutputFile replacing = new OutputFile(kept);
                OutputFile creating = new OutputFile(first.resolve("b.csv"));
                OutputFile failing = new OutputFile(second.resolve("c.csv"))) {
            for (OutputFile file : List.of(replacing, creating, failing)) {
                Files.writeString(file.staged(), "new");
            }
            // A file cannot take the place of a folder.
            Files.createDirectories(second.resolve("c.csv/inside"));
            assertThatThrownBy(() -> OutputFile.commit(List.of(replacing, creating, failing), List.of()))
                    .hasMessageContaining("cannot write " + second.resolve("c.csv"));
        }
        assertThat(kept).hasContent("old");
        assertThat(first.toFile().list()).containsExactly("a.csv");
    }

    /** The steps are those of a commit. The process is taken to be killed after so many. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void theNextRunSeesAllOfAChangeOrNoneOfIt(int steps) throws IOException {
        Map<Path, Optional<Path>> changes = new LinkedHashMap<>();
        changes.put(Files.writeString(first.resolve("a.csv"), "n\n1\n"), staged("a"));
        changes.put(first.resolve("made.csv"), staged("made"));
        changes.put(Files.writeString(second.resolve("b.csv"), "n\n1\n"), staged("b"));
        changes.put(Files.writeString(second.resolve("dropped.csv"), "n\n1\n"), Optional.empty());
        Journal journal = Journal.begin(changes);
        for (Path target : changes.keySet().stream().limit(steps).toList()) {
            if (changes.get(target).isPresent()) {
                Files.move(changes.get(target).get(), target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.delete(target);
            }
        }
        boolean done = steps > changes.size();
        if (done) {
            journal.markDone();
        }
        for (int pass = 0; pass < 2; pass++) {
            assertThat(read(Session.builder().data(first), "a")).isEqualTo(done ? 22 : 1);
            assertThat(read(Session.builder().table("b", second.resolve("b.csv")), "b"))
                    .isEqualTo(done ? 22 : 1);
        }
        assertThat(first.toFile().list())
                .containsExactlyInAnyOrder(done ? new String[] {"a.csv", "made.csv"} : new String[] {"a.csv"});
        assertThat(second.toFile().list())
                .containsExactlyInAnyOrder(done ? new String[] {"b.csv"} : new String[] {"b.csv", "dropped.csv"});
    }

    @Test
    void aFileThatSomeoneHasReplacedSinceIsLeftAlone() throws IOException {
        Path file = Files.writeString(first.resolve("a.csv"), "n\n1\n");
        Optional<Path> next = staged("a");
        Journal.begin(Map.of(file, next, first.resolve("b.csv"), staged("b")));
        Files.move(next.orElseThrow(), file, StandardCopyOption.ATOMIC_MOVE);
        Files.writeString(file, "n\n333\n");
        assertThat(read(Session.builder().data(first), "a")).isEqualTo(333);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void theNextRunSeesTheOldFolderOrTheNewOne(int steps) throws IOException {
        Path target = table(first.resolve("t"), "n\n1\n");
        Path next = table(staging.resolve("t"), "n\n22\n");
        Journal journal = Journal.begin(Map.of(target, Optional.of(next)));
        if (steps > 0) {
            journal.makeRoom(target);
        }
        if (steps > 1) {
            Files.move(next, target, StandardCopyOption.ATOMIC_MOVE);
        }
        if (steps > 2) {
            journal.markDone();
        }
        assertThat(read(Session.builder().table("t", target), "t")).isEqualTo(steps > 2 ? 22 : 1);
        assertThat(first.toFile().list()).containsExactly("t");
    }

    @Test
    void anOldFolderWhosePlaceWasTakenIsKeptBesideIt() throws IOException {
        Path target = table(first.resolve("t"), "n\n1\n");
        Journal.begin(Map.of(target, Optional.of(table(staging.resolve("t"), "n\n22\n"))))
                .makeRoom(target);
        table(target, "n\n333\n");
        assertThat(read(Session.builder().data(first), "t")).isEqualTo(333);
        assertThat(read(Session.builder().table("old", first.resolve("t-before-*/**")), "old"))
                .isEqualTo(1);
    }

    private static Path table(Path folder, String text) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("k=a")).resolve("part.csv"), text);
        return folder;
    }

    private Optional<Path> staged(String name) throws IOException {
        return Optional.of(Files.writeString(staging.resolve(name), "n\n22\n"));
    }

    private static long read(SessionBuilder builder, String table) {
        try (Session session = builder.engine("calcite").open()) {
            return session.run(Frame.table(table, session.schema(table)))
                    .toList()
                    .get(0)
                    .getLong(0);
        }
    }
}
