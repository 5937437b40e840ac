/** Files and folders as tables: the rules of reading them, and what was once misread. */
@NullMarked
package dev.ferry.tests.tables;

import org.jspecify.annotations.NullMarked;
