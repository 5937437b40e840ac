package dev.ferry.tests.sources;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.SessionBuilder;
import dev.ferry.isthmus.sql.SqlCompiler;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.Assertions;

/** What the tests of databases share. */
final class Databases {
    private Databases() {}

    static SessionBuilder on(String engine, Postgres.Database database) {
        return Session.builder().engine(engine).jdbc("pg", database.url(), Postgres.PASSWORD);
    }

    static Plan plan(Session session, String sql) {
        return SqlCompiler.of(table -> session.schemas().find(table).orElseThrow())
                .compile(sql);
    }

    static List<List<Object>> values(Session session, Plan plan) {
        return session.run(plan).toList().stream().map(Row::values).toList();
    }

    /** As {@code [[1, a], [2, null]]}. */
    static String rows(Session session, String sql) {
        return values(session, plan(session, sql)).toString();
    }

    static AbstractThrowableAssert<?, ? extends Throwable> fails(ErrorKind kind, Runnable work) {
        return assertThatThrownBy(work::run)
                .isInstanceOfSatisfying(
                        FerryException.class,
                        e -> Assertions.assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind));
    }
}
