package dev.ferry.cli.write;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.console.PlanFile;
import dev.ferry.cli.options.TableOptions;
import dev.ferry.cli.options.TargetOptions;
import dev.ferry.cli.output.Document;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.io.IoErrors;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.write.Converter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ferry convert}. */
@Command(
        description = "Writes a plan as binary or JSON, repaired, for a consumer or a version of the spec.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ConvertCommand implements Callable<Integer> {
    enum Form {
        BINARY,
        JSON
    }

    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "PLAN", description = "A binary or JSON plan; - is standard input.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "binary or json. Default: from --output, else the one that the plan is not in.")
    @Nullable
    Form format;

    @Mixin
    TargetOptions target = new TargetOptions();

    @Option(names = "--as-is", description = "Change only the encoding, even of a quirky or broken plan.")
    boolean asIs;

    @Mixin
    Document output = new Document();

    @Option(
            names = "--output-dir",
            paramLabel = "DIR",
            description = "Write each plan to DIR/<its stem>.proto or .json.")
    @Nullable
    Path folder;

    @Mixin
    TableOptions tables = new TableOptions();

    public ConvertCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        List<PlanFile> files = names.stream().map(PlanFile::new).toList();
        checkOptions(files);

        try (Session session = tables.open()) {
            files.forEach(file -> session.beside(file.path()));
            return console.attemptEach(files, PlanFile::name, file -> convert(file, session.beside(file.path())));
        }
    }

    private void checkOptions(List<PlanFile> files) {
        if (asIs && target.name != null) {
            throw FerryException.usage("give --as-is or --target, not both");
        }
        if (folder == null ? files.size() > 1 : output.file != null) {
            throw FerryException.usage("one plan goes to --output, and several go to --output-dir");
        }
        if (files.stream().map(PlanFile::stem).distinct().count() < files.size()) {
            throw FerryException.usage("two plans have the same name, so they would be written to the same file");
        }
        target.check();
    }

    private int convert(PlanFile file, Session session) {
        byte[] plan = file.bytes(console);
        boolean json = format != null
                ? format == Form.JSON
                : output.toStandardOutput() ? !PlanCodec.isJson(plan) : output.hasExtension("json");
        if (!json && folder == null && output.toStandardOutput() && console.terminal()) {
            throw FerryException.usage("a binary plan is not for a terminal; give --output FILE or --format json");
        }
        Converter converter = new Converter(plan, json, session::inspect);
        byte[] converted = asIs
                ? converter.asIs()
                : target.name == null
                        ? converter.repaired()
                        : target.write(session.inspect(plan), json, file.name(), tables, session, console);
        Document destination = output;
        if (folder != null) {
            try {
                destination = new Document();
                destination.file = Files.createDirectories(folder).resolve(file.stem() + (json ? ".json" : ".proto"));
            } catch (IOException e) {
                throw IoErrors.writing(folder, e);
            }
        }
        destination.protectInputs(plan, session);
        destination.write(converted, session, console);
        return 0;
    }
}
