package dev.ferry.producer;

import dev.ferry.plans.model.Partitioning;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.types.Field;
import dev.ferry.plans.types.Schema;
import java.util.List;

/** A frame's rows in partitions, waiting for a forward fill, a transform of the user's, or a folder to be written to. */
public final class PartitionedFrame {
    private final Frame frame;
    private final Frame visible;
    private final List<String> keyNames;
    private final List<Integer> keys;
    private final List<SortKey> order;

    PartitionedFrame(Frame frame, List<String> keyNames, List<Order> order) {
        this.frame = frame;
        this.visible = frame.overVisible(frame.output());
        this.keyNames = keyNames;
        this.keys = keyNames.stream()
                .map(name -> visible.slots().find(name).position)
                .toList();
        this.order = visible.resolver().sortKeys(order);
    }

    public PartitionedFrame orderBy(String... names) {
        return orderBy(Functions.cols(names));
    }

    /** The order of the rows in a partition. */
    public PartitionedFrame orderBy(Sortable... sortKeys) {
        return new PartitionedFrame(frame, keyNames, Order.of(sortKeys));
    }

    public Frame fillForward(String... columns) {
        return fillForward(Functions.cols(columns));
    }

    /** As {@link Frame#fillForward(Selection...)}, within each partition. Without an order of its own, it takes the frame's. */
    public Frame fillForward(Selection... columns) {
        return Reshaping.fillForward(sorted(), keyNames, List.of(columns));
    }

    private Frame sorted() {
        return order.isEmpty() ? visible : visible.over(new Rel.Sort(visible.rel(), order));
    }

    /** A plan that writes a new folder of Parquet files, with a subfolder such as {@code year=2024} for each partition. */
    public Plan toParquet(String folder) {
        return toParquet(folder, Partitioning.Mode.CREATE);
    }

    /** The same, for a folder that may have rows. */
    public Plan toParquet(String folder, Partitioning.Mode mode) {
        return toFolder(folder, Rel.Sink.Format.PARQUET, mode);
    }

    /** As {@link #toParquet(String)}, for CSV with a header. */
    public Plan toCsv(String folder) {
        return toCsv(folder, Partitioning.Mode.CREATE);
    }

    public Plan toCsv(String folder, Partitioning.Mode mode) {
        return toFolder(folder, Rel.Sink.Format.CSV, mode);
    }

    private Plan toFolder(String folder, Rel.Sink.Format format, Partitioning.Mode mode) {
        Schema schema = frame.schema();
        Partitioning partitioning =
                new Partitioning(keys.stream().map(schema::name).toList(), mode);
        return Assembly.plan(new Rel.Sink(folder, format, partitioning, schema, sorted().output()), schema);
    }

    /** The rows that the code of this name gives for each partition, which have these columns. The consumer registers it. */
    public Frame transform(String name, Schema output) {
        return Sources.start(
                new Rel.Transform(visible.rel(), name, frame.schema(), keys, order, Schemas.checked(output)), null);
    }

    /** A transform whose rows have the frame's columns, and then these. */
    public Frame transformAdding(String name, Field... added) {
        return transform(name, frame.schema().concat(Schema.of(added)));
    }
}
