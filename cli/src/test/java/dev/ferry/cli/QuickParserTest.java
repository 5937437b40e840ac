package dev.ferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.console.Console;
import dev.ferry.cli.launcher.OptionTable;
import dev.ferry.cli.launcher.QuickParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The quick parser either leaves a command line to picocli, or reads it exactly as picocli does. */
class QuickParserTest {
    private static final Console CONSOLE = Console.system();
    private static final List<String> VALUES = List.of(
            "a",
            "a=b",
            "1",
            "007",
            "0x10",
            "2G",
            "5m",
            "JSON",
            "bar",
            "true",
            "run",
            "",
            " ",
            "-",
            "--",
            "-1",
            "*",
            "@a",
            "\"a b\"",
            "a,b",
            "${user.home}",
            "=",
            "\n");

    private static QuickParser parser;

    @BeforeAll
    static void makeTable() throws IllegalAccessException {
        parser = new QuickParser(OptionTable.of(Ferry.commandLine(CONSOLE)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run q.proto",
                "run - r.json --data tables --table a=a.csv --table=b=b.csv --format csv --engine calcite",
                "run --memory-limit 2G --threads 2 --timeout 5m --as-written --delimiter ; q.proto --chart BAR",
                "explain q.proto --analyze",
                "check q.proto --format json"
            })
    void readsEverydayCommandLines(String line) {
        assertThat(isReadAsByPicocli(line.split(" "))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "run q --help", "run q --data", "run q --data a --data b", "run q --threads x", "q"})
    void leavesHelpAndMistakesToPicocli(String line) {
        assertThat(Ferry.parseQuickly(parser, CONSOLE, line.split(" "))).isNull();
    }

    @Test
    void readsEachOptionOfEachCommandAsPicocliDoes() {
        Random random = new Random(1);
        int read = 0;
        for (CommandLine command : Ferry.commandLine(CONSOLE).getSubcommands().values()) {
            List<String> names = command.getCommandSpec().options().stream()
                    .flatMap(option -> Stream.of(option.names()))
                    .toList();
            for (int round = 0; round < 6 * names.size(); round++) {
                List<String> words = new ArrayList<>(List.of(command.getCommandName()));
                int options = 1 + random.nextInt(2);
                int operand = random.nextInt(options + 1);
                for (int i = 0; i <= options; i++) {
                    String name = names.get(i == 0 ? round % names.size() : random.nextInt(names.size()));
                    String value = VALUES.get(random.nextInt(VALUES.size()));
                    if (i == operand) {
                        words.add(VALUES.get(random.nextInt(VALUES.size())));
                    }
                    if (i < options) {
                        words.addAll(List.of(List.of(name), List.of(name, value), List.of(name + "=" + value))
                                .get(random.nextInt(3)));
                    }
                }
                read += isReadAsByPicocli(words.toArray(String[]::new)) ? 1 : 0;
            }
        }
        assertThat(read).isGreaterThan(100);
    }

    /** False if the quick parser declines. */
    private static boolean isReadAsByPicocli(String... words) {
        Object quick = Ferry.parseQuickly(parser, CONSOLE, words);
        if (quick != null) {
            assertThat(quick)
                    .as(List.of(words).toString())
                    .usingRecursiveComparison()
                    .isEqualTo(Ferry.commandLine(CONSOLE, words)
                            .parseArgs(words)
                            .subcommand()
                            .commandSpec()
                            .userObject());
        }
        return quick != null;
    }
}
