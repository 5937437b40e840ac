/** Brings the parts of remote Parquet files that a query needs to where its engine can read them. */
@NullMarked
package dev.ferry.consumer.api.internal.remote;

import org.jspecify.annotations.NullMarked;
