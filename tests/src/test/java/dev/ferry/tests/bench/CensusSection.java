package dev.ferry.tests.bench;

import dev.ferry.consumer.api.Format;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.tests.sql.PlainDuckDb;
import dev.ferry.tests.workloads.CensusSql;
import dev.ferry.tests.workloads.Example;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** The census example: how the work on its plan grows, and the whole job against hand-written SQL. */
final class CensusSection {
    private static final int FILES = 73;
    private static final int REGIONS = 7000;
    private static final int WARM_UP_ROUNDS = 5;

    private CensusSection() {}

    /** Prints the time to build, write, read and translate the plan, and plans of more files. */
    static boolean plan(int repeats) throws Exception {
        Example example = new Example("census");
        System.out.printf("| Files | Plan kB | ms | Against 73 files | Per byte |%n|--:|--:|--:|--:|--:|%n");
        try (Session session = Session.open()) {
            Callable<Integer> usual = translation(example, session, FILES);
            for (int files : List.of(2 * FILES, 4 * FILES, 8 * FILES)) {
                Callable<Integer> larger = translation(example, session, files);
                Race.of(files == 2 * FILES ? WARM_UP_ROUNDS : 1, larger, usual);
                Race race = Race.of(repeats, larger, usual);
                int usualBytes = usual.call();
                int bytes = larger.call();
                if (files == 2 * FILES) {
                    print(FILES, usualBytes, race.baseline(), 1, 1);
                }
                print(files, bytes, race.ferry(), race.ratio(), race.ratio() * usualBytes / bytes);
            }
        }
        return true;
    }

    private static void print(int files, int bytes, double millis, double ratio, double perByte) {
        System.out.printf(
                Locale.ROOT, "| %d | %d | %.0f | %.2f | %.2f |%n", files, bytes / 1000, millis, ratio, perByte);
    }

    /** The work, which gives the plan's size. */
    private static Callable<Integer> translation(Example example, Session session, int files) throws Exception {
        Path folder = Cached.of(
                "census-files-" + files,
                target -> example.call("MakeCensus", "write", target.resolve("data"), 1, files));
        return () -> {
            byte[] bytes = ((Plan) example.call("Census", "plan", folder)).toBytes();
            session.toSql(PlanReader.read(bytes), Map.of());
            return bytes.length;
        };
    }

    static Path data() throws Exception {
        return Cached.of(
                "census-" + REGIONS,
                target -> new Example("census").call("MakeCensus", "write", target, REGIONS, FILES));
    }

    static boolean haveSameRows(PlainDuckDb duckDb, Path first, Path second) throws SQLException {
        String digest = "SELECT count(*), sum(hash(geography_code, COLUMNS(*)))::VARCHAR FROM ";
        return duckDb.rows(digest + "'" + first + "'").equals(duckDb.rows(digest + "'" + second + "'"));
    }

    /** Prints the ratio, and tells whether the two files have the same rows. */
    static boolean job(int repeats) throws Exception {
        Example example = new Example("census");
        Path data = data();
        try (Scratch scratch = Scratch.temporary();
                Session session = Session.builder().data(data).open();
                PlainDuckDb duckDb = new PlainDuckDb()) {
            Path ours = scratch.folder().resolve("ferry.parquet");
            Path theirs = scratch.folder().resolve("sql.parquet");
            String copy = "COPY (" + CensusSql.query(data) + ") TO '" + theirs + "'";
            Callable<Path> plan = () -> {
                session.run(example.file("census.proto")).writeTo(ours, Format.PARQUET);
                return ours;
            };
            Callable<Path> sql = () -> {
                duckDb.execute(copy);
                return theirs;
            };
            if (!haveSameRows(duckDb, plan.call(), sql.call())) {
                System.out.println("The answers differ.");
                return false;
            }
            Race.printHeader("SQL");
            Race.of(repeats, plan, sql).print("7,000 regions");
            return true;
        }
    }
}
