package dev.ferry.consumer.sql;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item of a select list. It is written only if something reads it. */
final class Output implements Printable {
    private final Sql value;
    private final String wantedName;
    private final Labels labels;
    private final Dialect dialect;
    private @Nullable String name;

    Output(Sql value, String wantedName, Labels labels, Dialect dialect) {
        this.value = value;
        this.wantedName = wantedName;
        this.labels = labels;
        this.dialect = dialect;
    }

    boolean isUsed() {
        return name != null;
    }

    @Override
    public void markUses() {
        if (name == null) {
            name = dialect.identifier(labels.claim(wantedName));
            value.markUses();
        }
    }

    /** Prints the name, as a reference does. */
    @Override
    public void print(Printer printer) {
        printer.append(Objects.requireNonNull(name));
    }

    void printDefinition(Printer printer) {
        value.print(printer);
        if (!value.isName() || !printer.endsWith("." + name)) {
            print(printer.append(" AS "));
        }
    }

    /** No condition moves below an aggregate or a window. */
    boolean casts() {
        return value.has(Sql.Trait.CASTS) && !value.has(Sql.Trait.AGGREGATE) && !value.has(Sql.Trait.WINDOW);
    }

    boolean aggregates() {
        return isUsed() && value.has(Sql.Trait.AGGREGATE);
    }
}
