package dev.ferry.plans.model;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Names;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How rows are written to a folder that has a subfolder for each value of some columns, such as {@code year=2024}. */
public record Partitioning(List<String> columns, Mode mode) {
    /** What becomes of the rows that the folder has. */
    public enum Mode {
        /** It must have none. */
        CREATE,
        REPLACE,
        /** Those of the partitions that get new rows are deleted. */
        REPLACE_PARTITIONS,
        APPEND;

        /** What {@code --partition-mode} calls it. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Partitioning {
        columns = List.copyOf(columns);
        if (columns.isEmpty()) {
            throw FerryException.invalid("partitioned output needs a column to partition by");
        }
    }

    /** For a folder that has no rows yet. */
    public static Partitioning by(String... columns) {
        return new Partitioning(List.of(columns), Mode.CREATE);
    }

    public Partitioning withMode(Mode other) {
        return new Partitioning(columns, other);
    }

    /** Where the columns are in the schema. Throws unless its rows can be partitioned by them. */
    public List<Integer> positions(Schema schema) {
        Names names = new Names(schema.names());
        List<Integer> positions = new ArrayList<>();
        for (String column : columns) {
            List<Integer> found = names.find(column);
            if (found.isEmpty()) {
                throw FerryException.missingInput(
                        "there is no column " + column + " to partition by; the columns are " + schema.names());
            }
            Kind kind = schema.type(found.get(0)).kind();
            if (kind.isNested() || kind.isBinary() || kind.isInterval()) {
                throw refusal(
                        column,
                        "a folder's name cannot hold a value of "
                                + schema.type(found.get(0)).label());
            }
            if (column.isEmpty()
                    || schema.names().stream().filter(column::equalsIgnoreCase).count() > 1) {
                throw refusal(column, "its name must not be empty, and must differ from the others in more than case");
            }
            if (positions.contains(found.get(0))) {
                throw refusal(column, "it is given twice");
            }
            positions.add(found.get(0));
        }
        if (positions.size() == schema.size()) {
            throw FerryException.unsupported("cannot partition by all the columns: the files would have none");
        }
        return positions;
    }

    private static FerryException refusal(String column, String reason) {
        return FerryException.unsupported("cannot partition by " + column + ": " + reason);
    }
}
