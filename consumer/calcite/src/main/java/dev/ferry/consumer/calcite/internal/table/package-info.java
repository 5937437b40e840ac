/** Reads rows from text files, from memory and from the caller's Calcite schema. */
@NullMarked
package dev.ferry.consumer.calcite.internal.table;

import org.jspecify.annotations.NullMarked;
