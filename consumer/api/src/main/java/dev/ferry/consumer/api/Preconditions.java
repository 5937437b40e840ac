package dev.ferry.consumer.api;

import dev.ferry.consumer.api.internal.tables.TableFinder;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Rel;

/** What a change asks of a table that does or does not exist, in a database and in files alike. */
final class Preconditions {
    private Preconditions() {}

    /** Whether there is anything to do. Throws where the change cannot be made. */
    static boolean needsWork(Rel.Change change, boolean exists, TableFinder finder) {
        if (change instanceof Rel.Write write && write.operation() == Rel.Write.Operation.CREATE) {
            if (exists && write.ifExists() == Rel.Write.IfExists.ERROR) {
                throw taken(change);
            }
            return !exists || write.ifExists() != Rel.Write.IfExists.IGNORE;
        }
        if (change instanceof Rel.Ddl ddl) {
            if (ddl.action() == Rel.Ddl.Action.CREATE && exists) {
                throw taken(change);
            }
            if (ddl.action() == Rel.Ddl.Action.CREATE || ddl.action() == Rel.Ddl.Action.CREATE_OR_REPLACE) {
                return true;
            }
            if (ddl.action() == Rel.Ddl.Action.DROP_IF_EXISTS) {
                return exists;
            }
        }
        if (!exists) {
            throw finder.missing(change.table());
        }
        return true;
    }

    private static FerryException taken(Rel.Change change) {
        return FerryException.queryFailed("the plan creates " + change.table() + ", which exists already");
    }
}
