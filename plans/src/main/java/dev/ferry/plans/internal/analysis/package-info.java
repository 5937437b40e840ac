/** Answers questions about a plan without running it: what it uses, where its columns come from, whether it is another. */
@NullMarked
package dev.ferry.plans.internal.analysis;

import org.jspecify.annotations.NullMarked;
