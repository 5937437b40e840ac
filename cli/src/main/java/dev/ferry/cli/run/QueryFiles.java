package dev.ferry.cli.run;

import dev.ferry.cli.options.SourceOptions;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.consumer.api.TextOptions;
import dev.ferry.consumer.api.internal.io.Access;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.isthmus.sql.NamedFile;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gives a session the files that the user's own SQL names. They may be read wherever they are. */
final class QueryFiles {
    private static final Map<String, String> DATE_FIELDS =
            Map.of("%Y", "yyyy", "%m", "M", "%-m", "M", "%d", "d", "%-d", "d", "%b", "MMM", "%B", "MMMM");

    private QueryFiles() {}

    static SessionBuilder addTo(SessionBuilder builder, List<NamedFile> files) {
        for (NamedFile file : files) {
            try {
                Path path = SourceOptions.expandHome(file.path());
                // A bare name that is not in the working folder may be in the data folder.
                if (!file.table().matches("[^/*?]*\\.\\w+") || Files.exists(path)) {
                    builder.table(file.table(), path);
                }
            } catch (InvalidPathException e) {
                throw new FerryException(ErrorKind.INVALID_PLAN, file.path() + " is not a path: " + e.getReason(), e);
            }
            if (!file.options().isEmpty()) {
                builder.text(file.table(), layout(file));
            }
        }
        return builder;
    }

    /** A relative path of COPY TO starts in the working folder, if it then leads into a writable one. */
    static Plan withTargets(Plan plan, List<String> writable) {
        return plan.withInputs(top -> {
            if (!(top instanceof Rel.Sink sink)
                    || sink.uri().contains(":")
                    || sink.uri().contains("\0")) {
                return top;
            }
            Path path = Access.real(SourceOptions.expandHome(sink.uri()));
            boolean permitted = writable.stream()
                    .anyMatch(folder -> !folder.contains("\0") && path.startsWith(Access.real(Locations.path(folder))));
            return permitted
                    ? new Rel.Sink(path.toString(), sink.format(), sink.partitioning(), sink.schema(), sink.input())
                    : top;
        });
    }

    private static TextOptions layout(NamedFile file) {
        TextOptions text = TextOptions.NONE;
        for (Map.Entry<String, String> option : file.options().entrySet()) {
            String value = option.getValue();
            text = switch (option.getKey()) {
                case "delim", "sep" -> text.withDelimiter(value.replace("\\t", "\t"));
                case "header", "skip" -> text.withHeaderAt(headerLine(file));
                case "quote" -> text.withQuote(value);
                case "nullstr" -> text.withNullText(value);
                case "dateformat" -> text.withDateFormat(datePattern(value));
                case "decimal_separator" -> text.withDecimalMark(value.length() == 1 ? value.charAt(0) : '?');
                default -> text.withEncoding(encoding(value));
            };
        }
        return text;
    }

    private static int headerLine(NamedFile file) {
        String skip = file.options().getOrDefault("skip", "0");
        boolean headed = file.hasHeader();
        if (!skip.matches("\\d{1,9}")
                || (headed && !file.options().getOrDefault("header", "1").matches("(?i)true|1"))) {
            throw FerryException.invalid("skip is a number of lines, and header is true or false");
        }
        if (!headed && Integer.parseInt(skip) > 0) {
            throw FerryException.lacking("skip in a file without a header");
        }
        return headed ? Integer.parseInt(skip) + 1 : 0;
    }

    private static String datePattern(String format) {
        return Pattern.compile("%-?.|[A-Za-z']")
                .matcher(format)
                .replaceAll(field -> Optional.ofNullable(DATE_FIELDS.get(field.group()))
                        .orElseThrow(() -> FerryException.lacking(field.group() + " in a dateformat")));
    }

    private static Charset encoding(String name) {
        try {
            return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
        } catch (IllegalArgumentException e) {
            throw new FerryException(ErrorKind.UNSUPPORTED, "the encoding " + name + " is not supported", e);
        }
    }
}
