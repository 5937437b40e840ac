/** Gives Spark a plan's tables, and carries values between Spark's classes and Ferry's. */
@NullMarked
package dev.ferry.consumer.spark.internal.source;

import org.jspecify.annotations.NullMarked;
