/** Works out a table's columns from all of its values, in a way that does not depend on their order. */
@NullMarked
package dev.ferry.consumer.api.internal.schema;

import org.jspecify.annotations.NullMarked;
