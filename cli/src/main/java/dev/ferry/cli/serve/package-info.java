/** The command that serves tables to clients. */
@NullMarked
package dev.ferry.cli.serve;

import org.jspecify.annotations.NullMarked;
