package dev.ferry.plans.internal.consumer;

import dev.ferry.plans.internal.wire.FerryMessages;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.SetOperation;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.rewrite.Abilities;
import dev.ferry.plans.rewrite.Failures;
import dev.ferry.plans.rewrite.Rewrite;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A consumer, as its dialect file describes it.
 *
 * @param spec the minor version of the spec that it reads, or null for the default encodings
 * @param faults what it gets wrong or lacks, beyond what the spec's dialect format can say
 * @param casts for each group of types, those that it casts to rightly; null if the file does not say
 * @param uris what stands for the extension of the standard functions and of its own, where it needs another than the usual
 * @param trustsNullability whether it relies on a required value never being null, which Ferry does not
 */
public record ConsumerProfile(
        String name,
        @Nullable Integer spec,
        int maxNesting,
        Section types,
        Section relations,
        Section expressions,
        Map<FunctionId, List<Implementation>> functions,
        List<Fault> faults,
        @Nullable Map<String, List<String>> casts,
        Map<String, String> uris,
        boolean trustsNullability)
        implements Abilities {

    public static final List<String> BUILT_IN = List.of("datafusion", "acero", "isthmus");

    private static final Map<String, ConsumerProfile> LOADED = new ConcurrentHashMap<>();

    /** One way of going wrong: either a rewrite goes round it, or a plan with the construct is refused. */
    record Fault(
            String says,
            @Nullable Rewrite rewrite,
            @Nullable Construct refused) {}

    /** The types, relations or expressions that a file lists, with their details. One that it leaves out restricts nothing. */
    record Section(@Nullable Map<String, YamlNode> entries) {
        boolean has(String name) {
            return entries == null || entries.containsKey(name);
        }

        /** Whether it has the entry, with this value in one of its lists if it has that list. */
        boolean has(String name, String list, String value) {
            YamlNode values = details(name).get(list);
            return has(name) && (values.isAbsent() || values.texts().contains(value));
        }

        YamlNode details(String name) {
            return entries == null ? YamlNode.ABSENT : entries.getOrDefault(name, YamlNode.ABSENT);
        }
    }

    public static ConsumerProfile builtIn(String name) {
        return LOADED.computeIfAbsent(name, DialectFile::builtIn);
    }

    @Override
    public boolean has(JoinType type) {
        return relations.has("JOIN", "join_types", type.name());
    }

    @Override
    public boolean has(SetOperation operation) {
        return relations.has("SET", "operations", operation.name());
    }

    @Override
    public boolean has(Expr node) {
        if (node instanceof Expr.Call call) {
            return implementation(call).isPresent()
                    || (UserFunctions.isCall(call)
                            && relations.has("EXTENSION_SINGLE", "message_types", FerryMessages.TRANSFORM));
        }
        if (node instanceof Expr.Cast cast) {
            return expressions.has("CAST", "failure_options", cast.nullOnFailure() ? "RETURN_NULL" : "THROW_EXCEPTION")
                    && casts(cast);
        }
        if (node instanceof Expr.Column) {
            return !node.type().contains(type -> !has(type) || !hasColumns(type));
        }
        return !(node instanceof Expr.InList list)
                || (expressions.has("SINGULAR_OR_LIST")
                        && (faults.isEmpty() || !list.options().isEmpty()));
    }

    /** Whether it has the type, whatever is nested in it. */
    boolean has(Type type) {
        YamlNode details = types.details(DialectNames.of(type.kind()));
        YamlNode precisions = details.get("metadata").get("ferry").get("precisions");
        return (types.has(DialectNames.of(type.kind())) || type.is(Kind.FUNCTION))
                && type.precision()
                        <= details.get(type.kind().hasLength() ? "max_length" : "max_precision")
                                .number(Integer.MAX_VALUE)
                && type.scale() <= details.get("max_scale").number(Integer.MAX_VALUE)
                && (precisions.isAbsent() || precisions.texts().contains(String.valueOf(type.precision())));
    }

    boolean hasColumns(Type type) {
        return !Objects.equals(
                types.details(DialectNames.of(type.kind()))
                        .get("system_metadata")
                        .get("supported_as_column")
                        .value(),
                false);
    }

    public boolean hasCross() {
        return relations.has("CROSS");
    }

    public Optional<Implementation> implementation(Expr.Call call) {
        return functions.getOrDefault(call.function(), List.of()).stream()
                .filter(candidate -> candidate.computes(call))
                .findFirst();
    }

    private boolean casts(Expr.Cast cast) {
        Type from = cast.input().type();
        if (casts == null || from.matches(cast.type()) || Failures.isCheck(cast)) {
            return true;
        }
        return groups(from).stream()
                .anyMatch(group -> !Collections.disjoint(casts.getOrDefault(group, List.of()), groups(cast.type())));
    }

    /** The names by which a file's list of casts can mean the type. */
    private static List<String> groups(Type type) {
        String group = type.kind().isInteger()
                ? "integer"
                : type.is(Kind.DECIMAL) && type.scale() <= 6 ? "short_decimal" : type.label();
        return List.of(group, type.kind().specName());
    }
}
