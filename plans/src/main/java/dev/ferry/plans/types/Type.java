package dev.ferry.plans.types;

import dev.ferry.plans.FerryException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A Substrait type. The constants and factories give nullable types; {@link #required()} gives the other.
 *
 * @param precision a decimal's digits, the digits of a fraction of a second, or a length; otherwise 0
 * @param children a struct's fields, a list's element, a map's key and value, or a lambda's parameters and result
 * @param fieldNames a struct's field names, or none. They label input and output, and never decide a match
 */
public record Type(Kind kind, boolean nullable, int precision, int scale, List<Type> children, List<String> fieldNames)
        implements Serializable {
    public static final int MAX_DECIMAL_PRECISION = 38;
    private static final int MAX_SUBSECOND_DIGITS = 12;

    public static final Type BOOLEAN = of(Kind.BOOLEAN, 0);
    public static final Type I8 = of(Kind.I8, 0);
    public static final Type I16 = of(Kind.I16, 0);
    public static final Type I32 = of(Kind.I32, 0);
    public static final Type I64 = of(Kind.I64, 0);
    public static final Type FP32 = of(Kind.FP32, 0);
    public static final Type FP64 = of(Kind.FP64, 0);
    public static final Type STRING = of(Kind.STRING, 0);
    public static final Type BINARY = of(Kind.BINARY, 0);
    public static final Type DATE = of(Kind.DATE, 0);
    public static final Type INTERVAL_YEAR = of(Kind.INTERVAL_YEAR, 0);
    public static final Type UUID = of(Kind.UUID, 0);
    public static final Type UNBOUND = of(Kind.UNBOUND, 0);

    public Type {
        children = List.copyOf(children);
        fieldNames = List.copyOf(fieldNames);
        if (kind == Kind.DECIMAL
                && (precision < 1 || precision > MAX_DECIMAL_PRECISION || scale < 0 || scale > precision)) {
            throw FerryException.invalid("decimal<" + precision + "," + scale
                    + "> is not a type: the precision must be 1 to 38, and the scale 0 to the precision");
        }
        if (kind.hasLength() && precision < 1) {
            throw FerryException.invalid(
                    kind.specName() + "<" + precision + "> is not a type: the length must be at least 1");
        }
        if (kind.hasSubseconds() && (precision < 0 || precision > MAX_SUBSECOND_DIGITS)) {
            throw FerryException.invalid(
                    kind.specName() + "<" + precision + "> is not a type: the precision must be 0 to 12");
        }
        if ((kind == Kind.LIST && children.size() != 1) || (kind == Kind.MAP && children.size() != 2)) {
            throw FerryException.invalid("a list type takes one type and a map type two, but this " + kind.specName()
                    + " has " + children.size());
        }
        if (!fieldNames.isEmpty() && fieldNames.size() != children.size()) {
            throw FerryException.invalid(
                    "a struct of " + children.size() + " fields has " + fieldNames.size() + " names");
        }
    }

    /** A type that is not nested, with its precision or length (0 where it has none). */
    public static Type of(Kind kind, int precision) {
        return new Type(kind, true, precision, 0, List.of(), List.of());
    }

    public static Type of(Kind kind, List<Type> children) {
        return new Type(kind, true, 0, 0, children, List.of());
    }

    /** Reads the spec's notation, such as {@code decimal?<10,2>} or {@code list<i32?>}; {@code ?} means nullable. */
    public static Type parse(String text) {
        return TypeSyntax.parse(text).toType();
    }

    public static Type decimal(int precision, int scale) {
        return new Type(Kind.DECIMAL, true, precision, scale, List.of(), List.of());
    }

    public static Type varchar(int length) {
        return of(Kind.VARCHAR, length);
    }

    public static Type fixedChar(int length) {
        return of(Kind.FIXED_CHAR, length);
    }

    public static Type fixedBinary(int length) {
        return of(Kind.FIXED_BINARY, length);
    }

    public static Type time(int precision) {
        return of(Kind.TIME, precision);
    }

    public static Type timestamp(int precision) {
        return of(Kind.TIMESTAMP, precision);
    }

    public static Type timestampTz(int precision) {
        return of(Kind.TIMESTAMP_TZ, precision);
    }

    public static Type intervalDay(int precision) {
        return of(Kind.INTERVAL_DAY, precision);
    }

    public static Type intervalCompound(int precision) {
        return of(Kind.INTERVAL_COMPOUND, precision);
    }

    public static Type list(Type element) {
        return of(Kind.LIST, List.of(element));
    }

    public static Type map(Type key, Type value) {
        return of(Kind.MAP, List.of(key, value));
    }

    public static Type struct(List<Type> fields) {
        return of(Kind.STRUCT, fields);
    }

    public static Type struct(Schema fields) {
        return new Type(Kind.STRUCT, true, 0, 0, fields.types(), fields.names());
    }

    public Type required() {
        return withNullable(false);
    }

    public Type withNullable(boolean value) {
        return value == nullable ? this : new Type(kind, value, precision, scale, children, fieldNames);
    }

    public Type withChildren(List<Type> types) {
        return new Type(kind, nullable, precision, scale, types, fieldNames);
    }

    /** The length of a varchar, fixedchar or fixedbinary. */
    public int length() {
        return precision;
    }

    public Type child(int index) {
        return children.get(index);
    }

    /** The name of a struct's field: {@code field0}, {@code field1} and so on where it has none. */
    public String fieldName(int index) {
        return fieldNames.isEmpty() ? "field" + index : fieldNames.get(index);
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    /** Whether this type, or one nested in it, passes the test. */
    public boolean contains(Predicate<Type> test) {
        return test.test(this) || (!children.isEmpty() && children.stream().anyMatch(child -> child.contains(test)));
    }

    /** Whether the types are the same but for nullability and field names, at every depth. */
    @SuppressWarnings("ReferenceEquality") // A large type is mostly compared with itself.
    public boolean matches(Type other) {
        if (this == other) {
            return true;
        }
        if (kind != other.kind
                || precision != other.precision
                || scale != other.scale
                || children.size() != other.children.size()) {
            return false;
        }
        for (int i = 0; i < children.size(); i++) {
            if (!child(i).matches(other.child(i))) {
                return false;
            }
        }
        return true;
    }

    /** The spec's notation, which {@link #parse} reads. */
    @Override
    public String toString() {
        return render(true);
    }

    /** The notation without nullability, for people. */
    public String label() {
        return render(false);
    }

    private String render(boolean withNullability) {
        if (kind == Kind.FUNCTION && children.isEmpty()) {
            // No lambda has it, so it stands in for the types of a source that the spec lacks.
            return "(a type that Substrait lacks)";
        }
        String name = withNullability && nullable ? kind.specName() + "?" : kind.specName();
        if (kind == Kind.DECIMAL) {
            return name + "<" + precision + "," + scale + ">";
        }
        if (kind.hasLength() || kind.hasSubseconds()) {
            return name + "<" + precision + ">";
        }
        if (!kind.isNested() && kind != Kind.FUNCTION) {
            return name;
        }
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < children.size(); i++) {
            parts.add((fieldNames.isEmpty() ? "" : fieldNames.get(i) + ":") + child(i).render(withNullability));
        }
        return name + "<" + String.join(",", parts) + ">";
    }
}
