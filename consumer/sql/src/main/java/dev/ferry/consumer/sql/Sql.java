package dev.ferry.consumer.sql;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SQL, with what is known about its value. Pieces are joined without copying, and printed once.
 *
 * <p>The SQL type of a value is always exactly what the dialect keeps the plan's type in.
 */
public final class Sql {
    /** What a piece, or any piece within it, does. */
    public enum Trait {
        SUBQUERY(1),
        AGGREGATE(2),
        WINDOW(4),
        /** Reads a column of an enclosing query. */
        OUTER(8),
        /** May raise an error, so it must not be computed for rows that the plan does not compute it for. */
        FALLIBLE(16),
        /** Rests on a cast that some values fail, here or in a select below, where an engine may move a condition. */
        CASTS(32);

        private final int bit;

        Trait(int bit) {
            this.bit = bit;
        }
    }

    /** How tightly a piece holds together. */
    enum Shape {
        NAME,
        ATOM,
        COMPARISON,
        LOOSE
    }

    /** The same value in a smaller or more natural type, from before a cast that lost nothing. */
    public record Narrow(Sql sql, Type type) {}

    private static final int NAME_LENGTH = 16;

    private final Object[] parts;
    private final long length;
    private int traits;
    private Shape shape;
    private Expr.@Nullable Literal constant;
    private @Nullable Narrow narrow;
    private @Nullable IntSupplier wholeDigits;
    private boolean nullOnNulls;

    /** Each part is a {@code String}, a {@code Sql} or a {@link Printable}. */
    private Sql(Shape shape, Object[] parts) {
        this.shape = shape;
        this.parts = parts;
        long total = 0;
        for (Object part : parts) {
            if (part instanceof Sql sql) {
                total += sql.length;
                traits |= sql.traits;
            } else {
                total += part instanceof String text ? text.length() : NAME_LENGTH;
            }
        }
        Printer.checkLength(total);
        this.length = total;
    }

    private Sql(Sql other) {
        parts = other.parts;
        length = other.length;
        traits = other.traits;
        shape = other.shape;
        constant = other.constant;
        narrow = other.narrow;
        wholeDigits = other.wholeDigits == null ? null : other::wholeDigits;
        nullOnNulls = other.nullOnNulls;
    }

    static Sql of(Shape shape, Object... parts) {
        return new Sql(shape, parts);
    }

    static Sql loose(Object... parts) {
        return new Sql(Shape.LOOSE, parts);
    }

    /** Text that needs no parentheses around it. */
    public static Sql atom(String text) {
        return of(Shape.ATOM, text);
    }

    public static Sql number(long value) {
        return of(value < 0 ? Shape.LOOSE : Shape.ATOM, Long.toString(value));
    }

    /** A name for a lambda's parameter that no other has. */
    public static Sql variable() {
        return of(Shape.NAME, new Printer.Variable());
    }

    public static Sql call(String function, List<Sql> arguments) {
        return of(Shape.ATOM, function, "(", list(arguments), ")");
    }

    public static Sql call(String function, Sql... arguments) {
        return call(function, Arrays.asList(arguments));
    }

    public static Sql compare(Sql left, String operator, Sql right) {
        return of(Shape.COMPARISON, left.operand(), " ", operator, " ", right.operand());
    }

    /** The items with commas between them. */
    public static Sql list(List<Sql> items) {
        return join(", ", items);
    }

    /** The operands with an operator such as {@code ||} between them. */
    public static Sql infix(String operator, List<Sql> operands) {
        return join(" " + operator + " ", operands.stream().map(Sql::operand).toList());
    }

    public static Sql and(List<Sql> conditions) {
        return conditions.isEmpty() ? atom("TRUE") : logic(" AND ", conditions);
    }

    public static Sql or(List<Sql> conditions) {
        return conditions.isEmpty() ? atom("FALSE") : logic(" OR ", conditions);
    }

