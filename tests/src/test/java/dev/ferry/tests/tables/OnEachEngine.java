package dev.ferry.tests.tables;

import dev.ferry.tests.code.Runs;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives each test an empty data folder, on each engine in turn. */
@ParameterizedClass
@MethodSource(Runs.ENGINES)
abstract class OnEachEngine {
    @org.junit.jupiter.params.Parameter
    String engine;

    Folder data;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        data = new Folder(engine, path);
    }

    /** Spark takes about ten times as long for a query. */
    int rounds(int usual) {
        return Integer.getInteger("rounds", engine.equals("spark") ? usual / 5 : usual);
    }
}
