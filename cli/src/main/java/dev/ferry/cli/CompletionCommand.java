package dev.ferry.cli;

import dev.ferry.cli.console.Console;
import dev.ferry.consumer.api.Format;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code ferry completion}. */
@Command(description = "Prints a script with which bash and zsh complete ferry and run-plan.")
final class CompletionCommand implements Callable<Integer> {
    /** Spark is among them, though it is on no class path until a command names it. */
    private static final List<String> ENGINES = List.of("duckdb", "calcite", "spark");

    private final Console console;

    CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        CommandLine real = Ferry.commandLine(console);
        CommandLine ferry = new CommandLine(withValues(real.getCommandSpec()));
        real.getSubcommands()
                .forEach((name, command) -> ferry.addSubcommand(name, withValues(command.getCommandSpec())));
        // The shell's own default completes file names: picocli's code for them would expand a name such as $(command).
        console.print(AutoComplete.bash("ferry", ferry).replace("compopt +o default", "true"));
        console.print("""

                # run-plan is ferry run.
                function _complete_run_plan() {
                  local COMP_WORDS=(ferry run "${COMP_WORDS[@]:1}") COMP_CWORD=$((COMP_CWORD + 1))
                  _picocli_ferry_run
                }
                complete -F _complete_run_plan -o default run-plan
                """);
        return 0;
    }

    /** A copy of the command in which each argument is text, with the words to offer for it. */
    private static CommandSpec withValues(CommandSpec command) {
        CommandSpec copy = CommandSpec.create();
        for (OptionSpec option : command.options()) {
            copy.addOption(OptionSpec.builder(option.names())
                    .paramLabel(option.paramLabel())
                    .arity(option.arity())
                    .type(option.typeInfo().isBoolean() ? boolean.class : String.class)
                    .completionCandidates(words(option))
                    .build());
        }
        for (PositionalParamSpec parameter : command.positionalParameters()) {
            copy.addPositional(PositionalParamSpec.builder()
                    .paramLabel(parameter.paramLabel())
                    .index(parameter.index())
                    .completionCandidates(words(parameter))
                    .build());
        }
        return copy;
    }

    private static @Nullable List<String> words(ArgSpec argument) {
        if (argument instanceof OptionSpec option && option.longestName().equals("--engine")) {
            return ENGINES;
        }
        // A result's format is held as text.
        Class<?> type =
                argument.paramLabel().equals("FORMAT") && !argument.type().isEnum() ? Format.class : argument.type();
        return type.isEnum()
                ? Stream.of(type.getEnumConstants())
                        .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                        .toList()
                : null;
    }
}
