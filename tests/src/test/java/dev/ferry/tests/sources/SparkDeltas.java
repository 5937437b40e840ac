package dev.ferry.tests.sources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The tables that {@code tests/sources/delta-spark/write} had Spark make. */
final class SparkDeltas {
    private SparkDeltas() {}

    static LakeFolder unpacked(Path path) throws IOException {
        LakeFolder folder = LakeFolder.unpacked("delta-by-spark.tar.gz", path);
        edit(folder, "clone", 0, text -> text.replace("@TABLES@", folder.path().toString()));
        return folder;
    }

    static Path commit(LakeFolder folder, String table, int version) {
        return folder.table(table).resolve("_delta_log").resolve("%020d.json".formatted(version));
    }

    /** Also drops the table's checksums, which would stand in for what was changed. */
    static void edit(LakeFolder folder, String table, int version, UnaryOperator<String> change) throws IOException {
        Path commit = commit(folder, table, version);
        Files.writeString(commit, change.apply(Files.readString(commit)));
        folder.delete(table, ".*\\.crc");
    }
}
