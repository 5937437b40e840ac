package dev.ferry.tests.bench;

import dev.ferry.cli.tpch.TpchTables;
import dev.ferry.tests.Project;
import dev.ferry.tests.peers.DataFusionRace;
import dev.ferry.tests.sql.Tpcds;
import dev.ferry.tests.sql.TpcdsData;
import dev.ferry.tests.sql.TpchQueries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times Ferry against what it stands in for, side by side, and prints the ratios. */
@Command(name = "tests/run benchmark", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    enum Section {
        TPCH,
        DECLARED,
        CSV,
        TPCDS,
        CALCITE,
        STOCK_CALCITE,
        SPARK,
        SPARK_BILLION_ROWS,
        SPARK_CENSUS,
        COLD_START,
        SERVING,
        BILLION_ROWS,
        MEMORY,
        EXPORT,
        CENSUS_PLAN,
        CENSUS,
        FIRST_ROWS,
        SCALING,
        LIMITS,
        REWRITING,
        RESHAPING,
        LAKES,
        S3,
        JDBC,
        DATAFUSION
    }

    /** {@code tests/run} provides their tools only when it is asked to. */
    private static final Set<Section> NEED_OTHER_TOOLS = EnumSet.of(
            Section.SPARK,
            Section.SPARK_BILLION_ROWS,
            Section.SPARK_CENSUS,
            Section.LAKES,
            Section.S3,
            Section.JDBC,
            Section.DATAFUSION);

    @Parameters(
            description =
                    "The sections to run, of ${COMPLETION-CANDIDATES}; if none is named, those that need no other tool.")
    List<Section> sections = Stream.of(Section.values())
            .filter(section -> !NEED_OTHER_TOOLS.contains(section))
            .toList();

    @Option(names = "--only", split = ",", description = "The numbers of the TPC-H queries to time.")
    List<Integer> only = TpchQueries.numbers().boxed().toList();

    @Option(names = "--scale", description = "The scale factor of TPC-H and TPC-DS.")
    double scale = 1;

    @Option(names = "--data", description = "Where the TPC-H tables are kept. Default: tests/target/tpch-SCALE.")
    @Nullable
    Path data;

    @Option(names = "--tpcds-queries", description = "A folder of TPC-DS queries, without which TPCDS is left out.")
    @Nullable
    Path tpcdsQueries;

    @Option(
            names = "--tpcds-data",
            description = "Where the TPC-DS tables are kept. Default: tests/target/tpcds-SCALE.")
    @Nullable
    Path tpcdsData;

    @Option(
            names = "--producers",
            description = "The conformance suite's folder of that name, for DuckDB's and Isthmus's plans in TPCH.")
    @Nullable
    Path producers;

    @Option(names = "--rows", description = "The rows of BILLION_ROWS, SPARK_BILLION_ROWS and MEMORY.")
    long rows = 100_000_000;

    @Option(names = "--reshaped-rows", description = "The rows of RESHAPING, which also runs a tenth of them.")
    long reshapedRows = 10_000_000;

    @Option(names = "--gigabytes", description = "The size of the file of FIRST_ROWS.")
    double gigabytes = 5;

    @Option(names = "--limit", description = "The seconds that STOCK_CALCITE gives stock Calcite for a query.")
    int limitSeconds = 30;

    @Option(names = "--repeats", description = "Timed runs of each side.")
    int repeats = 7;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        System.out.printf(
                "%d cores, %s %s, Java %s%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version());
        boolean right = true;
        for (Section section : sections) {
            System.out.printf("%n## %s%n%n", section);
            right &= switch (section) {
                case TPCH -> QueriesSection.tpch(only, tpchData(), repeats, producers);
                case DECLARED -> QueriesSection.declared(only, tpchData(), repeats);
                case CSV -> CsvSection.run(tpchData(), scale, repeats);
                case TPCDS -> tpcds();
                case CALCITE -> CalciteSection.run(only, tpchData(null, scale / 10), tpchData(), scale, repeats);
                case SPARK -> SparkSection.run(only, tpchData(), repeats);
                case STOCK_CALCITE -> StockCalciteSection.run(only, tpchData(null, scale / 10), repeats, limitSeconds);
                case SPARK_BILLION_ROWS -> SparkExamplesSection.billionRows(rows, repeats);
                case SPARK_CENSUS -> SparkExamplesSection.census(repeats);
                case BILLION_ROWS -> BillionRowsSection.time(rows, repeats);
                case EXPORT -> ExportSection.run(repeats);
                case MEMORY -> BillionRowsSection.memory(rows);
                case CENSUS_PLAN -> CensusSection.plan(repeats);
                case CENSUS -> CensusSection.job(repeats);
                case FIRST_ROWS -> FirstRowsSection.run(gigabytes);
                case SCALING -> ScalingSection.run(repeats);
                case LIMITS -> LimitsSection.run();
                case REWRITING -> RewritingSection.run(repeats);
                case RESHAPING -> ReshapingSection.run(reshapedRows, repeats);
                case S3 -> S3Section.run(tpchData());
                case JDBC -> JdbcSection.run();
                case LAKES -> LakesSection.run(only, tpchData(), scale, repeats);
                case DATAFUSION -> DataFusionRace.run(only, tpchData(), repeats);
                case COLD_START -> ColdStartSection.run(repeats);
                case SERVING -> ServingSection.run(repeats);
            };
        }
        return right ? 0 : 1;
    }

    private boolean tpcds() throws Exception {
        if (tpcdsQueries == null) {
            System.out.println("Left out: name a folder of queries with --tpcds-queries.");
            return true;
        }
        Path folder = TpcdsData.generate(scale, tpcdsData);
        return QueriesSection.tpcds(Tpcds.files(tpcdsQueries, Tpcds.SQL_FILES), folder, repeats);
    }

    private Path tpchData() {
        return tpchData(data, scale);
    }

    private static Path tpchData(@Nullable Path given, double scale) {
        Path folder = given != null ? given : Project.root().resolve("tests/target/tpch-" + scale);
        if (!Files.exists(folder.resolve("lineitem.parquet"))) {
            TpchTables.generate(scale, folder);
        }
        return folder;
    }
}
