package dev.ferry.plans.internal.repair;

import dev.ferry.plans.internal.wire.MessageReader;
import java.util.Locale;

/**
 * What a plan says of who wrote it.
 *
 * @param version such as {@code 0.87.0}, or empty
 * @param minor the minor number of the spec that the plan follows, as far as that can be told
 */
public record Origin(String producer, String version, int minor) {
    private static final int FIRST_WITH_URNS = 75;

    /** The name is searched again for many parts of a plan. */
    private static final int LONGEST_PRODUCER = 500;

    public static Origin of(MessageReader plan) {
        MessageReader version = plan.optional("version");
        String producer = version == null ? "" : version.string("producer");
        producer = producer.substring(0, Math.min(producer.length(), LONGEST_PRODUCER));
        if (version != null) {
            version.ignore("git_hash");
            int major = version.integer("major_number");
            int minor = version.integer("minor_number");
            int patch = version.integer("patch_number");
            if (major != 0 || minor != 0) {
                return new Origin(producer, major + "." + minor + "." + patch, major == 0 ? minor : Integer.MAX_VALUE);
            }
        }
        return new Origin(
                producer,
                "",
                plan.has("extension_urns") || (plan.defines("execution_behavior") && plan.has("execution_behavior"))
                        ? FIRST_WITH_URNS
                        : 0);
    }

    public boolean before(int specMinor) {
        return minor < specMinor;
    }

    public boolean isFerry() {
        return producer.equals("ferry");
    }

    public boolean isDuckDb() {
        return names("duckdb");
    }

    public boolean isIbis() {
        return names("ibis");
    }

    public boolean isDataFusion() {
        return names("datafusion");
    }

    /** The spec wants {@code current_row} there, but these pass on what their user wrote. */
    public boolean writesZeroBounds() {
        return isIbis() || isDuckDb() || isDataFusion() || isSubstraitJava();
    }

    /** substrait-python does not sign its plans, and neither do those that people write by hand. */
    public boolean isUnnamed() {
        return producer.isEmpty() && minor >= FIRST_WITH_URNS;
    }

    boolean isGluten() {
        return names("gluten");
    }

    /** Early releases of Isthmus wrote neither a version nor their name. */
    boolean isSubstraitJava() {
        return names("isthmus")
                || names("substrait-java")
                || names("substrait-spark")
                || (producer.isEmpty() && minor == 0);
    }

    private boolean names(String name) {
        return producer.toLowerCase(Locale.ROOT).contains(name);
    }
}
