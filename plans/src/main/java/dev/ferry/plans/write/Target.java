package dev.ferry.plans.write;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.PlanEncoding;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The readers that a plan is written for: those of one version of the spec or, by default, of as many as can be. */
public final class Target implements PlanEncoding {
    private static final int OLDEST_MINOR = 44;
    private static final int NEWEST_MINOR = 101;

    /** The spec that substrait-java 0.89.1 reads. */
    private static final int LIBRARY_MINOR = 87;

    /** Spec 0.87, with the older and the newer encodings beside its own wherever they can stand together. */
    public static final Target DEFAULT = new Target(LIBRARY_MINOR, true, false);

    public static final Target OLDEST = of(OLDEST_MINOR);
    public static final Target NEWEST = of(NEWEST_MINOR);

    private final int minor;
    private final boolean portable;
    private final boolean inlinesShared;

    private Target(int minor, boolean portable, boolean inlinesShared) {
        this.minor = minor;
        this.portable = portable;
        this.inlinesShared = inlinesShared;
    }

    /** Spec 0.{@code minor}, and nothing that it lacks. */
    public static Target of(int minor) {
        if (minor < OLDEST_MINOR || minor > NEWEST_MINOR) {
            throw unknown("0." + minor);
        }
        return new Target(minor, false, false);
    }

    /** Reads {@code default}, {@code oldest}, {@code newest} or a version such as {@code 0.63} or {@code v0.63.1}. */
    public static Target parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        Matcher version = Pattern.compile("v?0\\.(\\d{1,4})(\\.\\d+)?").matcher(name);
        if (version.matches()) {
            return of(Integer.parseInt(version.group(1)));
        }
        return switch (name) {
            case "default" -> DEFAULT;
            case "oldest" -> OLDEST;
            case "newest" -> NEWEST;
            default -> throw unknown(text);
        };
    }

    private static FerryException unknown(String text) {
        return FerryException.usage("'" + text + "' is not a target; give a spec version from 0." + OLDEST_MINOR
                + " to 0." + NEWEST_MINOR + ", or default, oldest or newest");
    }

    /** Writes a shared subtree at each of its uses, for the many consumers that read no reference relation. */
    public Target withoutReferences() {
        return new Target(minor, portable, true);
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

    boolean portable() {
        return portable;
    }

    boolean inlinesShared() {
        return inlinesShared;
    }

    Target at(int otherMinor) {
        return new Target(otherMinor, false, inlinesShared);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Target that
                && minor == that.minor
                && portable == that.portable
                && inlinesShared == that.inlinesShared;
    }

    @Override
    public int hashCode() {
        return Objects.hash(minor, portable, inlinesShared);
    }

    @Override
    public String toString() {
        return portable ? "default" : "0." + minor;
    }
}
