package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.wire.MessagePath;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A relation as the file has it, with what it became in the model. One relation there can be several here. */
public final class Outline {
    private final String kind;
    private final MessagePath place;
    private final List<Outline> children = new ArrayList<>();
    private final List<FerryException> faults = new ArrayList<>();
    private String note = "";
    private @Nullable Rel relation;
    private @Nullable Schema schema;
    private boolean subquery;

    Outline(String kind, MessagePath place) {
        this.kind = kind;
        this.place = place;
    }

    /** The relation's field name in the spec, such as {@code hash_join}; or {@code root}, or {@code shared}. */
    public String kind() {
        return kind;
    }

    public String path() {
        return place.toString();
    }

    /** What the model does not keep, such as a reference's number. */
    public String note() {
        return note;
    }

    /** The inputs, and the relations of the subqueries in its expressions. */
    public List<Outline> children() {
        return Collections.unmodifiableList(children);
    }

    /** The faults in this relation itself. */
    public List<FerryException> faults() {
        return Collections.unmodifiableList(faults);
    }

    /** The top of what it became. Below that come the children's relations. */
    public Optional<Rel> relation() {
        return Optional.ofNullable(relation);
    }

    /** The output columns, unless a fault here or below hides them. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }

    public boolean isSubquery() {
        return subquery;
    }

    void add(Outline child) {
        children.add(child);
    }

    void add(FerryException fault) {
        faults.add(fault);
    }

    void note(String text) {
        note = text;
    }

    void markSubquery() {
        subquery = true;
    }

    void finish(@Nullable Rel result, @Nullable Schema columns) {
        relation = result;
        schema = columns;
    }

    /** Whether an input's columns are unknown, so that references to them cannot be judged. */
    boolean isBlind() {
        return children.stream().anyMatch(child -> !child.subquery && child.schema == null);
    }
}
