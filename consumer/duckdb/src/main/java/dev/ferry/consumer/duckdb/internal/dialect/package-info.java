/** DuckDB's SQL: its types, constants and casts, and one row for each function. */
@NullMarked
package dev.ferry.consumer.duckdb.internal.dialect;

import org.jspecify.annotations.NullMarked;
