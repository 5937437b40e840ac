package dev.ferry.consumer.api.code;

import dev.ferry.consumer.api.UserCode;

/** A transform of a {@link Plugin}. */
@FunctionalInterface
public interface PartitionTransform extends UserCode.Transform {}
