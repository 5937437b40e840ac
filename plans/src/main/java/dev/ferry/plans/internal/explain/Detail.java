package dev.ferry.plans.internal.explain;

/** How much an explanation says. */
public enum Detail {
    /** The columns that are used, and the start of long lists and texts. */
    BRIEF,
    /** Every column, list item and row. */
    FULL,
    /** All that bears on the answer: the type of every value, and each function's extension and signature. */
    EXACT
}
