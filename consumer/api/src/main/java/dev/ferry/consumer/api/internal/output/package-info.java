/** Writes rows as text. */
@NullMarked
package dev.ferry.consumer.api.internal.output;

import org.jspecify.annotations.NullMarked;
