package dev.ferry.consumer.api.code;

import dev.ferry.consumer.api.UserCode;

/** A function of a {@link Plugin}. */
@FunctionalInterface
public interface ScalarFunction extends UserCode.Scalar {}
