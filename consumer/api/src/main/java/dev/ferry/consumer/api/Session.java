package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.internal.io.OutputFile;
import dev.ferry.consumer.api.internal.tables.GivenTables;
import dev.ferry.consumer.api.internal.tables.StoredReads;
import dev.ferry.consumer.api.spi.ArrowTable;
import dev.ferry.consumer.api.spi.Cursor;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.Parameters;
import dev.ferry.consumer.api.spi.Query;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.ExtensionFile;
import dev.ferry.plans.expressions.Expressions;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.explain.Needs;
import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.PlanSource;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.read.PlanReader;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.types.Schema;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An open engine with its tables. Every failure is a {@link FerryException}.
 *
 * <pre>{@code
 * try (Session session = Session.open()) {
 *     for (Row row : session.run(Path.of("topfilms.proto"))) {
 *         System.out.println(row.getString("primaryTitle"));
 *     }
 * }
 * }</pre>
 */
public final class Session implements AutoCloseable {
    private static final int SHOWN_ROWS = 20;

    private final PlanRunner runner;
    private final OpenEngine open;
    private final List<ExtensionFile> extensions;
    private final boolean asWritten;

    Session(PlanRunner runner, List<ExtensionFile> extensions, boolean asWritten) {
        this.asWritten = asWritten;
        this.extensions = extensions;
        this.runner = runner;
        this.open = runner.open();
    }

    public static SessionBuilder builder() {
        return new SessionBuilder();
    }

    /** The default engine, with each plan file's tables in its own folder. */
    public static Session open() {
        return builder().open();
    }

    /** The columns of a file, a folder or a glob, as the default engine finds them. */
    public static Schema schemaOf(Path location) {
        try (Session session = builder().table("file", location).open()) {
            return session.schema("file");
        }
    }

    /** The columns of a table of a connection to the default engine. */
    public static Schema schemaOf(Connection connection, String... table) {
        try (Session session = builder().connection(connection).open()) {
            return session.schema(table);
        }
    }

    /** The name of this session's engine. */
    public String engine() {
        return open.name();
    }

    /** Rows that are in memory already, as a result that can be written in any format. */
    public Result held(Schema schema, List<List<@Nullable Object>> rows) {
        return new HeldRows(schema, rows, open.engine()).asResult(open);
    }

    /** The same for so many rows that are kept elsewhere, and can be read more than once. */
    public Result held(Schema schema, long count, Supplier<Cursor> rows) {
        return new HeldRows(schema, count, rows, open.engine()).asResult(open);
    }

    /** This session, with the plan file's folder as its data folder unless it has one. Closing either closes both. */
    public Session beside(Path planFile) {
        open.inputFiles().add(Access.real(planFile));
        if (runner.access().data() != null) {
            return this;
        }
        Path folder =
                Access.real(Objects.requireNonNullElse(planFile.toAbsolutePath().getParent(), planFile));
        return new Session(runner.withData(folder), extensions, asWritten);
    }

    /** Reads a binary or JSON plan. One that carries no column types gets those of this session's tables. */
    public Plan read(byte[] plan) {
        return inspect(plan).plan();
    }

    /** All that can be learned about a plan, broken or not. */
    public Reading inspect(byte[] plan) {
        return inspect(plan, schemas());
    }

    /** The same, for a plan whose tables are elsewhere. */
    public Reading inspect(byte[] plan, TableSchemas tables) {
        return PlanReader.inspect(plan, tables, extensions, asWritten);
    }

    /** This session's tables, for making or reading a plan. Only a query that uses an ambiguous column is refused. */
    public TableSchemas schemas() {
        return new TableSchemas() {
            @Override
            public Optional<Schema> find(Source source) {
                return Optional.of(runner.schema(source, false));
            }

            @Override
            public Set<String> zones(Source source) {
                return runner.zones(source);
            }
        };
    }

    /** The columns of the table with this name, which follows its namespace if it has one. */
    public Schema schema(String... table) {
        return schema(new Source.Table(List.of(table)));
    }

    /** The columns of a table or of files, as their source has them. It throws if one's values are ambiguous. */
    public Schema schema(Source source) {
        return runner.schema(source, true);
    }

    /**
     * The plan with its tables read as they are stored: under their own names, and with their own columns and types where
     * they have any. Other consumers need that, as they do not match names and types loosely.
     */
    public Plan asStored(Plan plan) {
        StoredReads reads = new StoredReads(runner.finder(), this::schema);
        try {
            return DeepStack.call(() -> plan.withInputs(reads::rewrite));
        } catch (FerryException e) {
            throw plan.locate(e);
        }
    }

    /** The tables that plans can name. */
    public List<Source.Table> tables() {
        return runner.finder().tables();
    }

    /** The real paths of the files that a read of this source would open. */
    public List<Path> files(Source source) {
        return runner.finder().files(source);
    }

    /** The folders that hold this session's data, any of which a message may name. */
    public Set<Path> folders() {
        Stream<Path> files = Stream.concat(
                runner.finder().locations(), Stream.ofNullable(runner.settings().database()));
        return Stream.concat(
                        Stream.ofNullable(runner.access().data()),
                        files.flatMap(file -> Stream.ofNullable(file.getParent())))
                .collect(Collectors.toSet());
    }

    /** A result of this session for a root that is computed elsewhere, such as on a server. */
    public Result adopt(Plan plan, Root root, Query query) {
        return open.result(root.schema(), query, plan, open.deadline());
    }

