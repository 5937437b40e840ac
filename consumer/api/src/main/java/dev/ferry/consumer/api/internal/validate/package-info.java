/** Compares what two engines make of one plan. */
@NullMarked
package dev.ferry.consumer.api.internal.validate;

import org.jspecify.annotations.NullMarked;
