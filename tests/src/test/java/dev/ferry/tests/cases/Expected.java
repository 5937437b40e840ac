package dev.ferry.tests.cases;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a plan must give. */
public sealed interface Expected {
    /** Says how the outcome differs, or nothing where it does not. */
    Optional<String> difference(Outcome outcome);

    /** An error of this kind, whose message has a match for the pattern in any letter case. */
    record Failure(ErrorKind kind, Pattern message) implements Expected {
        /** Reads {@code kind: pattern}, or gives nothing for other text. An internal error cannot be expected. */
        static Optional<Expected> parse(String text) {
            return Arrays.stream(ErrorKind.values())
                    .filter(kind -> kind != ErrorKind.INTERNAL_ERROR && text.startsWith(kind.label() + ": "))
                    .findFirst()
                    .map(kind -> new Failure(
                            kind,
                            Pattern.compile(text.substring(kind.label().length() + 2), Pattern.CASE_INSENSITIVE)));
        }

        @Override
        public Optional<String> difference(Outcome outcome) {
            boolean met = outcome.error() != null
                    && outcome.error().kind() == kind
                    && message.matcher(outcome.error().reason()).find();
            return met
                    ? Wording.fault(outcome.error())
                    : Optional.of("expected " + kind.label() + ": " + message + ", got " + outcome);
        }
    }

    /**
     * One table for each root.
     *
     * @param exactTypes whether names and nullability count too
     */
    record Tables(List<Table> tables, boolean exactTypes) implements Expected {
        @Override
        public Optional<String> difference(Outcome outcome) {
            boolean met = outcome.tables().size() == tables.size()
                    && IntStream.range(0, tables.size())
                            .allMatch(i -> same(tables.get(i), outcome.tables().get(i)));
            return met ? Optional.empty() : Optional.of("expected " + tables + ", got " + outcome);
        }

        private boolean same(Table expected, Table found) {
            Schema columns = expected.schema();
            boolean sameColumns = exactTypes
                    ? Schema.ofDepthFirst(columns.depthFirstNames(), columns.types())
                            .equals(found.schema())
                    : Type.struct(columns).matches(Type.struct(found.schema()));
            return sameColumns && expected.hasRows(found.rows());
        }
    }
}
