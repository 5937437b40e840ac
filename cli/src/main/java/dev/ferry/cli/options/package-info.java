/** The options that several commands share. */
@NullMarked
package dev.ferry.cli.options;

import org.jspecify.annotations.NullMarked;
