package dev.ferry.consumer.calcite.internal.run;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A shared relation, computed once with the columns that any of its uses reads. */
final class SharedRows {
    private final RelNode relation;
    private final List<ImmutableBitSet> uses = new ArrayList<>();
    private final List<Operator> views = new ArrayList<>();

    SharedRows(RelNode relation) {
        this.relation = relation;
    }

    /** It can be opened once {@link #compile} has run. */
    Operator use(ImmutableBitSet wanted) {
        int index = uses.size();
        uses.add(wanted);
        return () -> views.get(index).open();
    }

    void compile(Compiler compiler) {
        ImmutableBitSet read = ImmutableBitSet.union(uses);
        Operator rows = compiler.compileRoot(relation, read);
        Operator kept = uses.size() == 1 ? rows : new Spool(compiler.execution(), rows);
        Positions layout = new Positions(read);
        uses.forEach(wanted -> views.add(layout.narrow(kept, wanted)));
    }
}
