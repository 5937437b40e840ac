package dev.ferry.cli.launcher;

import dev.ferry.plans.FerryException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The help and the errors of {@code ferry java}. A program that can run is started by {@code bin/ferry} itself. */
@Command(description = "Runs a Java program from its source file, with Ferry's libraries on the class path.")
public final class JavaCommand implements Callable<Integer> {
    @Option(names = "--spark", description = "Let the program use the Spark engine.")
    boolean spark;

    @Parameters(index = "0", paramLabel = "PROGRAM", description = "A .java file whose first class has a main method.")
    String program = "";

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "The program's own arguments.")
    @Nullable
    List<String> arguments;

    @Override
    public Integer call() {
        if (!program.endsWith(".java")) {
            throw FerryException.usage("give a program's source, such as Query.java, and not " + program);
        }
        if (!Files.isRegularFile(Path.of(program))) {
            throw FerryException.missingInput("there is no file " + program);
        }
        throw FerryException.usage("only the script bin/ferry runs a program, as in: ferry java " + program);
    }
}
