/** Reads Delta Lake tables. */
@NullMarked
package dev.ferry.consumer.delta.internal;

import org.jspecify.annotations.NullMarked;
