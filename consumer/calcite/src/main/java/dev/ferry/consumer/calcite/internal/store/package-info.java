/** What operators keep rows in. Each spills past the memory limit, and then gives the same rows in the same order. */
@NullMarked
package dev.ferry.consumer.calcite.internal.store;

import org.jspecify.annotations.NullMarked;
