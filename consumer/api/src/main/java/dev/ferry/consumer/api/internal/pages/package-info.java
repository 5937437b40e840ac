/** Decodes the pages of Parquet files in Java. A module that uses this brings parquet-hadoop with it. */
@NullMarked
package dev.ferry.consumer.api.internal.pages;

import org.jspecify.annotations.NullMarked;
