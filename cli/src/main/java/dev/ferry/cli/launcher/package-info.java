/** Small programs for the scripts in {@code bin}, which do what a POSIX shell cannot. */
@NullMarked
package dev.ferry.cli.launcher;

import org.jspecify.annotations.NullMarked;
