package dev.ferry.cli;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.inspect.CheckCommand;
import dev.ferry.cli.inspect.DiffCommand;
import dev.ferry.cli.inspect.ExplainCommand;
import dev.ferry.cli.inspect.ToSqlCommand;
import dev.ferry.cli.launcher.JavaCommand;
import dev.ferry.cli.launcher.QuickParser;
import dev.ferry.cli.run.BenchCommand;
import dev.ferry.cli.run.RunCommand;
import dev.ferry.cli.run.SqlCommand;
import dev.ferry.cli.serve.ServeCommand;
import dev.ferry.cli.tpch.GenerateCommand;
import dev.ferry.cli.write.CompileCommand;
import dev.ferry.cli.write.ConvertCommand;
import dev.ferry.cli.write.DialectCommand;
import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.consumer.api.spi.Engine;
import dev.ferry.plans.FerryException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(name = "ferry", description = "Runs and inspects Substrait plans.", synopsisSubcommandLabel = "COMMAND")
public final class Ferry {
    /** The subcommands, in the order that the help shows them. */
    private static final List<Subcommand> SUBCOMMANDS = List.of(
            new Subcommand("run", console -> new RunCommand(console)),
            new Subcommand("explain", console -> new ExplainCommand(console)),
            new Subcommand("check", console -> new CheckCommand(console)),
            new Subcommand("diff", console -> new DiffCommand(console)),
            new Subcommand("convert", console -> new ConvertCommand(console)),
            new Subcommand("dialect", console -> new DialectCommand(console)),
            new Subcommand("bench", console -> new BenchCommand(console)),
            new Subcommand("to-sql", console -> new ToSqlCommand(console)),
            new Subcommand("compile", console -> new CompileCommand(console)),
            new Subcommand("sql", console -> new SqlCommand(console)),
            new Subcommand("generate", console -> new GenerateCommand(console)),
            new Subcommand("serve", console -> new ServeCommand(console)),
            new Subcommand("java", console -> new JavaCommand()),
            new Subcommand("completion", console -> new CompletionCommand(console)));

    private record Subcommand(String name, Function<Console, Callable<Integer>> command) {}

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", scope = ScopeType.INHERIT, help = true, description = "Show the version.")
    boolean version;

    private Ferry() {}

    public static void main(String[] args) {
        // The first search for a service opens the class path, which need not wait for the options.
        new Thread(() -> ClassLoader.getSystemResource("META-INF/services/" + Engine.class.getName())).start();
        Console console = Console.system();
        Callable<Integer> command = parseQuickly(QuickParser.ofLauncher(), console, args);
        System.exit(command == null ? run(console, args) : console.attempt("ferry", () -> call(command)));
    }

    /** The command with its options set, or null if it takes picocli to read them. */
    static @Nullable Callable<Integer> parseQuickly(QuickParser parser, Console console, String... args) {
        for (Subcommand subcommand : SUBCOMMANDS) {
            if (args.length > 0 && subcommand.name().equals(args[0])) {
                Callable<Integer> command = subcommand.command().apply(console);
                return parser.fill(command, args) ? command : null;
            }
        }
        return null;
    }

    private static int call(Callable<Integer> command) {
        try {
            return command.call();
        } catch (Exception e) {
            throw e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
    }

    /** Gives the exit code. */
    static int run(Console console, String... args) {
        CommandLine line = commandLine(console, args);
        Ferry ferry = line.getCommand();
        return line.setParameterExceptionHandler((error, unused) -> usage(console, error))
                .setExecutionStrategy(parsed -> console.attempt("ferry", () -> ferry.execute(console, parsed)))
                .execute(args);
    }

    /** The parser for these arguments. With none, it has every subcommand. */
    static CommandLine commandLine(Console console, String... args) {
        CommandLine line = new CommandLine(new Ferry());
        // Reading a command's annotations takes time, so the others are left out when the first word names one.
        List<Subcommand> named = SUBCOMMANDS.stream()
                .filter(subcommand -> args.length > 0 && subcommand.name().equals(args[0]))
                .toList();
        for (Subcommand subcommand : named.isEmpty() ? SUBCOMMANDS : named) {
            line.addSubcommand(subcommand.name(), subcommand.command().apply(console));
        }
        return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private int execute(Console console, CommandLine.ParseResult parsed) {
        if (version) {
            console.print("ferry "
                    + Objects.requireNonNullElse(Ferry.class.getPackage().getImplementationVersion(), "(unpackaged)")
                    + "\n");
            return 0;
        }
        for (CommandLine command : parsed.asCommandLineList()) {
            if (command.isUsageHelpRequested()) {
                console.print(HelpText.of(command));
                return 0;
            }
        }
        if (!parsed.hasSubcommand()) {
            throw FerryException.usage("give a command ("
                    + Columns.list(SUBCOMMANDS.stream().map(Subcommand::name).toList()) + "); see ferry --help");
        }
        return call(parsed.subcommand().commandSpec().commandLine().getCommand());
    }

    private static int usage(Console console, ParameterException error) {
        String command = error.getCommandLine().getCommandSpec().qualifiedName();
        return console.report("ferry", FerryException.usage(error.getMessage() + "; see " + command + " --help"));
    }
}
