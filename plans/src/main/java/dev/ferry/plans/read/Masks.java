package dev.ferry.plans.read;

import dev.ferry.plans.FerryException;
import dev.ferry.plans.catalog.Catalog;
import dev.ferry.plans.internal.wire.MessageReader;
import dev.ferry.plans.model.Expr;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Schema;
import dev.ferry.plans.types.Type;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Applies a mask, by building anew the nested values that it cuts down. */
final class Masks {
    private final MessageReader mask;
    private final boolean keepsSingleField;
    private int variables;

    Masks(MessageReader mask) {
        this.mask = mask;
        this.keepsSingleField = mask.bool("maintain_singular_struct");
    }

    /** The selected top-level fields' positions. */
    List<Integer> positions() {
        return items(mask.optional("select")).stream()
                .map(item -> item.integer("field"))
                .toList();
    }

    /** The selected fields of a row, as columns. */
    List<Expr> columns(IntFunction<Expr> row) {
        return fields(mask.optional("select"), row);
    }

    /** The selected fields of a row, as one value. */
    Expr value(IntFunction<Expr> row) {
        List<Expr> fields = columns(row);
        return fields.size() == 1 && !keepsSingleField ? fields.get(0) : Expr.Nested.struct(fields);
    }

    private static List<MessageReader> items(@Nullable MessageReader select) {
        return select == null ? List.of() : select.list("struct_items");
    }

    private List<Expr> fields(@Nullable MessageReader select, IntFunction<Expr> struct) {
        return items(select).stream()
                .map(item -> cut(struct.apply(item.integer("field")), item.optional("child")))
                .toList();
    }

    private Expr cut(Expr value, @Nullable MessageReader select) {
        if (select == null) {
            return value;
        }
        return switch (select.choice("type")) {
            case "struct" -> cutStruct(value, select.child("struct"));
            case "list" -> cutList(value, select.child("list"));
            default -> throw select.badChoice("type", "mask");
        };
    }

    private Expr cutStruct(Expr struct, MessageReader select) {
        List<Expr> fields = fields(select, index -> new Expr.StructField(struct, index));
        if (fields.size() == 1 && !keepsSingleField) {
            return fields.get(0);
        }
        List<String> names = items(select).stream()
                .map(item -> struct.type().fieldName(item.integer("field")))
                .toList();
        Expr built = new Expr.Nested(
                fields,
                Type.struct(Schema.of(names, Expr.types(fields)))
                        .withNullable(struct.type().nullable()));
        return new Expr.IfThen(
                List.of(new Expr.IfThen.Clause(Catalog.call("is_not_null", struct), built)),
                struct.type().nullable() ? Expr.Literal.nullOf(built.type()) : built);
    }

    private Expr cutList(Expr list, MessageReader select) {
        if (!list.type().is(Kind.LIST)) {
            throw FerryException.invalid(
                    "a list mask needs a list, but the value is " + list.type().label());
        }
        List<MessageReader> selection = select.list("selection");
        MessageReader single =
                selection.size() == 1 && !keepsSingleField ? selection.get(0).optional("item") : null;
        if (single != null) {
            return cut(new Expr.ListElement(list, single.integer("field")), select.optional("child"));
        }
        if (!selection.isEmpty()) {
            throw FerryException.unsupported("Ferry does not run a mask that slices a list")
                    .at(select.place().toString());
        }
        // Counted down from the top, so that no lambda of the plan's has the same number.
        Expr.Variable element =
                new Expr.Variable(Integer.MAX_VALUE - variables++, list.type().child(0));
        return Catalog.call(
                "transform", list, new Expr.Lambda(List.of(element), cut(element, select.optional("child"))));
    }
}
