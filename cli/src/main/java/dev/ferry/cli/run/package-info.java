/** The commands that run queries. */
@NullMarked
package dev.ferry.cli.run;

import org.jspecify.annotations.NullMarked;
