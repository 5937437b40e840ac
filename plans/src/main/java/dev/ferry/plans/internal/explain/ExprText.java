package dev.ferry.plans.internal.explain;

import dev.ferry.plans.internal.Controls;
import dev.ferry.plans.internal.Heap;
import dev.ferry.plans.model.Correlation;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.model.Measure;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.SortKey;
import dev.ferry.plans.model.UserFunctions;
import dev.ferry.plans.model.WindowFrame;
import dev.ferry.plans.read.Unreadable;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes expressions as people read them: infix, with names, and with only the parentheses that are needed. */
final class ExprText {
    private static final int COMPARISON = 4;
    private static final int ATOM = 9;
    private static final int ITEMS_SHOWN = 20;
    private static final int LITERAL_CHARACTERS_SHOWN = 200;

    private record Operator(String symbol, int precedence) {}

    private static final Map<String, Operator> INFIX = Map.ofEntries(
            Map.entry("or", new Operator("OR", 1)),
            Map.entry("and", new Operator("AND", 2)),
            Map.entry("equal", new Operator("=", COMPARISON)),
            Map.entry("not_equal", new Operator("<>", COMPARISON)),
            Map.entry("lt", new Operator("<", COMPARISON)),
            Map.entry("lte", new Operator("<=", COMPARISON)),
            Map.entry("gt", new Operator(">", COMPARISON)),
            Map.entry("gte", new Operator(">=", COMPARISON)),
            Map.entry("like", new Operator("LIKE", COMPARISON)),
            Map.entry("is_distinct_from", new Operator("IS DISTINCT FROM", COMPARISON)),
            Map.entry("is_not_distinct_from", new Operator("IS NOT DISTINCT FROM", COMPARISON)),
            Map.entry("add", new Operator("+", 5)),
            Map.entry("subtract", new Operator("-", 5)),
            Map.entry("multiply", new Operator("*", 6)),
            Map.entry("divide", new Operator("/", 6)),
            Map.entry("modulus", new Operator("%", 6)));

    /** Its parts are strings and texts. They are joined once, so that a deep expression is not copied at each level. */
    private record Text(int precedence, List<?> parts) {
        static Text of(int precedence, Object... parts) {
            return new Text(precedence, List.of(parts));
        }

        static Text atom(Object... parts) {
            return of(ATOM, parts);
        }

        static Text joined(String separator, Stream<?> items) {
            List<Object> parts = new ArrayList<>();
            items.forEach(item -> {
                parts.add(parts.isEmpty() ? "" : separator);
                parts.add(item);
            });
            return new Text(ATOM, parts);
        }
    }

    private final IdentityHashMap<Rel, String> subqueries = new IdentityHashMap<>();
    private final Map<Correlation, List<String>> outerRows = new HashMap<>();
    private final Map<Correlation, Integer> outerNumbers = new HashMap<>();
    private final Detail detail;
    private long length;

    ExprText(Detail detail) {
        this.detail = detail;
    }

    boolean isExact() {
        return detail == Detail.EXACT;
    }

    /** The first so many of the items, unless all are wanted, and then how many more there are. */
    <T> Stream<Object> abridged(List<T> items, int shown, Function<T, Object> text) {
        int left = detail == Detail.BRIEF ? Math.max(0, items.size() - shown) : 0;
        return Stream.concat(
                items.subList(0, items.size() - left).stream().map(text),
                left == 0 ? Stream.empty() : Stream.of("+" + left + " more"));
    }

    /** At most so many characters of the text, and a mark if it has more. */
    static String start(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "…";
    }

    private String print(Text text) {
        StringBuilder printed = new StringBuilder();
        print(text, printed);
        return printed.toString();
    }

    private void print(Text text, StringBuilder printed) {
        for (Object part : text.parts()) {
            if (part instanceof Text inner) {
                print(inner, printed);
            } else {
                printed.append(counted(part.toString()));
            }
        }
    }

    /** A control character counts as long as its escape. */
    String counted(String piece) {
        int characters = piece.length();
        for (int i = 0; i < piece.length(); i++) {
            characters += Controls.isControl(piece.charAt(i)) ? Controls.LONGEST_ESCAPE - 1 : 0;
        }
        count(characters);
        return piece;
    }

    /** Refuses an explanation that grows too long, as one that repeats a long name can. */
    void count(int characters) {
        length += characters;
        Heap.requireText(length, "the plan's explanation");
    }

    /** What the subquery with this relation is called. */
    String number(Rel relation) {
        // The reader may have put casts over the relation that the file has.
        Rel written = relation instanceof Rel.Project casts
                        && !subqueries.containsKey(relation)
                        && subqueries.containsKey(casts.input())
                ? casts.input()
                : relation;
        return subqueries.computeIfAbsent(written, key -> "subquery " + (subqueries.size() + 1));
    }

    void offer(Correlation correlation, Schema row) {
        offer(correlation, ColumnNames.of(row, false));
    }

