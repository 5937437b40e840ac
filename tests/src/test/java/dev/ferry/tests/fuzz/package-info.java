/** Damaged, huge and hostile plans, each of which must end in a result or in an error that names its cause. */
@NullMarked
package dev.ferry.tests.fuzz;

import org.jspecify.annotations.NullMarked;
