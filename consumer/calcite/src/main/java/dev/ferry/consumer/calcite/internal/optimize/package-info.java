/** Moves filters and orders joins, without changing an answer or raising a new error. */
@NullMarked
package dev.ferry.consumer.calcite.internal.optimize;

import org.jspecify.annotations.NullMarked;
