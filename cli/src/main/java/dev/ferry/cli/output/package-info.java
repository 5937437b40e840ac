/** Where results and documents go. */
@NullMarked
package dev.ferry.cli.output;

import org.jspecify.annotations.NullMarked;
