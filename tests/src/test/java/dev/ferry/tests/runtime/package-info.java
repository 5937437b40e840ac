/** Runs under limits, signals, full disks, other locales and terminals. */
@NullMarked
package dev.ferry.tests.runtime;

import org.jspecify.annotations.NullMarked;
