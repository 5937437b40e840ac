package dev.ferry.consumer.api.spi;

import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A filter as comparisons of columns with constants, for handing to another system. It has no negation, so leaving out
 * a part can only let more rows through.
 */
public sealed interface Condition {
    /** Each has Ferry's meaning: text is ordered by code point, NaN is the greatest number, and a null fails. */
    enum Operator {
        /** Equal to any of the values. */
        IN,
        NOT_IN,
        LESS,
        AT_LEAST,
        GREATER,
        AT_MOST,
        /** With no escape character. */
        LIKE,
        NOT_LIKE,
        IS_NULL,
        IS_NOT_NULL;

        public boolean isEquality() {
            return this == IN || this == NOT_IN;
        }

        public boolean isNullTest() {
            return this == IS_NULL || this == IS_NOT_NULL;
        }

        /** Opposites are declared in pairs. */
        @SuppressWarnings("EnumOrdinal")
        Operator opposite() {
            return values()[ordinal() ^ 1];
        }
    }

    /**
     * A test of one column.
     *
     * @param type that of the column, as the plan reads it
     * @param values {@code BigDecimal} for any exact number, {@code Double} for any float, and else the type's own
     */
    record Test(int column, Type type, Operator operator, List<Object> values) implements Condition {
        /** Whether the test means the same for values that are stored in this type, before they are converted. */
        public boolean holdsFor(Type stored) {
            return family(stored) == family(type);
        }
    }

    record All(List<Condition> parts) implements Condition {}

    record Any(List<Condition> parts) implements Condition {}

    /** What can be said of these filters together. Every row that meets them meets it. */
    static Condition of(List<Expr> filters) {
        return new All(
                filters.stream().map(filter -> Conditions.of(filter, true)).toList());
    }

    /** This in another form, less the tests that have none there. Empty if nothing is left. */
    default <T> Optional<T> translate(
            Function<Test, Optional<T>> test, Function<List<T>, T> and, Function<List<T>, T> or) {
        if (this instanceof Test one) {
            return test.apply(one);
        }
        List<Condition> parts = this instanceof All all ? all.parts() : ((Any) this).parts();
        List<T> kept = parts.stream()
                .flatMap(part -> part.translate(test, and, or).stream())
                .toList();
        if (kept.isEmpty() || (this instanceof Any && kept.size() < parts.size())) {
            return Optional.empty();
        }
        return Optional.of(kept.size() == 1 ? kept.get(0) : (this instanceof All ? and : or).apply(kept));
    }

    /** One kind for all those whose values compare alike. */
    static Kind family(Type type) {
        Kind kind = type.kind();
        return kind.isInteger() ? Kind.DECIMAL : kind.isFloat() ? Kind.FP64 : kind.isText() ? Kind.STRING : kind;
    }
}
