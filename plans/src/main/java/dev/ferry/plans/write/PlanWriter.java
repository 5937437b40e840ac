package dev.ferry.plans.write;

import com.google.protobuf.Message;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.internal.consumer.DialectNames;
import dev.ferry.plans.internal.consumer.Fit;
import dev.ferry.plans.internal.wire.JsonPlanPrinter;
import dev.ferry.plans.internal.wire.PlanSize;
import dev.ferry.plans.internal.wire.WireSchema;
import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Unfolding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/**
 * Writes plans. The same plan and target give the same bytes. What the target cannot express is {@code unsupported},
 * and the message names the oldest target that can.
 */
public final class PlanWriter {
    private PlanWriter() {}

    /** The plan as binary protobuf. */
    public static byte[] toBytes(Plan plan, Target target) {
        byte[] bytes = DeepStack.call(() -> message(plan, target, false).toByteArray());
        PlanSize.checkBytes(bytes.length);
        return bytes;
    }

    /** The plan in protobuf's JSON. */
    public static String toJson(Plan plan, Target target) {
        return DeepStack.call(() -> JsonPlanPrinter.print(message(plan, target, true)));
    }

    /** Writes JSON if the file's name ends in {@code .json}, and binary otherwise. It appears whole or not at all. */
    public static void write(Plan plan, Path file, Target target) {
        byte[] bytes = file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
                ? toJson(plan, target).getBytes(StandardCharsets.UTF_8)
                : toBytes(plan, target);
        try {
            replace(file, bytes);
        } catch (IOException e) {
            String why = e instanceof NoSuchFileException
                    ? "its folder does not exist"
                    : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new FerryException(ErrorKind.USAGE, "cannot write " + file + ": " + why, e);
        }
    }

    private static void replace(Path file, byte[] bytes) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // A pipe or a device must not be replaced by a file.
            Files.write(file, bytes);
            return;
        }
        Path real = Files.exists(file) ? file.toRealPath() : file;
        Path partial = real.resolveSibling(".ferry-" + UUID.randomUUID() + ".tmp");
        try {
            Files.write(partial, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            Files.move(partial, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static Message message(Plan plan, Target target, boolean json) {
        try {
            MessageWriter draft = draft(plan, target, json);
            int depth = draft.measure(new PlanSize(), 0);
            ConsumerProfile consumer = target.consumer();
            if (consumer != null && depth > consumer.maxNesting()) {
                throw Fit.refusal(
                        consumer,
                        FerryException.unsupported("it reads messages nested " + consumer.maxNesting()
                                + " deep, and the plan for it needs " + depth));
            }
            return draft.build(target.isForExpressions() ? WireSchema.expressions() : WireSchema.plan());
        } catch (TargetForms.TooOld lack) {
            if (target.consumer() != null) {
                throw Fit.refusal(
                        target.consumer(),
                        new FerryException(
                                ErrorKind.UNSUPPORTED,
                                "its version of the spec cannot express " + lack.getMessage(),
                                lack));
            }
            String name = target.portable() ? "the default target" : "spec " + target;
            throw new FerryException(
                    ErrorKind.UNSUPPORTED,
                    name + " cannot express " + lack.getMessage() + "; the oldest target for this plan is "
                            + oldest(plan, target, lack.since),
                    lack);
        }
    }

    /** The oldest version of the spec that can express the plan. */
    public static Target oldestTarget(Plan plan) {
        return DeepStack.call(() -> oldest(plan, Target.OLDEST, Target.OLDEST.minor()));
    }

    private static Target oldest(Plan plan, Target refused, int from) {
        int minor = from;
        while (true) {
            try {
                draft(plan, refused.at(minor), false);
                return refused.at(minor);
            } catch (TargetForms.TooOld lack) {
                minor = Math.max(minor + 1, lack.since);
            }
        }
    }

    private static MessageWriter draft(Plan original, Target target, boolean json) {
        Unfolding.check(original.roots());
        Plan plan = target.fit(original).plan();
        TargetForms dialect = new TargetForms(plan, target, json);
        Writing writing = Writing.of(dialect);
        MessageWriter draft =
                target.isForExpressions() ? ExpressionsWriter.write(plan, writing) : relations(plan, writing);
        writing.declarations().addTo(draft);
        return draft.set(
                "version", MessageWriter.of("minor_number", dialect.stated()).set("producer", "ferry"));
    }

    private static MessageWriter relations(Plan plan, Writing writing) {
        TargetForms dialect = writing.dialect();
        RelWriter relations = new RelWriter(writing);
        boolean draws = plan.roots().stream().map(Root::input).anyMatch(Draws::within);
        Draws isolating = Draws.isolatingRepeated();
        List<MessageWriter> roots = plan.roots().stream()
                .map(root -> MessageWriter.of(
                                "input", relations.write(draws ? isolating.rewrite(root.input()) : root.input()))
                        .set("names", root.schema().depthFirstNames()))
                .toList();
        List<MessageWriter> all = new ArrayList<>();
        relations.subtrees().forEach(subtree -> all.add(MessageWriter.of("rel", subtree)));
        roots.forEach(root -> all.add(MessageWriter.of("root", root)));

        List<MessageWriter> bindings = new ArrayList<>();
        plan.bindings().forEach((anchor, value) -> {
            dialect.need(67, "a parameter");
            bindings.add(MessageWriter.of("parameter_anchor", anchor)
                    .set("value", writing.literals().literal(value)));
        });
        MessageWriter draft = MessageWriter.of("relations", all).set("parameter_bindings", bindings);
        Map<Integer, String> names = plan.parameterNames();
        if (!names.isEmpty() && dialect.consumer().isEmpty()) {
            draft.set("advanced_extensions", ExtensionWriter.parameterNames(names));
        }
        if (dialect.has(87)) {
            draft.set(
                    "execution_behavior", MessageWriter.of("variable_eval_mode", "VARIABLE_EVALUATION_MODE_PER_PLAN"));
        }
        draft.set(
                "expected_type_urls",
                plan.relations().stream()
                        .flatMap(relation -> DialectNames.messageType(relation).stream())
                        .distinct()
                        .toList());
        return draft;
    }
}
