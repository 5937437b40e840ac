/** Values as exact Java objects: how they compare, hash and convert. */
@NullMarked
package dev.ferry.consumer.calcite.internal.value;

import org.jspecify.annotations.NullMarked;
