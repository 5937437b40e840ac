/** Runs Calcite's relational algebra, a batch at a time. */
@NullMarked
package dev.ferry.consumer.calcite.internal.run;

import org.jspecify.annotations.NullMarked;