    private static Sql logic(String operator, List<Sql> conditions) {
        List<Sql> terms = new ArrayList<>(conditions.size());
        for (Sql condition : conditions) {
            terms.add(condition.term());
        }
        return conditions.size() == 1 ? conditions.get(0) : join(operator, terms);
    }

    static Sql join(String separator, List<Sql> items) {
        Object[] parts = new Object[Math.max(0, items.size() * 2 - 1)];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = i % 2 == 0 ? items.get(i / 2) : separator;
        }
        return items.size() == 1 ? items.get(0) : new Sql(Shape.LOOSE, parts);
    }

    /** In parentheses, if an operator beside it could otherwise split it. */
    Sql operand() {
        return shape == Shape.NAME || shape == Shape.ATOM ? this : of(Shape.ATOM, "(", this, ")");
    }

    /** In parentheses, if {@code AND} beside it could otherwise split it. */
    Sql term() {
        return shape == Shape.LOOSE ? operand() : this;
    }

    /** The list of its arguments if this is a {@linkplain #call call} of the function, and else itself. */
    public Sql argumentsOf(String function) {
        return parts.length > 2 && parts[0].equals(function) && parts[2] instanceof Sql arguments ? arguments : this;
    }

    public boolean has(Trait trait) {
        return (traits & trait.bit) != 0;
    }

    public Sql with(Trait trait) {
        Sql copy = new Sql(this);
        copy.traits |= trait.bit;
        return copy;
    }

    /** The literal that this is, if it is one. */
    public Expr.@Nullable Literal constant() {
        return constant;
    }

    /** The value, if this is a literal and not null. */
    public @Nullable Object value() {
        return constant == null ? null : constant.value();
    }

    public Sql asConstant(Expr.Literal literal) {
        Sql copy = new Sql(this);
        copy.constant = literal;
        return copy;
    }

    public @Nullable Narrow narrow() {
        return narrow;
    }

    /** Notes that this only casts the value of that type, losing nothing. */
    public Sql widenedFrom(Sql value, Type type) {
        Sql copy = new Sql(this);
        copy.narrow = value.narrow == null ? new Narrow(value, type) : value.narrow;
        return copy;
    }

    /** How many digits this number is expected to have before the point at most. Asking may read a file's footer. */
    public int wholeDigits() {
        return wholeDigits == null ? Type.MAX_DECIMAL_PRECISION : wholeDigits.getAsInt();
    }

    /** The estimate is asked for at most once. */
    public Sql withWholeDigits(@Nullable IntSupplier estimate) {
        if (estimate == null) {
            return this;
        }
        Sql copy = new Sql(this);
        copy.wholeDigits = () -> {
            int digits = estimate.getAsInt();
            copy.wholeDigits = () -> digits;
            return digits;
        };
        return copy;
    }

    /** Whether this is null when all columns are, so that it may be computed above an outer join instead of below. */
    boolean isNullOnNulls() {
        return nullOnNulls && !has(Trait.OUTER);
    }

    Sql nullOnNulls(boolean holds) {
        if (holds == nullOnNulls) {
            return this;
        }
        Sql copy = new Sql(this);
        copy.nullOnNulls = holds;
        return copy;
    }

    /** Whether this only names a column of its own query, or a variable. */
    boolean isName() {
        return shape == Shape.NAME && !has(Trait.OUTER);
    }

    /** About how many characters it prints, not counting its subqueries. */
    public long length() {
        return length;
    }

    /** Marks the columns of derived tables that this reads. */
    void markUses() {
        for (Object part : parts) {
            if (part instanceof Sql sql) {
                sql.markUses();
            } else if (part instanceof Printable printable) {
                printable.markUses();
            }
        }
    }

    void print(Printer printer) {
        for (Object part : parts) {
            if (part instanceof String text) {
                printer.append(text);
            } else if (part instanceof Sql sql) {
                sql.print(printer);
            } else {
                ((Printable) part).print(printer);
            }
        }
    }

    @Override
    public String toString() {
        Printer printer = new Printer();
        markUses();
        print(printer);
        return printer.toString();
    }
}
