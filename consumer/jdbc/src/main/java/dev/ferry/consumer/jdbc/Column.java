package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.plans.types.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column of a database's table. Two are equal if they are read alike. */
interface Column {
    String name();

    /** What the database calls its type. */
    String typeName();

    /** Null if no type of Substrait's holds its values. */
    @Nullable
    Type type();

    /** The SQL that fetches it. */
    String selected();

    /** The test, if the database can be made to give it Ferry's meaning. The plan reads the column in a like type. */
    Optional<Sql> test(Condition.Test test);

    /**
     * A fetched value in the plan's type.
     *
     * @throws IllegalArgumentException if that cannot hold it exactly
     */
    @Nullable
    Object value(Object fetched, Type wanted);
}
