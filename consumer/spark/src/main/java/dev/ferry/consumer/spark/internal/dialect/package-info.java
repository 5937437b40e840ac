/** Spark SQL, as a dialect of the SQL generator. Nothing here needs Spark's classes. */
@NullMarked
package dev.ferry.consumer.spark.internal.dialect;

import org.jspecify.annotations.NullMarked;
