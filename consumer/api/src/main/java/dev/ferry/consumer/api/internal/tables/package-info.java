/** Finds a plan's tables, and is the source of those that are files and folders. */
@NullMarked
package dev.ferry.consumer.api.internal.tables;

import org.jspecify.annotations.NullMarked;
