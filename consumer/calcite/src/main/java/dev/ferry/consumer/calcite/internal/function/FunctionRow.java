package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.plans.model.FunctionId;
import java.util.List;
import java.util.function.Function;

/** How a function is computed, and which options it honours. */
record FunctionRow(FunctionId id, Function<Site, Computation> definition, List<Option> options) {
    /** Collects the rows of one extension. */
    static final class Table {
        private final List<FunctionRow> rows;
        private final String urn;

        Table(List<FunctionRow> rows, String urn) {
            this.rows = rows;
            this.urn = urn;
        }

        static Table standard(List<FunctionRow> rows, String extension) {
            return new Table(rows, FunctionId.STANDARD_PREFIX + extension);
        }

        void add(String name, Function<Site, Computation> definition, Option... options) {
            rows.add(new FunctionRow(new FunctionId(urn, name), definition, List.of(options)));
        }
    }
}
