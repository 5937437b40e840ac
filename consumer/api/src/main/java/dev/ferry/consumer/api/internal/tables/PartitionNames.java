package dev.ferry.consumer.api.internal.tables;

import dev.ferry.consumer.api.spi.ValueText;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells the {@code key=value} folders that {@link DataFile} reads, so that pyarrow and Spark find the same values. */
final class PartitionNames {
    private static final int MAX_BYTES = 255;
    private static final int SHOWN_CHARACTERS = 40;

    /** Spark takes each escaped byte for a character, so only ASCII may be escaped. */
    private static final Pattern ESCAPED = Pattern.compile("[\\p{ASCII}&&[^\\w.+~-]]");

    private PartitionNames() {}

    /** Refuses a value that some reader would not give back. */
    static String of(Field key, @Nullable Object value) {
        String text = value == null ? null : text(value, key.type());
        if (text != null && text.isEmpty()) {
            throw refusal(
                    key,
                    "empty text, which Spark cannot read from a folder's name; make it null with nullif, or other text");
        }
        if (DataFile.NULL_FOLDER.equals(text)) {
            throw refusal(key, "the text " + text + ", which in a folder's name means null");
        }
        // Readers pass over a name that starts with either.
        String name = escaped(key.name()).replaceFirst("^_", "%5F").replaceFirst("^\\.", "%2E") + "="
                + (text == null ? DataFile.NULL_FOLDER : escaped(text));
        int bytes = name.getBytes(StandardCharsets.UTF_8).length;
        if (bytes > MAX_BYTES) {
            throw refusal(
                    key,
                    "a value whose folder, " + name.substring(0, SHOWN_CHARACTERS) + "..., would have a name of "
                            + bytes + " bytes, and the limit is " + MAX_BYTES);
        }
        if (bytes > name.length()
                && File.separatorChar == '/'
                && !"UTF-8".equalsIgnoreCase(System.getProperty("sun.jnu.encoding", "UTF-8"))) {
            throw refusal(key, "the folder " + name + ", whose name needs a UTF-8 locale; set LC_ALL=C.UTF-8");
        }
        return name;
    }

    /** The one text of the values that fall into a group. */
    static String text(Object value, Type type) {
        String text = ValueText.of(value, type);
        if (type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_TZ)) {
            return text.replace('T', ' ');
        }
        return type.kind().isFloat() && text.equals("-0.0") ? "0.0" : text;
    }

    private static String escaped(String text) {
        return ESCAPED.matcher(text)
                .replaceAll(found -> "%"
                        + HexFormat.of().withUpperCase().toHexDigits((byte)
                                found.group().charAt(0)));
    }

    private static FerryException refusal(Field key, String what) {
        return FerryException.unsupported("cannot partition by " + key.name() + ": it has " + what);
    }
}
