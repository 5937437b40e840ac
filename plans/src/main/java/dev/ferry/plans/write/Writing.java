package dev.ferry.plans.write;

/** What the writers of one plan share. */
record Writing(
        TargetForms dialect,
        TypeWriter types,
        LiteralWriter literals,
        Equivalents equivalents,
        Declarations declarations,
        OuterRows outerRows) {
    static Writing of(TargetForms dialect) {
        TypeWriter types = new TypeWriter(dialect);
        return new Writing(
                dialect,
                types,
                new LiteralWriter(dialect, types),
                new Equivalents(dialect),
                new Declarations(dialect),
                new OuterRows(dialect));
    }
}
