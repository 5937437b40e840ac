package dev.ferry.plans.write;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.consumer.ConsumerProfile;
import dev.ferry.plans.internal.consumer.DialectFile;
import dev.ferry.plans.internal.consumer.Fit;
import dev.ferry.plans.model.JoinType;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.PlanEncoding;
import dev.ferry.plans.rewrite.Abilities;
import dev.ferry.plans.rewrite.Rewrite;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whom a plan is written for: one consumer, the readers of one version of the spec or, by default, as many as can be. */
public final class Target implements PlanEncoding {
    private static final int OLDEST_MINOR = 44;
    private static final int NEWEST_MINOR = 108;
    /** Only Ferry is known to read these versions, and it takes a plan of any depth. */
    private static final int FIRST_UNBALANCED = 101;

    /** The spec that substrait-java 0.89.1 reads. */
    private static final int LIBRARY_MINOR = 87;

    private static final int FIRST_WITH_RIGHT_JOINS = 54;
    private static final Set<JoinType> RIGHT_JOINS =
            Set.of(JoinType.RIGHT_SEMI, JoinType.RIGHT_ANTI, JoinType.RIGHT_SINGLE);

    /** Spec 0.87, with the older and the newer encodings beside its own wherever they can stand together. */
    public static final Target DEFAULT = new Target(LIBRARY_MINOR, true, false, false, null);

    public static final Target OLDEST = of(OLDEST_MINOR);
    public static final Target NEWEST = of(NEWEST_MINOR);

    private final int minor;
    private final boolean portable;
    private final boolean inlinesShared;
    private final boolean expressions;
    private final @Nullable ConsumerProfile consumer;

    private Target(
            int minor,
            boolean portable,
            boolean inlinesShared,
            boolean expressions,
            @Nullable ConsumerProfile consumer) {
        this.consumer = consumer;
        this.minor = minor;
        this.portable = portable;
        this.inlinesShared = inlinesShared;
        this.expressions = expressions;
    }

    /** Spec 0.{@code minor}, and nothing that it lacks. */
    public static Target of(int minor) {
        if (minor < OLDEST_MINOR || minor > NEWEST_MINOR) {
            throw unknown("0." + minor);
        }
        return new Target(minor, false, false, false, null);
    }

    /** The consumer that a dialect file describes, in the format of the spec's {@code text/dialect_schema.yaml}. */
    public static Target ofDialect(Path file) {
        return of(DialectFile.read(file));
    }

    private static Target of(ConsumerProfile consumer) {
        Target version = consumer.spec() == null ? DEFAULT : of(consumer.spec());
        return new Target(version.minor, version.portable, false, false, consumer);
    }

    /**
     * Reads {@code default}, {@code oldest}, {@code newest}, a version such as {@code 0.63} or {@code v0.63.1}, one of the
     * consumers {@code datafusion}, {@code acero} and {@code isthmus}, or the path of a dialect file that ends in {@code .yaml}.
     */
    public static Target parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        Matcher version = Pattern.compile("v?0\\.(\\d{1,4})(\\.\\d+)?").matcher(name);
        if (version.matches()) {
            return of(Integer.parseInt(version.group(1)));
        }
        if (name.endsWith(".yaml") || name.endsWith(".yml")) {
            return ofDialect(Path.of(text));
        }
        if (ConsumerProfile.BUILT_IN.contains(name)) {
            return of(ConsumerProfile.builtIn(name));
        }
        return switch (name) {
            case "default" -> DEFAULT;
            case "oldest" -> OLDEST;
            case "newest" -> NEWEST;
            default -> throw unknown(text);
        };
    }

    private static FerryException unknown(String text) {
        return FerryException.usage(
                "'" + text + "' is not a target; give " + String.join(", ", ConsumerProfile.BUILT_IN)
                        + ", a dialect's FILE.yaml, a spec version from 0." + OLDEST_MINOR + " to 0." + NEWEST_MINOR
                        + ", or default, oldest or newest");
    }

    /** Writes a shared subtree at each of its uses, for the many consumers that read no reference relation. */
    public Target withoutReferences() {
        return new Target(minor, portable, true, expressions, consumer);
    }

    /** Writes an extended expression, for a plan that only selects from one table or aggregates all its rows. */
    public Target forExpressions() {
        return new Target(minor, portable, true, true, consumer);
    }

    /** Whether this is one consumer, and not a version of the spec. */
    public boolean isConsumer() {
        return consumer != null;
    }

    /** The rewrites that writing the plan for this target applies, in the order of their first use. */
    public List<Rewrite> rewrites(Plan plan) {
        return DeepStack.call(() -> fit(plan).rewrites());
    }

    /** The plan in the terms that this target has. */
    Fit fit(Plan plan) {
        Fit fit = new Fit(plan, List.of());
        fit = inlinesShared ? fit.then(Rewrite.INLINE_REFERENCES, Abilities.ALL) : fit;
        if (consumer != null) {
            return expressions ? ExpressionsWriter.fit(fit.plan(), consumer, this) : fit.within(consumer, Set.of());
        }
        fit = portable || minor >= FIRST_UNBALANCED ? fit : fit.then(Rewrite.BALANCE_JOINS, Abilities.ALL);
        return minor >= FIRST_WITH_RIGHT_JOINS
                ? fit
                : fit.then(Rewrite.JOIN_TYPES, Abilities.allBut(RIGHT_JOINS, Set.of()));
    }

    @Override
    public byte[] toBytes(Plan plan) {
        return PlanWriter.toBytes(plan, this);
    }

    @Override
    public void write(Plan plan, Path file) {
        PlanWriter.write(plan, file, this);
    }

    int minor() {
        return minor;
    }

    boolean isForExpressions() {
        return expressions;
    }

    boolean portable() {
        return portable;
    }

    @Nullable
    ConsumerProfile consumer() {
        return consumer;
    }

    Target at(int otherMinor) {
        return new Target(otherMinor, false, inlinesShared, expressions, null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Target that
                && minor == that.minor
                && portable == that.portable
                && inlinesShared == that.inlinesShared
                && expressions == that.expressions
                && Objects.equals(consumer, that.consumer);
    }

    @Override
    public int hashCode() {
        return Objects.hash(minor, portable, inlinesShared);
    }

    @Override
    public String toString() {
        return consumer != null ? consumer.name() : portable ? "default" : "0." + minor;
    }
}
