package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.console.Console;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest extends CommandTest {
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|[^ '])+");

    static Stream<String> commands() {
        return Ferry.commandLine(Console.system()).getSubcommands().keySet().stream();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandHasAnExampleOfItselfAndAllItsExamplesParse(String command) {
        assertThat(parseExamples(ferry(command + " --help").succeeded())).contains(command);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandTellsTheVersion(String command) {
        assertThat(ferry(command + " --version").succeeded())
                .startsWith("ferry ")
                .isEqualTo(ferry("--version").succeeded());
    }

    @Test
    void theOverviewNamesEachCommandAndItsExamplesParse() {
        String help = ferry("--help").succeeded();
        assertThat(help).contains(commands().map(name -> "\n  " + name + " ").toList());
        assertThat(parseExamples(help)).isNotEmpty();
    }

    @Test
    void bashCompletesCommandsOptionsAndValues() throws Exception {
        Files.writeString(folder.resolve("script"), ferry("completion").succeeded());
        assertThat(complete("ferry co")).containsExactlyInAnyOrder("convert", "compile", "completion");
        assertThat(complete("ferry explain --ana")).containsExactly("--analyze");
        assertThat(complete("ferry generate t")).containsExactly("tpch");
        assertThat(complete("run-plan --form")).containsExactly("--format");
        assertThat(complete("run-plan q.proto --format js")).containsExactlyInAnyOrder("json", "jsonl");
        assertThat(complete("run-plan q.proto --engine s")).containsExactly("spark");
    }

    /** Gives the command that each example names. */
    private static List<String> parseExamples(String help) {
        return help.substring(help.indexOf("\nExamples:\n"))
                .replace("\\\n", "")
                .lines()
                .filter(line -> line.startsWith("  "))
                .map(HelpTest::parse)
                .toList();
    }

    private static String parse(String example) {
        String command =
                example.strip().replaceFirst("^run-plan ", "ferry run ").replaceFirst(" [|<>] .*", "");
        assertThat(command).startsWith("ferry ");
        String[] arguments = WORD.matcher(command)
                .results()
                .skip(1)
                .map(word -> word.group().replace("'", ""))
                .toArray(String[]::new);
        return Ferry.commandLine(Console.system())
                .parseArgs(arguments)
                .subcommand()
                .commandSpec()
                .name();
    }

    /** Calls the function that the script registered, as bash does for a Tab at the end of the line. */
    private List<String> complete(String line) throws IOException, InterruptedException {
        Process bash = new ProcessBuilder("bash", "-c", """
                        source ./script
                        COMP_LINE=$1 COMP_WORDS=($1)
                        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                        registered=$(complete -p "${COMP_WORDS[0]}")
                        registered=${registered#*-F }
                        "${registered%% *}"
                        printf '%s\\n' "${COMPREPLY[@]}"
                        """, "bash", line)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String offers = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(bash.waitFor()).isZero();
        return offers.lines().toList();
    }
}
