/** Reads Apache Iceberg tables. */
@NullMarked
package dev.ferry.consumer.iceberg;

import org.jspecify.annotations.NullMarked;
