package dev.ferry.cli.launcher;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.ITypeConverter;

/**
 * Reads an everyday command line as picocli would, from the {@link OptionTable} in the launcher's cache. Picocli takes
 * longer to start than a small plan takes to run. Help, mistakes and whatever else is unusual are left to it.
 */
public final class QuickParser {
    /** Stands for the words that belong to no option. */
    static final String OPERAND = "*";

    private final String table;

    public QuickParser(String table) {
        this.table = table;
    }

    /** With the table that the launcher names. Without one, it reads nothing. */
    public static QuickParser ofLauncher() {
        try (InputStream in = new FileInputStream(System.getProperty("ferry.options", ""))) {
            return new QuickParser(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException none) {
            return new QuickParser("");
        }
    }

    /** Sets the fields of the command that the first word names. After false, the command must be thrown away. */
    public boolean fill(Object command, String... words) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (int i = 1; i < words.length; i++) {
            String word = words[i];
            boolean isOption = word.startsWith("-") && word.length() > 1;
            int equals = isOption ? word.indexOf('=') : -1;
            String line = line(words[0], !isOption ? OPERAND : equals < 0 ? word : word.substring(0, equals));
            String value = word;
            if (line.endsWith(" boolean")) {
                value = equals < 0 ? "true" : "";
            } else if (isOption) {
                value = equals >= 0 ? word.substring(equals + 1) : i + 1 < words.length ? words[++i] : "";
            }
            if (line.isEmpty() || value.isEmpty() || (isOption && value.startsWith("-"))) {
                return false;
            }
            values.computeIfAbsent(line, first -> new ArrayList<>()).add(value);
        }
        try {
            for (Map.Entry<String, List<String>> option : values.entrySet()) {
                set(command, option.getKey(), option.getValue());
            }
        } catch (Exception forPicocliToExplain) {
            return false;
        }
        return values.containsKey(line(words[0], OPERAND));
    }

    /** The path to an option's field and its type, or the empty string. */
    private String line(String command, String option) {
        String key = "\n" + command + " " + option + " ";
        int at = option.contains(" ") ? -1 : table.indexOf(key);
        return at < 0 ? "" : table.substring(at + key.length(), table.indexOf('\n', at + 1));
    }

    private static void set(Object command, String line, List<String> texts) throws Exception {
        String[] pathAndType = line.split(" ", -1);
        String[] path = pathAndType[0].split("/", -1);
        Object owner = command;
        for (int i = 0; i < path.length - 1; i++) {
            owner = field(owner.getClass(), path[i]).get(owner);
        }
        Field field = field(owner.getClass(), path[path.length - 1]);
        List<Object> values = new ArrayList<>();
        for (String text : texts) {
            values.add(convert(text, pathAndType[1]));
        }
        if (field.getType() != List.class && values.size() > 1) {
            throw new IllegalArgumentException("given twice");
        }
        field.set(owner, field.getType() == List.class ? values : values.get(0));
    }

    private static Field field(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException inherited) {
            return field(Objects.requireNonNull(type.getSuperclass()), name);
        }
    }

    private static Object convert(String text, String type) throws Exception {
        return switch (type) {
            case "java.lang.String" -> text;
            case "java.nio.file.Path" -> Path.of(text);
            case "boolean" -> true;
            case "int", "java.lang.Integer" -> Integer.valueOf(text);
            case "long", "java.lang.Long" -> Long.valueOf(text);
            default -> convert(text, Class.forName(type));
        };
    }

    private static Object convert(String text, Class<?> enumOrConverter) throws Exception {
        if (enumOrConverter.isEnum()) {
            for (Object constant : enumOrConverter.getEnumConstants()) {
                if (constant.toString().equalsIgnoreCase(text)) {
                    return constant;
                }
            }
            throw new IllegalArgumentException(text);
        }
        Constructor<?> converter = enumOrConverter.getDeclaredConstructor();
        converter.setAccessible(true);
        return ((ITypeConverter<?>) converter.newInstance()).convert(text);
    }
}
