/** The commands that say what a plan does. */
@NullMarked
package dev.ferry.cli.inspect;

import org.jspecify.annotations.NullMarked;
