package dev.ferry.plans.write;

/**
 * The row that a relation's expressions read.
 *
 * @param relation the relation's message, which gets an anchor if an outer reference needs one
 *
 * @param anchorable whether an anchor on the relation would name this row
 */
record Scope(MessageWriter relation, boolean anchorable) {
    Scope(MessageWriter relation) {
        this(relation, true);
    }
}
