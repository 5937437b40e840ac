/** Reads and writes Parquet files. */
@NullMarked
package dev.ferry.consumer.calcite.internal.parquet;

import org.jspecify.annotations.NullMarked;
