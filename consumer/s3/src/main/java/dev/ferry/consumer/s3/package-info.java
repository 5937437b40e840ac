/** Reads and writes files in S3 and compatible stores. */
@NullMarked
package dev.ferry.consumer.s3;

import org.jspecify.annotations.NullMarked;
