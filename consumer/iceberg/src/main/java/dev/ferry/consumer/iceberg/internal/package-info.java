/** Reads Apache Iceberg tables. */
@NullMarked
package dev.ferry.consumer.iceberg.internal;

import org.jspecify.annotations.NullMarked;
