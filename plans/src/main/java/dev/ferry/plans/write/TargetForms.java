package dev.ferry.plans.write;

import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What one target has, and the spellings chosen for it, while one plan is written. */
final class TargetForms {
    /** The precision of the types that had none before the spec gave them one. */
    static final int MICROSECONDS = 6;

    /** Until this version, older spellings stay where they are still valid, since substrait-validator knows only those. */
    static final int PAST_VALIDATOR = 58;

    private final Target target;
    private final boolean json;
    private final boolean oldTimestamps;
    private final boolean oldTimes;
    private int stated;

    TargetForms(Plan plan, Target target, boolean json) {
        this.target = target;
        this.json = json;
        this.stated = target.minor();
        List<Expr.Call> calls = has(88) ? List.of() : datetimeCalls(plan);
        this.oldTimestamps = !has(PAST_VALIDATOR) || calls.stream().anyMatch(this::onlyForOldTimestamps);
        this.oldTimes = !has(69)
                || calls.stream()
                        .anyMatch(call -> call.type().is(Kind.TIME)
                                || call.argument(0).type().is(Kind.TIME));
    }

    /** The target lacks something that arrived in spec 0.{@code since}. */
    static final class TooOld extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int since;

        TooOld(int since, String what) {
            super(what, null, false, false);
            this.since = since;
        }
    }

    /** Whether the target is spec 0.{@code minor} or later. */
    boolean has(int minor) {
        return target.minor() >= minor;
    }

    /** Whether the plan is for readers of many versions. */
    boolean portable() {
        return target.portable();
    }

    /** Whether to add the encodings of other versions. JSON readers reject the keys that they do not know. */
    boolean doubles() {
        return target.portable() && !json;
    }

    /** The one consumer that the plan is for, if it is. */
    Optional<ConsumerProfile> consumer() {
        return Optional.ofNullable(target.consumer());
    }

    /** The relation with its columns nullable where these types are, for readers that want both sides alike. */
    Rel asNullableAs(Rel relation, List<Type> types) {
        List<Expr> columns = Expr.Column.all(relation.schema());
        if (has(PAST_VALIDATOR)
                || target.consumer() != null
                || IntStream.range(0, types.size())
                        .allMatch(i ->
                                columns.get(i).type().nullable() == types.get(i).nullable())) {
            return relation;
        }
        return new Rel.Project(
                relation,
                IntStream.range(0, types.size())
                        .<Expr>mapToObj(i -> isNullableAs(columns.get(i).type(), types.get(i))
                                ? columns.get(i)
                                : new Expr.Cast(columns.get(i), types.get(i), false))
                        .toList());
    }

    /** At every depth. The names of fields do not count, as a cast cannot say them. */
    private static boolean isNullableAs(Type type, Type other) {
        return type.nullable() == other.nullable()
                && IntStream.range(0, type.children().size())
                        .allMatch(i -> isNullableAs(type.child(i), other.child(i)));
    }

    /** The type of a column or a result as the plan states it. */
    Type stated(Type type) {
        return consumer().filter(ConsumerProfile::trustsNullability).isPresent() ? type.withNullable(true) : type;
    }

    /** The version that the plan says it is. */
    int stated() {
        return stated;
    }

    /** For what an older reader would notice and reject. The default target writes it, and states the version. */
    void need(int minor, String what) {
        if (!portable()) {
            needStrictly(minor, what);
        }
        stated = Math.max(stated, minor);
    }

    /** For what an older reader would misread without noticing. */
    void needStrictly(int minor, String what) {
        if (portable() || !has(minor)) {
            throw new TooOld(minor, what);
        }
    }

    /** Whether the type is written as {@code timestamp}, {@code timestamp_tz} or {@code time}, without a precision. */
    boolean spellsOld(Type type) {
        return type.precision() == MICROSECONDS
                && switch (type.kind()) {
                    case TIMESTAMP, TIMESTAMP_TZ -> oldTimestamps;
                    case TIME -> oldTimes;
                    default -> false;
                };
    }

    private boolean onlyForOldTimestamps(Expr.Call call) {
        return call.function().name().equals("strptime_timestamp")
                || (!has(68) && call.signature().compoundName().equals("max:pts"));
    }

    private static List<Expr.Call> datetimeCalls(Plan plan) {
        List<Expr.Call> calls = new ArrayList<>();
        for (Rel relation : plan.relations()) {
            if (relation instanceof Rel.Aggregate aggregate) {
                aggregate.measures().forEach(measure -> calls.add(measure.call()));
            }
            for (Expr expr : Walk.expressions(relation.computed())) {
                if (expr instanceof Expr.Call call) {
                    calls.add(call);
                } else if (expr instanceof Expr.Window window) {
                    calls.add(window.call());
                }
            }
        }
        calls.removeIf(call -> !call.function().urn().equals(FunctionId.STANDARD_PREFIX + "datetime"));
        return calls;
    }
}
