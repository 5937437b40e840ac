package dev.ferry.plans.catalog;

import java.util.List;
import java.util.stream.Stream;

/** The spec's values of the option {@code rounding}, with Ferry's default first. */
public final class RoundingModes {
    public static final String DEFAULT = "TIE_AWAY_FROM_ZERO";

    /** Those of arithmetic, which are IEEE 754's. */
    public static final List<String> OF_IEEE = List.of(DEFAULT, "TIE_TO_EVEN", "TRUNCATE", "CEILING", "FLOOR");

    /** Those of {@code round}. */
    public static final List<String> ALL = Stream.concat(
                    OF_IEEE.stream(),
                    Stream.of("AWAY_FROM_ZERO", "TIE_DOWN", "TIE_UP", "TIE_TOWARDS_ZERO", "TIE_TO_ODD"))
            .toList();

    private RoundingModes() {}
}
