/** The one reader of delimited text and JSON, whose batches every engine takes. */
@NullMarked
package dev.ferry.consumer.api.internal.text;

import org.jspecify.annotations.NullMarked;
