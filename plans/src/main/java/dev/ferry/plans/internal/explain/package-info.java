/** Shows a plan to people: as a tree of text, or as a page with a graph. */
@NullMarked
package dev.ferry.plans.internal.explain;

import org.jspecify.annotations.NullMarked;
