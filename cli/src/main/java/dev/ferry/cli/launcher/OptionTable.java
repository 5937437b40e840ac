package dev.ferry.cli.launcher;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes down, for {@link QuickParser}, those of picocli's commands and options that have no special rules. */
public final class OptionTable {
    private static final Set<Class<?>> PLAIN_TYPES =
            Set.of(String.class, Path.class, int.class, Integer.class, long.class, Long.class, boolean.class);

    /** For each option's field, the names of the fields that lead to it from the command. */
    private final Map<Field, String> paths = new HashMap<>();

    private boolean isPlain = true;

    private OptionTable() {}

    /** A line for each option: the command, the option, the path to its field, and its type or converter. */
    public static String of(CommandLine ferry) throws IllegalAccessException {
        StringBuilder table = new StringBuilder("\n");
        for (Map.Entry<String, CommandLine> command : ferry.getSubcommands().entrySet()) {
            for (String line : new OptionTable().lines(command.getValue().getCommandSpec())) {
                table.append(command.getKey()).append(' ').append(line).append('\n');
            }
        }
        return table.toString();
    }

    private List<String> lines(CommandSpec command) throws IllegalAccessException {
        findFields(command.userObject(), "");
        List<String> lines = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            String type = type(argument);
            isPlain &= argument.defaultValue() == null && argument.group() == null;
            if (argument instanceof OptionSpec option) {
                isPlain &= !option.required();
                String arity = option.type() == boolean.class ? "0" : "1";
                if (!type.isEmpty() && option.arity().toString().equals(arity) && !option.negatable()) {
                    for (String name : option.names()) {
                        lines.add(name + " " + paths.get((Field) option.userObject()) + " " + type);
                    }
                }
            } else if (!type.isEmpty() && argument.arity().toString().equals(argument.isMultiValue() ? "1..*" : "1")) {
                lines.add(QuickParser.OPERAND + " " + paths.get((Field) argument.userObject()) + " " + type);
            } else {
                isPlain = false;
            }
        }
        return isPlain && command.positionalParameters().size() == 1 ? lines : List.of();
    }

    /** Empty for an argument that only picocli can read. */
    private String type(ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        if (!(argument.userObject() instanceof Field field && paths.containsKey(field))
                || (argument.isMultiValue() && argument.type() != List.class)
                || !argument.splitRegex().isEmpty()
                || argument.interactive()
                || argument.parameterConsumer() != null
                || !argument.preprocessor().getClass().getName().startsWith("picocli.")) {
            return "";
        }
        if (argument.converters().length > 0) {
            return argument.converters()[0].getClass().getName();
        }
        return type.isEnum() || PLAIN_TYPES.contains(type) ? type.getName() : "";
    }

    private void findFields(Object owner, String path) throws IllegalAccessException {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                for (Annotation annotation : field.getAnnotations()) {
                    field.setAccessible(true);
                    if (annotation instanceof Option || annotation instanceof Parameters) {
                        paths.put(field, path + field.getName());
                    } else if (annotation instanceof Mixin) {
                        findFields(field.get(owner), path + field.getName() + "/");
                    } else {
                        isPlain &= annotation.annotationType().getEnclosingClass() != CommandLine.class;
                    }
                }
            }
        }
    }
}
