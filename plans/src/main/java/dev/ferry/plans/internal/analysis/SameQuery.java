package dev.ferry.plans.internal.analysis;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Signature;
import dev.ferry.plans.read.Reading;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import dev.ferry.plans.write.Target;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two plans are one query. Every component of the model's records is compared, whatever it is, so one that
 * is added later makes a difference until it is declared a label here.
 */
public final class SameQuery {
    private static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            return List.of(type.getRecordComponents());
        }
    };

    /** Objects that mean something by being used again must be used again in the same places. */
    private record Pairing<T>(Map<T, T> forth, Map<T, T> back) {
        boolean allows(T first, T second) {
            forth.putIfAbsent(first, second);
            back.putIfAbsent(second, first);
            return forth.get(first) == second && back.get(second) == first;
        }
    }

    private final Pairing<Object> objects = new Pairing<>(new IdentityHashMap<>(), new IdentityHashMap<>());
    private final Map<Integer, Integer> variables = new HashMap<>();

    private SameQuery() {}

    /**
     * A version of the spec may have to spell a query otherwise, so a plan is also the same as what Ferry writes for it in
     * the other's version.
     *
     * @param reader reads what has been written
     */
    public static boolean holds(Reading first, Reading second, Function<byte[], Plan> reader) {
        return DeepStack.call(() -> alike(first.plan(), second.plan())
                || (results(first).equals(results(second))
                        && (convertsTo(first, second, reader) || convertsTo(second, first, reader))));
    }

    private static List<Schema> results(Reading reading) {
        return reading.plan().roots().stream().map(Root::schema).toList();
    }

    private static boolean convertsTo(Reading from, Reading to, Function<byte[], Plan> reader) {
        for (String name : List.of(to.origin().version(), "default")) {
            try {
                Target target = to.isExpressions() ? Target.parse(name).forExpressions() : Target.parse(name);
                if (alike(reader.apply(target.toBytes(from.plan())), to.plan())) {
                    return true;
                }
            } catch (FerryException cannotBeWritten) {
                // Then the other is not its conversion.
            }
        }
        return false;
    }

    private static boolean alike(Plan first, Plan second) {
        SameQuery comparison = new SameQuery();
        return comparison.same(first.roots(), second.roots()) && comparison.same(first.bindings(), second.bindings());
    }

    private boolean same(@Nullable Object first, @Nullable Object second) {
        if (first instanceof List<?> items && second instanceof List<?> others) {
            boolean same = items.size() == others.size();
            for (int i = 0; same && i < items.size(); i++) {
                same = same(items.get(i), others.get(i));
            }
            return same;
        }
        if (first instanceof Map<?, ?> map && second instanceof Map<?, ?> other) {
            // The order of a map's entries shows in a result.
            return same(map.keySet().stream().toList(), other.keySet().stream().toList())
                    && same(
                            map.values().stream().toList(),
                            other.values().stream().toList());
        }
        if (first instanceof Rel one && second instanceof Rel other) {
            return sameParts(unlabelled(one), unlabelled(other));
        }
        if (first instanceof Correlation && second instanceof Correlation) {
            return objects.allows(first, second);
        }
        if (first instanceof Expr.Lambda one && second instanceof Expr.Lambda other) {
            for (int i = 0;
                    i < Math.min(one.parameters().size(), other.parameters().size());
                    i++) {
                variables.put(
                        one.parameters().get(i).id(), other.parameters().get(i).id());
            }
        }
        if (first instanceof Expr.Variable one && second instanceof Expr.Variable other) {
            return Objects.equals(variables.get(one.id()), other.id())
                    && one.type().equals(other.type());
        }
        return (first instanceof Record && second != null && !(first instanceof Type || first instanceof Signature))
                ? sameParts(first, second)
                : Objects.equals(first, second);
    }

    private boolean sameParts(Object first, Object second) {
        if (first.getClass() != second.getClass()) {
            return false;
        }
        if (first instanceof Rel.Shared || (first instanceof Expr expr && Draws.isDraw(expr))) {
            boolean compared = objects.forth().containsKey(first);
            boolean paired = objects.allows(first, second);
            if (compared || !paired) {
                return paired;
            }
        }
        boolean labels = first instanceof Rel
                && !(first instanceof Rel.Read || first instanceof Rel.Transform || first instanceof Rel.Change);
        for (RecordComponent component : COMPONENTS.get(first.getClass())) {
            Object one = part(component, first);
            Object other = part(component, second);
            boolean same = (labels && one instanceof Schema columns && other instanceof Schema others)
                    ? columns.types().equals(others.types())
                    : same(one, other);
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Object part(RecordComponent component, Object record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the model's records are public", e);
        }
    }

    /** What is below the projections that only rename columns. */
    private static Rel unlabelled(Rel relation) {
        return relation instanceof Rel.Project project
                        && project.expressions()
                                .equals(Expr.Column.all(project.input().schema()))
                ? unlabelled(project.input())
                : relation;
    }
}
