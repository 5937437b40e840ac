/** Rows in batches of columns, and the streams and parts in which operators hand them on. */
@NullMarked
package dev.ferry.consumer.calcite.internal.batch;

import org.jspecify.annotations.NullMarked;
