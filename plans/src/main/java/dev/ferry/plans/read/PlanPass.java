package dev.ferry.plans.read;

import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Casts;
import dev.ferry.plans.catalog.ExtensionFile;
import dev.ferry.plans.internal.repair.Extensions;
import dev.ferry.plans.internal.repair.IbisPlans;
import dev.ferry.plans.internal.repair.ImplicitCasts;
import dev.ferry.plans.internal.repair.Layout;
import dev.ferry.plans.internal.repair.OldSpellings;
import dev.ferry.plans.internal.repair.Origin;
import dev.ferry.plans.internal.repair.OwnExtensions;
import dev.ferry.plans.internal.repair.Repair;
import dev.ferry.plans.internal.repair.Repairs;
import dev.ferry.plans.internal.wire.MessagePath;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.types.CommonType;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** One reading of a plan in one layout, and the state that the readers of its parts share. */
final class PlanPass {
    final Layout layout;
    final TableSchemas tables;
    final Repairs repairs;
    final OldSpellings old;
    final Extensions extensions;
    final OwnExtensions ownExtensions;
    final Faults faults = new Faults();
    final Budget budget = new Budget(faults);
    final TypeReader types = new TypeReader(this);
    final LiteralReader literals = new LiteralReader(this);
    final ExprReader exprs = new ExprReader(this);
    final CallReader calls = new CallReader(this);
    final Lambdas lambdas = new Lambdas(this);
    final RelReader relations = new RelReader(this);
    final Subtrees subtrees;
    final Parameters parameters = new Parameters(this);

    /** Whether a projection computes a value that it does not emit, which speaks against the layout. */
    boolean dropsComputedValue;

    private final MessageReader plan;
    private final IdentityHashMap<Object, MessagePath> places = new IdentityHashMap<>();
    private final Deque<Outline> open = new ArrayDeque<>();

    PlanPass(MessageReader plan, Layout layout, TableSchemas tables, List<ExtensionFile> files) {
        this.plan = plan;
        this.layout = layout;
        this.tables = tables;
        this.repairs = new Repairs(Origin.of(plan), layout.untold());
        this.old = new OldSpellings(repairs);
        this.extensions = new Extensions(repairs);
        this.ownExtensions = new OwnExtensions(files, repairs);
        this.subtrees = new Subtrees(this, PlanCodec.isExpressions(plan) ? List.of() : plan.list("relations"));
    }

    Reading read() {
        List<Root> roots = List.of();
        ExpressionsReader expressions = PlanCodec.isExpressions(plan) ? new ExpressionsReader(this, plan) : null;
        try {
            attempt(plan, () -> extensions.read(plan));
            attempt(plan, () -> refuseEnhancement(plan, "advanced_extensions"));
            plan.ignore("expected_type_urls");
            roots = expressions == null ? roots() : expressions.roots();
            List<Root> read = roots;
            attempt(plan, () -> types.lacking.check(read));
            faults.addUnread(plan);
        } catch (Faults.Stop stop) {
            open.clear();
        }
        IdentityHashMap<Object, MessagePath> paths = places;
        Plan result = faults.all().isEmpty()
                ? new Plan(
                        roots,
                        parameters.bindings(),
                        node -> Optional.ofNullable(paths.get(node)).map(MessagePath::toString))
                : null;
        return new Reading(
                result,
                faults,
                repairs,
                expressions == null ? subtrees.outline() : expressions.outline(),
                expressions != null);
    }

    private List<Root> roots() {
        attempt(plan, () -> types.declareAliases(plan));
        attempt(plan, () -> parameters.declare(plan));
        lambdas.declare(plan);
        return subtrees.roots();
    }

    void attempt(MessageReader node, Runnable step) {
        try {
            step.run();
        } catch (FerryException fault) {
            report(fault, node);
        }
    }

    /** Records a fault in the node, unless it only follows from one in an input. */
    void report(FerryException fault, MessageReader node) {
        node.abandon();
        Outline current = open.peek();
        if (current != null && current.isBlind() && fault.kind() == ErrorKind.INVALID_PLAN) {
            faults.passOver();
            return;
        }
        FerryException placed = (repairs.ibis() == null ? fault : IbisPlans.blamed(fault))
                .at(node.place().toString());
        if (faults.add(placed) && current != null) {
            current.add(placed);
        }
    }

    /** An optimization may be passed over, and an enhancement may not. */
    void refuseEnhancement(MessageReader owner, String field) {
        MessageReader extension = owner.optional(field);
        if (extension != null) {
            extension.ignore("optimization");
            MessageReader enhancement = extension.optional("enhancement");
            if (enhancement != null) {
                enhancement.ignore("value");
                report(
                        FerryException.unsupported("the enhancement '" + enhancement.string("type_url")
                                + "' changes what the plan means, and Ferry does not know it"),
                        extension);
            }
        }
    }

    <T> T placed(T modelNode, MessageReader node) {
        places.putIfAbsent(modelNode, node.place());
        return modelNode;
    }

    Outline current() {
        return open.element();
    }

    void enter(Outline outline) {
        open.push(outline);
    }

    void leave() {
        open.pop();
    }

    /** The values cast to their common type, which in a valid plan they already have. */
    List<Expr> unify(List<Expr> values, String what, MessageReader node) {
        if (values.stream().allMatch(value -> value.type().matches(values.get(0).type()))) {
            return values;
        }
        repairs.fire(Repair.IMPLICIT_CAST, node);
        return Casts.unify(ImplicitCasts.apply(values, node, repairs), what);
    }

    /** The value as a type that the plan fixes, such as a column's. */
    Expr conform(Expr value, Type type, String what, MessageReader node) {
        if (value.type().matches(type) || value.type().is(Kind.UNBOUND) || type.is(Kind.UNBOUND)) {
            return value;
        }
        Expr cast = Casts.to(value, type);
        Optional<Type> common = CommonType.of(value.type(), type);
        // Integers and text are checked as they are narrowed. Any other narrowing could round.
        boolean checked = common.isPresent()
                && (type.kind().isText()
                        || (value.type().kind().isInteger() && !type.kind().isFloat()));
        if (!(cast instanceof Expr.Literal)
                && !checked
                && common.filter(type::matches).isEmpty()) {
            throw FerryException.invalid(what + " must be " + type.label() + ", but is "
                    + value.type().label());
        }
        repairs.fire(Repair.IMPLICIT_CAST, node);
        return cast;
    }
}
