/** Files that appear whole, locks, scratch folders and the rules of access. */
@NullMarked
package dev.ferry.consumer.api.internal.io;

import org.jspecify.annotations.NullMarked;
