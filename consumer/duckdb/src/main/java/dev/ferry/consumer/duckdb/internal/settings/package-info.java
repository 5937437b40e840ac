/** What Ferry sets on every DuckDB that it opens. */
@NullMarked
package dev.ferry.consumer.duckdb.internal.settings;

import org.jspecify.annotations.NullMarked;
