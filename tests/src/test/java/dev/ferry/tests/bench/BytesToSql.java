package dev.ferry.tests.bench;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.ferry.consumer.api.Session;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.write.PlanWriter;
import dev.ferry.plans.write.Target;
import dev.ferry.tests.sql.TpchQueries;
import io.substrait.isthmus.SubstraitToSql;
import io.substrait.plan.ProtoPlanConverter;
import io.substrait.proto.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.sql.dialect.DuckDBSqlDialect;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The same bytes of each TPC-H plan to DuckDB's SQL: by Ferry, and by substrait-java with Isthmus. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(22)
@Fork(1)
@Warmup(iterations = 8, time = 5)
@Measurement(iterations = 5, time = 2)
public class BytesToSql {
    /** Without references, which substrait-java cannot read. */
    private final List<byte[]> plans = TpchQueries.numbers()
            .mapToObj(number -> PlanWriter.toBytes(
                    PlanReader.read(TpchQueries.planFile(number)), Target.DEFAULT.withoutReferences()))
            .toList();

    private final Session session = Session.builder().engine("duckdb").open();
    private final ProtoPlanConverter converter = new ProtoPlanConverter();
    private final SubstraitToSql isthmus = new SubstraitToSql();

    static boolean run() throws RunnerException {
        Map<String, Result<?>> results = new HashMap<>();
        for (RunResult run : new Runner(new OptionsBuilder()
                        .include(BytesToSql.class.getName())
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .run()) {
            Result<?> result = run.getPrimaryResult();
            results.put(result.getLabel(), result);
            System.out.printf(
                    Locale.ROOT,
                    "%s: %.0f ± %.0f µs a plan%n",
                    result.getLabel(),
                    result.getScore(),
                    result.getScoreError());
        }
        System.out.printf(
                Locale.ROOT,
                "Ferry is %.1f times as fast.%n",
                results.get("isthmus").getScore() / results.get("ferry").getScore());
        return true;
    }

    @Benchmark
    public void ferry(Blackhole sql) {
        for (byte[] plan : plans) {
            sql.consume(session.toSql(session.read(plan), Map.of()));
        }
    }

    @Benchmark
    public void isthmus(Blackhole sql) throws InvalidProtocolBufferException {
        for (byte[] plan : plans) {
            sql.consume(isthmus.convert(converter.from(Plan.parseFrom(plan)), DuckDBSqlDialect.DEFAULT));
        }
    }

    @TearDown
    public void close() {
        session.close();
    }
}
