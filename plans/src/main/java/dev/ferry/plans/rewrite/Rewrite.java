package dev.ferry.plans.rewrite;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.model.Draws;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Root;
import dev.ferry.plans.model.Walk;
import dev.ferry.plans.types.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A function from plan to plan that keeps the answer. One that has nothing to do gives back the same plan, and one that
 * cannot keep the answer throws {@code unsupported}.
 */
public enum Rewrite {
    INLINE_REFERENCES("a shared subtree is repeated at each use", References::inlined),
    FOLD_CONSTANTS("casts and sums of constants are computed", Constants::folded),
    PLAIN_TEXT("varchar and fixedchar become string, and their lengths are checked in the query", PlainText::apply),
    KNOWN_COLUMNS("a read leaves out the unused columns of types that the consumer lacks", Tables::withKnownTypes),
    LITERAL_TABLES("the computed rows of a virtual table become projections", Tables::withLiteralsOnly),

    SORTS_LAST("each sort moves up to its limit or to the top", Orders::sortsLast),
    TIES_TO_RANKS("a limit with ties becomes a filter on the rank", Orders::withoutTies),
    OFFSETS_TO_RANKS(
            "an offset into sorted rows with no limit, or a huge one, becomes a filter on the row's number",
            Orders::withoutBareOffsets),
    BALANCE_JOINS("a long chain of full joins on the same keys becomes a balanced tree", OuterJoinChains::balanced),
    JOIN_TYPES("right joins become left ones, and mark and single joins become subqueries", JoinTypes::simplified),
    LATERAL_CONDITIONS(
            "the condition of a lateral join becomes a filter of its right input", JoinTypes::lateralConditions),
    SET_OPERATIONS("set operations become simpler ones, or unions and counts", SetOperations::simplified),
    CROSS_TO_JOINS("cross products under a filter become joins with conditions", JoinOrder::apply),
    PUSH_FILTERS("conditions move down to the tables", Filters::pushedDown),
    SUBQUERIES_TO_JOINS("subqueries and lateral joins become plain joins", Subqueries::toJoins),
    TABLES_FROM_READS(
            "a virtual table becomes projections of one row, which is made from a table that the plan reads",
            Tables::fromReads),
    CAST_COLUMNS(
            "each column of a table is cast to the type that the plan declares",
            top -> Tables.withCasts(top, type -> true)),
    CAST_TIMESTAMPS(
            "each timestamp of a table is cast to the precision that the plan declares",
            top -> Tables.withCasts(top, type -> type.is(Kind.TIMESTAMP))),
    FENCE_FLOATS(
            "each float of a table passes through a test for NaN, so that no statistics apply to it",
            Tables::withoutFloatStatistics),
    PRUNE_COLUMNS("columns that nothing uses are dropped", Pruning::apply),
    GROUPING_SETS("several grouping sets become a union of aggregates", Groupings::withoutSets),
    MEASURE_FILTERS("a measure's filter becomes a choice in its arguments", Groupings::withoutFilters),
    DECIMAL_ROOM(
            "nothing changes, but arithmetic on data of over 18 digits is refused if it could need more than 38",
            Decimals::requireRoom),
    DEFINE_AGGREGATES("aggregate functions are said with others", Aggregates::defined),
    NULL_SUMS("a sum without keys is null unless it counts a value", Aggregates::withNullSums),
    SLIDING_SUMS("a sum or a mean of floats over a short moving frame adds up its rows one by one", SlidingSums::apply),
    NAN_EXTREMES("min and max of floats count the NaNs apart", Floats::withNanExtremes),
    DISTINCT_MEASURES("a distinct measure becomes an aggregate over an aggregate", Groupings::withoutDistinct),
    SEMI_JOINS("semi and anti joins become inner and left joins with distinct keys", JoinTypes::withoutSemiJoins),
    CANONICAL_FLOATS("floats that are compared, sorted or grouped get one NaN and one zero", Floats::canonical),
    ONE_KEY_JOINS("each join gets one equality of two columns as its condition", EquiJoins::apply),
    PLAIN_KEYS("a join in which null matches null gets plain equalities", EquiJoins::withoutNullSafeKeys),
    GUARD_BRANCHES("what can fail in a branch that is not taken gets nulls as operands", Branches::guarded),
    TEXT_INTEGERS("text such as 1.0 and 1E3 is cast to an integer by way of a float", CastRules::withTextIntegers),
    SHORT_FLOATS("a float is rounded before it is cast to a decimal", CastRules::withShortFloats),
    EXACT_SCALES("decimal arithmetic keeps all digits, and a cast rounds it", Decimals::withExactScales),
    ROUND_BEFORE_CASTS("a number is rounded before a cast that drops digits", CastRules::rounded),
    SIMPLE_CASE("upper and lower change one letter at a time", TextDefinitions::withSimpleCase),
    DEFINE_FUNCTIONS("functions are said with others", Functions::defined),
    NEAREST_FLOATS("a decimal becomes a float by one exact division", CastRules::withNearestFloats),
    ROUNDING_ROOM("a decimal gets one more digit before it is rounded", Decimals::withRoomToRound),
    NARROW_SUMS("decimals are cast to 28 digits before they are added up", Decimals::withNarrowSums),
    NARROW_OPERANDS(
            "decimals are cast to fewer digits before the point, so that results have at most 38",
            Decimals::withNarrowOperands),
    WIDE_OPERANDS("decimals are cast to 19 digits where their result needs more than 18", Decimals::withWideOperands),
    CHECK_CASTS("a number is checked before a cast that may not hold it", CastRules::checked),
    NAN_COMPARISONS("comparisons and sorts of floats test for NaN", Floats::withNanComparisons),
    FENCE_CHAINS("a cast stands between two sums or two products, so that they keep their order", Fences::withinChains),
    FENCE_LISTS("an IN that may be null is set apart from the logic around it", Fences::aroundLists),
    TWO_VALUED_CHOICES("the only condition of an if-then is false where it would be null", Branches::twoValued),

