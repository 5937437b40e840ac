/** Reads Delta Lake tables. */
@NullMarked
package dev.ferry.consumer.delta;

import org.jspecify.annotations.NullMarked;
