/** The commands that write plans, and describe the consumers that they are for. */
@NullMarked
package dev.ferry.cli.write;

import org.jspecify.annotations.NullMarked;
