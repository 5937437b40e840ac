/** The extension point for sources of tables. A source gives a schema and rows, and knows no engine. */
@NullMarked
package dev.ferry.consumer.api.table;

import org.jspecify.annotations.NullMarked;
