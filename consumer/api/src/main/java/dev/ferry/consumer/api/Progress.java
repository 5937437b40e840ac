package dev.ferry.consumer.api;

import java.util.OptionalDouble;

/**
 * How far a session's open results have come.
 *
 * @param rows those that have been read. A file that the engine writes itself counts none
 * @param fraction of the work, from 0 to 1, if the engine has an estimate
 */
public record Progress(long rows, OptionalDouble fraction) {}
