/** What a running query uses and must give back: threads, memory, open scans and spill files. */
@NullMarked
package dev.ferry.consumer.calcite.internal.resource;

import org.jspecify.annotations.NullMarked;
