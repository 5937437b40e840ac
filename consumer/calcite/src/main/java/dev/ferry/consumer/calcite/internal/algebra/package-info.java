/** Lowers the typed model to Calcite's relational algebra, and adds the nodes that the algebra lacks. */
@NullMarked
package dev.ferry.consumer.calcite.internal.algebra;

import org.jspecify.annotations.NullMarked;
