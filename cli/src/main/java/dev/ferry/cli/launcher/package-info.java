/** What the scripts in {@code bin} leave to Java. */
@NullMarked
package dev.ferry.cli.launcher;

import org.jspecify.annotations.NullMarked;