    COMPUTED_INFINITIES("NaN, the infinities and minus zero become quotients", Floats::withComputedInfinities),
    STATED_TYPES("results are cast to the types that the plan states", CastRules::withStatedTypes),
    COLUMN_ARGUMENTS(
            "computed keys and arguments of aggregates, windows, sorts and joins move into projections",
            ColumnArguments::apply),
    NARROW_READS("a read declares only the columns that are used", Tables::withUsedColumns),
    FENCE_SORTS("a filter that keeps every row stands between a sort and a projection above it", Fences::overSorts),
    FENCE_CONSTANTS("nulls and constant results become choices that give them", Fences::aroundConstants),
    NAME_JOIN_INPUTS(
            "columns that may have one name in both inputs of a join pass through distinct expressions",
            JoinNames::distinct),
    LIST_COLUMNS(
            "a read, and a join below a union, get a further column, so that their own are listed",
            Fences::listingColumns),
    FENCE_UNIONS(
            "a limit that keeps every row stands over a union below a union, a sort or a window", Fences::overUnions),
    FENCE_FILTERS("a limit that keeps every row stands under a condition that can fail", Fences::underFilters),
    FENCE_TOTALS("a limit that keeps every row stands over an aggregate without keys", Fences::overTotals),
    FENCE_AGGREGATES(
            "a filter that keeps every row stands between an aggregate or a window and a projection below it",
            Fences::underAggregates),
    TYPED_UNIONS(
            "an input without rows states the types of each union, and of computed decimals and timestamps",
            TypedUnions::apply),
    SORTED_LIMITS("a limit of rows in no order gets a sort", Orders::sortedLimits),
    FENCE_KEYS(
            "what windows, sorts and conditions on cast dates read passes through a choice that always gives it",
            RandomFences::aroundKeys),
    LEAD_UNIONS(
            "each union starts with an input that has no rows, but is not known to be empty",
            RandomFences::beforeUnions);

    /** These neither repeat nor move a call of {@code random}. */
    private static final Set<Rewrite> KEEP_DRAWS = EnumSet.of(
            INLINE_REFERENCES,
            FOLD_CONSTANTS,
            CROSS_TO_JOINS,
            ROUND_BEFORE_CASTS,
            JOIN_TYPES,
            SET_OPERATIONS,
            FENCE_KEYS,
            LEAD_UNIONS);

    /** These replace a node by its like, whatever stands around it. */
    private static final Set<Rewrite> KEEP_EXTENSIONS = EnumSet.of(
            INLINE_REFERENCES,
            FOLD_CONSTANTS,
            BALANCE_JOINS,
            JOIN_TYPES,
            LATERAL_CONDITIONS,
            SET_OPERATIONS,
            CROSS_TO_JOINS,
            SEMI_JOINS,
            DEFINE_AGGREGATES,
            DEFINE_FUNCTIONS);

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // None holds any state.
    private final BiFunction<Rel, Abilities, Rel> function;

    Rewrite(String description, BiFunction<Rel, Abilities, Rel> function) {
        this.description = description;
        this.function = function;
    }

    Rewrite(String description, UnaryOperator<Rel> function) {
        this(description, (relation, abilities) -> function.apply(relation));
    }

    /** Its name, such as {@code push-filters}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }

    public Plan apply(Plan plan) {
        return apply(plan, Abilities.ALL);
    }

    /** Those that choose what to replace leave alone what the consumer has. */
    @SuppressWarnings("ReferenceEquality")
    public Plan apply(Plan plan, Abilities abilities) {

        return DeepStack.call(() -> {
            if (this == INLINE_REFERENCES) {
                References.checkDraws(plan.roots().stream().map(Root::input).toList());
            }
            Plan result = plan.withInputs(input -> apply(input, abilities));
            return IntStream.range(0, plan.roots().size())
                            .allMatch(i -> plan.roots().get(i).input()
                                    == result.roots().get(i).input())
                    ? plan
                    : result;
        });
    }

    /** To be called on a deep stack. */
    @SuppressWarnings("ReferenceEquality")
    public Rel apply(Rel relation, Abilities abilities) {
        boolean known = KEEP_EXTENSIONS.contains(this)
                || Walk.relations(List.of(relation)).stream()
                        .noneMatch(part -> part instanceof Rel.Unnest || part instanceof Rel.Recursive);
        if (!known) {
            throw FerryException.unsupported(
                    "the rewrite " + id() + " does not apply to a plan with an unnest or a recursion");
        }
        Rel result = function.apply(relation, abilities);
        if (result != relation && !KEEP_DRAWS.contains(this) && Draws.within(relation)) {
            throw FerryException.unsupported("the rewrite " + id()
                    + " could repeat or move a call of random(); write its numbers to a file first");
        }
        return result;
    }
}
