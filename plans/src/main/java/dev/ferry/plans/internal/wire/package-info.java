/** Plan files as protobuf messages, in any version of the spec, before their meaning is looked at. */
@NullMarked
package dev.ferry.plans.internal.wire;

import org.jspecify.annotations.NullMarked;