    private void offer(Correlation correlation, List<String> names) {
        outerRows.put(correlation, names);
        outerNumbers.putIfAbsent(correlation, outerNumbers.size() + 1);
    }

    Over over(Schema row) {
        return new Over(ColumnNames.of(row, false));
    }

    /** Writes the expressions over one row. */
    final class Over implements Expr.Visitor<Text> {
        private final List<String> names;

        private Over(List<String> names) {
            this.names = names;
        }

        String of(Expr expr) {
            return print(text(expr));
        }

        String list(List<? extends Expr> exprs) {
            return print(items(exprs));
        }

        String order(List<SortKey> keys) {
            return print(keys(keys));
        }

        String measure(Measure measure) {
            Expr filter = measure.filter();
            return print(typed(function(measure.call(), measure.distinct(), measure.order()), measure.call()))
                    + (filter == null ? "" : " FILTER (" + of(filter) + ")");
        }

        private Text text(Expr expr) {
            return typed(expr.accept(this), expr);
        }

        /** A column's type is shown where it is made. */
        private Text typed(Text text, Expr expr) {
            if (!isExact() || expr instanceof Expr.Column || expr instanceof Expr.OuterColumn) {
                return text;
            }
            return Text.atom(text.precedence() == ATOM ? text : Text.atom("(", text, ")"), "::", expr.type());
        }

        private Text items(List<? extends Expr> exprs) {
            return Text.joined(", ", abridged(exprs, ITEMS_SHOWN, this::text));
        }

        private Text keys(List<SortKey> keys) {
            return Text.joined(
                    ", ",
                    keys.stream()
                            .map(key -> Text.atom(
                                    text(key.expr()),
                                    key.descending() ? " DESC" : "",
                                    key.nullsFirst() ? " NULLS FIRST" : "")));
        }

        private Text operand(Expr expr, int above) {
            Text text = text(expr);
            return text.precedence() > above ? text : Text.atom("(", text, ")");
        }

        private Text function(Expr.Call call, boolean distinct, List<SortKey> order) {
            List<Object> parts = new ArrayList<>(call.enums());
            if (!call.arguments().isEmpty() || distinct || !order.isEmpty()) {
                parts.add(Text.atom(
                        distinct ? "DISTINCT " : "",
                        items(call.arguments()),
                        order.isEmpty() ? "" : " ORDER BY ",
                        keys(order)));
            }
            call.options().forEach((option, values) -> parts.add(option + "=" + String.join("|", values)));
            return Text.atom(name(call), "(", Text.joined(", ", parts.stream()), ")");
        }

        private String name(Expr.Call call) {
            FunctionId function = call.function();
            boolean users = UserFunctions.isCall(call);
            return isExact()
                    ? (users ? function.urn() : function.extension()) + "."
                            + call.signature().compoundName()
                    : (users ? "user." : "") + function.name();
        }

        @Override
        public Text call(Expr.Call call) {
            String name = call.function().name();
            if (Unreadable.is(call)) {
                return Text.atom(name);
            }
            int count = call.arguments().size();
            boolean plain = !isExact()
                    && call.options().isEmpty()
                    && call.enums().isEmpty()
                    && (call.function().urn().isEmpty()
                            || call.function().urn().startsWith(FunctionId.STANDARD_PREFIX));
            Operator operator = INFIX.get(name);
            if (plain && operator != null && (count == 2 || (count > 2 && operator.precedence() < COMPARISON))) {
                int level = operator.precedence();
                String symbol = " " + operator.symbol() + " ";
                Text first = operand(call.argument(0), level == COMPARISON ? level : level - 1);
                Stream<Text> rest = call.arguments().stream()
                        .skip(1)
                        .map(argument -> operand(argument, level < COMPARISON ? level - 1 : level));
                return Text.of(level, first, symbol, Text.joined(symbol, rest));
            }
            if (plain && count == 1 && name.equals("not")) {
                return Text.of(3, "NOT ", operand(call.argument(0), COMPARISON));
            }
            if (plain && count == 1 && (name.equals("is_null") || name.equals("is_not_null"))) {
                return Text.of(
                        COMPARISON,
                        operand(call.argument(0), COMPARISON),
                        " ",
                        name.toUpperCase(Locale.ROOT).replace('_', ' '));
            }
            if (plain && count == 3 && name.equals("between")) {
                return Text.of(
                        COMPARISON,
                        operand(call.argument(0), COMPARISON),
                        " BETWEEN ",
                        operand(call.argument(1), COMPARISON),
                        " AND ",
                        operand(call.argument(2), COMPARISON));
            }
            return function(call, false, List.of());
        }

        @Override
        public Text literal(Expr.Literal literal) {
            String whole = LiteralText.of(literal.value(), literal.type());
            return Text.atom(detail == Detail.BRIEF ? start(whole, LITERAL_CHARACTERS_SHOWN) : whole);
        }

        @Override
        public Text column(Expr.Column column) {
            return Text.atom(names.get(column.index()));
        }

