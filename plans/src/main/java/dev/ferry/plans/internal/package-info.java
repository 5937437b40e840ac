/** What Ferry's modules share and programs do not use. It may change in any release. */
@NullMarked
package dev.ferry.plans.internal;

import org.jspecify.annotations.NullMarked;
