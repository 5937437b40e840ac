/** What a Parquet file's footer and page headers say, decided once for all engines. */
@NullMarked
package dev.ferry.consumer.api.internal.parquet;

import org.jspecify.annotations.NullMarked;
