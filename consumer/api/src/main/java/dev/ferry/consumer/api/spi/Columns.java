package dev.ferry.consumer.api.spi;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a plan's columns in a source, and words the errors of reading it, alike for every engine. */
public final class Columns {
    /** The position of a column that a source lacks. */
    public static final int ABSENT = -1;

    private static final int NAMES_SHOWN = 20;
    private static final int VALUE_CHARACTERS_SHOWN = 100;

    private Columns() {}

    /** For each wanted column, its position among the source's. Struct fields with names bind the same way. */
    public static List<Integer> bind(String label, List<String> wanted, List<String> source) {
        List<Integer> positions = match(label, wanted, source);
        for (int i = 0; i < positions.size(); i++) {
            if (positions.get(i) == ABSENT) {
                // With nothing else for it to be, one column may serve two names that differ in case.
                positions.set(i, match(label, List.of(wanted.get(i)), source).get(0));
            }
            if (positions.get(i) == ABSENT) {
                throw missing(label, wanted.get(i), source);
            }
        }
        return positions;
    }

    /** The same, but with {@link #ABSENT} for a column that the source lacks. */
    public static List<Integer> match(String label, List<String> wanted, List<String> source) {
        return match(label, wanted, IntStream.range(0, wanted.size()).boxed().toList(), source);
    }

    /**
     * The positions of just the used ones among the declared columns. A name that both sides have several times binds
     * in order, and one that is declared exactly is not taken for another column's in other letters.
     */
    public static List<Integer> match(String label, List<String> declared, List<Integer> used, List<String> source) {
        Names own = new Names(declared);
        Names names = new Names(source);
        List<Integer> positions = new ArrayList<>(used.size());
        for (int column : used) {
            String name = declared.get(column);
            List<Integer> found = names.find(name).stream()
                    .filter(position -> source.get(position).equals(name)
                            || !declared.get(own.find(source.get(position)).get(0))
                                    .equals(source.get(position)))
                    .toList();
            if (found.size() > 1 && found.size() != own.find(name).size()) {
                throw ambiguous(label, name, found.stream().map(source::get).toList());
            }
            positions.add(
                    found.isEmpty()
                            ? ABSENT
                            : found.get(found.size() == 1 ? 0 : own.find(name).indexOf(column)));
        }
        return positions;
    }

    public static FerryException missing(String label, String name, List<String> source) {
        return FerryException.missingInput(label + " has no column " + name + "; it has " + list(source));
    }

    public static FerryException ambiguous(String label, String name, List<String> found) {
        return FerryException.queryFailed(label + " has " + found.size() + " columns that could be " + name + " ("
                + list(found) + "); rename all but one");
    }

    /** The error for a value that the plan's type cannot hold. */
    public static FerryException badValue(String label, Field column, String sourceType, String value) {
        String shown =
                value.length() > VALUE_CHARACTERS_SHOWN ? value.substring(0, VALUE_CHARACTERS_SHOWN) + "..." : value;
        return FerryException.queryFailed(badValuePrefix(label, column, sourceType) + "'" + shown + "'");
    }

    /** The message of {@link #badValue} up to the value, for engines that add it in SQL. */
    public static String badValuePrefix(String label, Field column, String sourceType) {
        return sourceType.equals(column.type().label())
                ? "column " + column.name() + " of " + label + " is declared " + sourceType + ", but has the value "
                : mismatch(label, column, sourceType) + ", which cannot hold the value ";
    }

    /** The error for a column whose type never {@linkplain Conversions#possible converts} to the plan's. */
    public static FerryException badType(String label, Field column, String sourceType) {
        return FerryException.queryFailed(
                sourceType.equals(column.type().label())
                        ? "column " + column.name() + " of " + label + " holds " + sourceType
                                + " in a form that this engine cannot read"
                        : mismatch(label, column, sourceType) + "; change the data or the plan");
    }

    /** How a message starts about a column that the plan writes with another type than it is stored with. */
    public static String writing(String label, Field column, String storedType) {
        return "the plan writes " + column.type().label() + " to column " + column.name() + " of " + label
                + (storedType.equals(column.type().label())
                        ? ", which has a narrower range"
                        : ", which is " + storedType);
    }

    /** The first few names, with commas. */
    public static String list(List<String> names) {
        if (names.isEmpty()) {
            return "none";
        }
        return String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }

    private static String mismatch(String label, Field column, String sourceType) {
        return "column " + column.name() + " of " + label + " is " + sourceType + ", but the plan reads it as "
                + column.type().label();
    }
}
