package dev.ferry.plans.model;

import java.nio.file.Path;

/** A way of writing plans, such as a {@code Target}. The service is the default one. */
public interface PlanEncoding {
    /** The plan as binary protobuf. */
    byte[] toBytes(Plan plan);

    /** Writes JSON if the file's name ends in {@code .json}, and binary otherwise. */
    void write(Plan plan, Path file);
}
