package dev.ferry.cli.options;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** A size such as {@code 512M} or {@code 4GiB}, in powers of 1024. */
public final class ByteSize implements CommandLine.ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,3})?) ?(?:([KMGT])i?)?B?");

    @Override
    public Long convert(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not a size, such as 512M or 4G");
        }
        int power = size.group(2) == null ? 0 : 1 + "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT));
        return Math.round(Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
    }
}
