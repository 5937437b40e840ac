package dev.ferry.plans.model;

import org.jspecify.annotations.Nullable;

/** A function: its name, without argument types, in the extension that has this URN. */
public record FunctionId(String urn, String name) {
    public static final String STANDARD_PREFIX = "extension:io.substrait:functions_";
    public static final String FERRY_URN = "extension:dev.ferry:functions_ferry";
    public static final FunctionId RANDOM = new FunctionId(FERRY_URN, "random");

    /** A function of a standard extension, such as {@code standard("arithmetic_decimal", "add")}. */
    public static FunctionId standard(String extension, String name) {
        return new FunctionId(STANDARD_PREFIX + extension, name);
    }

    /** The extension's short name, such as {@code arithmetic_decimal}. */
    public String extension() {
        return urn.substring(urn.lastIndexOf(':') + 1).replace("functions_", "");
    }

    /** Written out, since a new JVM takes milliseconds to link a record's own. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FunctionId id && name.equals(id.name) && urn.equals(id.urn);
    }

    @Override
    public int hashCode() {
        return 31 * urn.hashCode() + name.hashCode();
    }

    @Override
    public String toString() {
        return extension() + "." + name;
    }
}
