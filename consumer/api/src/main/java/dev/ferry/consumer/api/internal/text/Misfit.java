package dev.ferry.consumer.api.internal.text;

import dev.ferry.consumer.api.spi.Columns;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Kind;
import java.util.function.LongSupplier;

/** A value that its column's type cannot hold. Who knows the file and the line words the error. */
final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Field column;
    private final String value;
    private final boolean isCurrent;

    /** It may be another of the column's values than the one being read, if that is why this one cannot be. */
    Misfit(Field column, String value, boolean isCurrent) {
        super(null, null, false, false);
        this.column = column;
        this.value = value;
        this.isCurrent = isCurrent;
    }

    FerryException in(String file, LongSupplier line) {
        return FerryException.queryFailed(
                Columns.badValue(file, column, "text", value).reason()
                        + (isCurrent ? " on line " + line.getAsLong() : "")
                        + advice());
    }

    private String advice() {
        Kind kind = column.type().kind();
        if (kind.isText() || kind.isNested()) {
            return "";
        }
        if (!value.matches("(?s).*\\d.*")) {
            return "; if that means null, give --null-text";
        }
        if (kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ) {
            return "; if it is a spelling of such a value, give its pattern, as in --date-format d/M/yyyy";
        }
        return kind.isNumeric() && value.matches("(?s).*\\d[,'\\h]\\d.*|.*\\..*\\..*")
                ? "; give --decimal-mark , or --decimal-mark . to read such numbers"
                : "";
    }
}
