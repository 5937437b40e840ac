package dev.ferry.consumer.jdbc;

import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.table.TableSet;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A database, to which no connection is open between queries. */
record Database(String label, Transaction.Work<Connection> connector, UnaryOperator<String> withoutSecrets)
        implements TableSet {
    @Override
    public List<Name> names(Deadline deadline) {
        try (Transaction transaction = new Transaction(this, deadline)) {
            return transaction.call(label, () -> transaction.vendor().names(transaction));
        }
    }

    @Override
    public Snapshot snapshot(Deadline deadline) {
        return new DatabaseSnapshot(this, deadline);
    }

    /** It has no cause, since a driver's exceptions may quote the URL. */
    FerryException failure(String attempt, Throwable thrown) {
        String state = thrown instanceof SQLException sql ? Objects.toString(sql.getSQLState(), "") : "";
        ErrorKind kind =
                state.startsWith("28") || state.equals("42501") ? ErrorKind.NOT_ALLOWED : ErrorKind.QUERY_FAILED;
        String reason = withoutSecrets.apply(Objects.toString(thrown.getMessage(), thrown.toString()));
        return new FerryException(
                kind,
                "cannot " + attempt + ": "
                        + reason.lines().findFirst().orElse("").replaceFirst("^(ERROR|FATAL): ", ""));
    }
}
