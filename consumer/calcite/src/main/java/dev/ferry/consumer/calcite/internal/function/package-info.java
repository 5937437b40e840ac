/** One row for each function that the engine computes. */
@NullMarked
package dev.ferry.consumer.calcite.internal.function;

import org.jspecify.annotations.NullMarked;
