/** Reads the tables of databases. */
@NullMarked
package dev.ferry.consumer.jdbc;

import org.jspecify.annotations.NullMarked;
