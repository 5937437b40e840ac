/** The standard streams, and the plans and SQL that a command reads. */
@NullMarked
package dev.ferry.cli.console;

import org.jspecify.annotations.NullMarked;
