package dev.ferry.consumer.api.table;

import dev.ferry.consumer.api.spi.Deadline;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * Where a named table was found.
 *
 * @param label what messages call the table
 * @param path a file, a folder or a glob
 * @param readable gives the real path of any further file, or throws {@code not allowed} if a plan may not read it
 * @param deadline for work that takes long
 */
public record Location(String label, Path path, UnaryOperator<Path> readable, Deadline deadline) {}