    /** Runs a plan file that has one root. */
    public Result run(Path planFile) {
        Session session = beside(planFile);
        return session.run(session.read(PlanReader.bytes(planFile)));
    }

    /** Runs a query, such as the builder's frame. */
    public Result run(PlanSource query) {
        return run(query.toPlan());
    }

    /** A column for each expression, from the rows of the table with this name. */
    public Result evaluate(Expressions expressions, String... table) {
        return run(expressions.over(new Source.Table(List.of(table))));
    }

    public Result evaluate(Expressions expressions, ArrowTable batches) {
        return over(batches).evaluate(expressions, PlanReader.INPUT.name());
    }

    /** The rows of the table with this name for which the one expression is true. */
    public Result filter(Expressions condition, String... table) {
        Source source = new Source.Table(List.of(table));
        return run(condition.filter(source, runner.schema(source, false)));
    }

    public Result filter(Expressions condition, ArrowTable batches) {
        return over(batches).filter(condition, PlanReader.INPUT.name());
    }

    private Session over(ArrowTable batches) {
        String name = PlanReader.INPUT.name();
        return new Session(runner.withTable(name, GivenTables.of(name, batches)), extensions, asWritten);
    }

    /** Prints the first rows as a table on standard output. */
    public void show(PlanSource query) {
        show(query, SHOWN_ROWS, System.out);
    }

    /** Computes no more rows than it takes to print so many, and to say whether there are more. */
    public void show(PlanSource query, int rows, OutputStream out) {
        Previews.show(this, query.toPlan(), rows, out);
    }

    /** The number of rows, which the engine counts. */
    public long count(PlanSource query) {
        return Previews.count(this, query.toPlan());
    }

    /** The values of a query's first column. */
    public List<@Nullable Object> values(PlanSource query) {
        return values(query.toPlan());
    }

    public List<@Nullable Object> values(Plan plan) {
        try (Result result = run(plan)) {
            return result.toList().stream()
                    .<@Nullable Object>map(row -> row.values().get(0))
                    .toList();
        }
    }

    /** All the rows as records. Each component takes the column of its name, ignoring case and underscores if need be. */
    public <R extends Record> List<R> collect(PlanSource query, Class<R> type) {
        try (Result result = run(query)) {
            return result.toList(type);
        }
    }

    /** Writes a file in the format that its extension names, whole or not at all, and never over an input. */
    public void write(PlanSource query, Path file) {
        Format format = Format.of(file)
                .orElseThrow(() -> FerryException.usage("the name " + file
                        + " does not say which format to write; end it in .parquet, .csv or the like"));
        try (Result result = run(query)) {
            result.writeTo(file, format);
        }
    }

    /** Writes a folder of Parquet files, with a subfolder for each partition. It changes wholly or not at all. */
    public void write(PlanSource query, Path folder, Partitioning partitioning) {
        try (Result result = run(query)) {
            result.writeTo(folder, Format.PARQUET, partitioning);
        }
    }

    /** Runs a plan that has one root. */
    public Result run(Plan plan) {
        return run(plan, Map.of());
    }

    /** Runs a plan that has one root, with values for its parameters by number or by name. */
    public Result run(Plan plan, Map<?, ? extends @Nullable Object> parameters) {
        if (plan.roots().size() != 1) {
            throw FerryException.usage("the plan has " + plan.roots().size() + " roots; use runAll");
        }
        return runAll(plan, parameters).get(0);
    }

    /**
     * Gives a result for each root. A plan that changes tables has run to its end when this returns: its changes are
     * made, all or none, and its results are in memory.
     */
    public List<Result> runAll(Plan plan, Map<?, ? extends @Nullable Object> parameters) {
        return DeepStack.call(() -> runner.run(Parameters.bind(plan, parameters)));
    }

    /**
     * All that this session's tables lack for the plan, and each column that they cannot convert, without running it. The
     * first fault is the one that a run would throw.
     */
    public List<FerryException> check(Plan plan) {
        return DeepStack.call(() -> runner.check(plan));
    }

    /** Finds the files that a plan reads without running it, so that no result of this session replaces them. */
    public void protectInputs(byte[] plan) {
        Needs.of(inspect(plan)).reads().keySet().forEach(runner.tables(Deadline.NONE)::note);
    }

    /** Throws now what writing a result to this file would throw later, as far as that can be known. */
    public void checkOutput(Path file) {
        open.checkIsNoInput(file);
        new OutputFile(file).close();
    }

    /** The same for a result with these columns and a partitioned folder. */
    public void checkOutput(Path folder, Format format, Partitioning partitioning, Schema columns) {
        PartitionedWriter unused = new PartitionedWriter(open, folder, format, partitioning, columns);
    }

    /** For each root, SQL that gives its rows in the plain engine. A table that is not found is read by its name. */
    public List<String> toSql(Plan plan, Map<?, ? extends @Nullable Object> parameters) {
        return DeepStack.call(() -> runner.toSql(Parameters.bind(plan, parameters)));
    }

    /** How far the open results have come, from any thread. See {@link SessionBuilder#trackProgress}. */
    public Progress progress() {
        return open.progress();
    }

    /** Stops everything that this session is running, from any thread. The session stays usable. */
    public void cancel() {
        open.cancel();
    }

    /** Closes the open results too. */
    @Override
    public void close() {
        open.close();
        runner.code().close();
    }
}
