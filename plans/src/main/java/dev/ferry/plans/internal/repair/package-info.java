/** Old spellings and producers' quirks. They end here: the model does not know who wrote a plan, or when. */
@NullMarked
package dev.ferry.plans.internal.repair;

import org.jspecify.annotations.NullMarked;