        @Override
        public Text outerColumn(Expr.OuterColumn column) {
            List<String> row = outerRows.get(column.correlation());
            String outer = isExact() ? "outer" + outerNumbers.getOrDefault(column.correlation(), 0) + "." : "outer.";
            return Text.atom(outer, row == null ? "$" + column.index() : row.get(column.index()));
        }

        @Override
        public Text structField(Expr.StructField field) {
            return Text.atom(
                    operand(field.struct(), ATOM - 1),
                    ".",
                    ColumnNames.quoted(field.struct().type().fieldName(field.index())),
                    isExact() ? "#" + (field.index() + 1) : "");
        }

        @Override
        public Text listElement(Expr.ListElement element) {
            return Text.atom(operand(element.list(), ATOM - 1), "[", element.offset(), "]");
        }

        @Override
        public Text mapValue(Expr.MapValue value) {
            return Text.atom(operand(value.map(), ATOM - 1), "[", text(value.key()), "]");
        }

        @Override
        public Text window(Expr.Window window) {
            WindowFrame frame = window.frame();
            List<Text> over = new ArrayList<>();
            if (!window.partition().isEmpty()) {
                over.add(Text.atom("PARTITION BY ", items(window.partition())));
            }
            if (!window.order().isEmpty()) {
                over.add(Text.atom("ORDER BY ", keys(window.order())));
            }
            if (!frame.equals(WindowFrame.WHOLE_PARTITION)) {
                over.add(Text.atom(
                        frame.unit(),
                        " BETWEEN ",
                        bound(frame.lower(), "PRECEDING"),
                        " AND ",
                        bound(frame.upper(), "FOLLOWING")));
            }
            return Text.atom(
                    function(window.call(), window.distinct(), List.of()),
                    " OVER (",
                    Text.joined(" ", over.stream()),
                    ")");
        }

        private Text bound(WindowFrame.Bound bound, String direction) {
            Expr offset = bound.offset();
            String side = bound.side().name().replace('_', ' ');
            if (bound.side() == WindowFrame.Side.UNBOUNDED) {
                return Text.atom(side, " ", direction);
            }
            return offset == null ? Text.atom(side) : Text.atom(text(offset), " ", side);
        }

        @Override
        public Text ifThen(Expr.IfThen ifThen) {
            Stream<Text> clauses = ifThen.clauses().stream()
                    .map(clause -> Text.atom("WHEN ", text(clause.condition()), " THEN ", text(clause.result())));
            return Text.atom("CASE ", Text.joined(" ", clauses), " ELSE ", text(ifThen.otherwise()), " END");
        }

        @Override
        public Text inList(Expr.InList inList) {
            return Text.of(COMPARISON, operand(inList.value(), COMPARISON), " IN (", items(inList.options()), ")");
        }

        @Override
        public Text cast(Expr.Cast cast) {
            if (cast.type().is(Kind.UNBOUND)) {
                return text(cast.input());
            }
            return Text.atom(
                    cast.nullOnFailure() ? "TRY_CAST(" : "CAST(",
                    text(cast.input()),
                    " AS ",
                    cast.type().label(),
                    ")");
        }

        @Override
        public Text subquery(Expr.Subquery subquery) {
            offer(subquery.correlation(), names);
            String relation = "(" + number(subquery.relation()) + ")";
            List<Expr> operands = subquery.operands();
            Text left =
                    operands.size() == 1 ? operand(operands.get(0), COMPARISON) : Text.atom("(", items(operands), ")");
            String symbol = subquery.comparison().symbol();
            return switch (subquery.form()) {
                case SCALAR -> Text.atom(relation);
                case EXISTS, UNIQUE -> Text.atom(subquery.form(), " ", relation);
                case IN -> Text.of(COMPARISON, left, " IN ", relation);
                case ANY, ALL -> Text.of(COMPARISON, left, " ", symbol, " ", subquery.form(), " ", relation);
            };
        }

        @Override
        public Text nested(Expr.Nested nested) {
            Text parts = items(nested.parts());
            return nested.type().is(Kind.LIST)
                    ? Text.atom("[", parts, "]")
                    : Text.atom(nested.type().kind().specName(), "(", parts, ")");
        }

        @Override
        public Text lambda(Expr.Lambda lambda) {
            return Text.of(0, "(", items(lambda.parameters()), ") -> ", text(lambda.body()));
        }

        @Override
        public Text variable(Expr.Variable variable) {
            return Text.atom("@", variable.id());
        }

        @Override
        public Text parameter(Expr.Parameter parameter) {
            String number = "?" + parameter.anchor();
            return Text.atom(parameter.name() == null ? number : "$" + parameter.name() + (isExact() ? number : ""));
        }

        @Override
        public Text context(Expr.Context context) {
            return Text.atom(
                    context.type().is(Kind.DATE)
                            ? "current_date"
                            : context.type().is(Kind.STRING) ? "current_timezone" : "current_timestamp");
        }
    }
}
