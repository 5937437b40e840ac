package dev.ferry.consumer.duckdb;

import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type that DuckDB reports for a source's column.
 *
 * @param sql as DuckDB spells it
 * @param type the nearest of the spec's, or null where there is none
 */
record SourceType(String sql, @Nullable Type type, List<SourceType> children) {
    private static final Pattern ARRAY = Pattern.compile("(?s)(.*)\\[\\d*]");
    private static final Pattern FIELD = Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*+)\"|(\\S+)) (.*)");

    /** A value that has a plan's type already. */
    static SourceType of(Type type) {
        return new SourceType(
                Sql.type(type),
                type,
                type.children().stream().map(SourceType::of).toList());
    }

    static SourceType parse(String sql) {
        Matcher array = ARRAY.matcher(sql);
        if (array.matches()) {
            return nested(sql, Kind.LIST, List.of(array.group(1)), List.of());
        }
        int open = sql.indexOf('(');
        List<String> arguments = open < 0 ? List.of() : split(sql.substring(open + 1, sql.lastIndexOf(')')));
        return switch (open < 0 ? sql : sql.substring(0, open)) {
            case "MAP" -> nested(sql, Kind.MAP, arguments, List.of());
            case "STRUCT" -> struct(sql, arguments);
            case "DECIMAL" ->
                new SourceType(
                        sql,
                        Type.decimal(Integer.parseInt(arguments.get(0)), Integer.parseInt(arguments.get(1))),
                        List.of());
            case "ENUM" -> new SourceType(sql, Type.STRING, List.of());
            default -> new SourceType(sql, simple(sql), List.of());
        };
    }

    /** Whether this is a plain type that is just the plan's, as most columns' are, so that there is nothing to check. */
    boolean holdsAsItIs(Type wanted) {
        return type != null
                && (wanted.kind().isNumeric() || wanted.is(Kind.STRING))
                && type.matches(wanted)
                && sql.equals(Sql.type(wanted));
    }

    /** The same, but with the structs in which DuckDB gives timestamps of twelve bytes as the timestamps that they are. */
    SourceType withInt96() {
        if (isInt96()) {
            return new SourceType(sql, Type.timestamp(9), List.of());
        }
        List<SourceType> parts = children.stream().map(SourceType::withInt96).toList();
        return type == null
                ? this
                : new SourceType(
                        sql,
                        type.withChildren(parts.stream()
                                .map(part -> Objects.requireNonNull(part.type))
                                .toList()),
                        parts);
    }

    boolean isInt96() {
        return sql.replace("\"", "").equals("STRUCT(date DATE, time TIME_NS)");
    }

    /** What messages call it. */
    String label() {
        return type == null || sql.equals("INTERVAL") || sql.matches("U\\w*INT\\w*|HUGEINT") ? sql : type.label();
    }

    private static @Nullable Type simple(String sql) {
        return switch (sql) {
            case "BOOLEAN" -> Type.BOOLEAN;
            case "TINYINT" -> Type.I8;
            case "SMALLINT", "UTINYINT" -> Type.I16;
            case "INTEGER", "USMALLINT" -> Type.I32;
            case "BIGINT", "UINTEGER" -> Type.I64;
            case "UBIGINT" -> Type.decimal(20, 0);
            case "HUGEINT", "UHUGEINT" -> Type.decimal(Type.MAX_DECIMAL_PRECISION, 0);
            case "FLOAT" -> Type.FP32;
            case "DOUBLE" -> Type.FP64;
            case "VARCHAR", "JSON" -> Type.STRING;
            case "BLOB" -> Type.BINARY;
            case "UUID" -> Type.UUID;
            case "DATE" -> Type.DATE;
            case "TIME" -> Type.time(6);
            case "TIME_NS" -> Type.time(9);
            case "TIMESTAMP_S" -> Type.timestamp(0);
            case "TIMESTAMP_MS" -> Type.timestamp(3);
            case "TIMESTAMP" -> Type.timestamp(6);
            case "TIMESTAMP_NS" -> Type.timestamp(9);
            case "TIMESTAMP WITH TIME ZONE" -> Type.timestampTz(6);
            case "TIMESTAMPTZ_NS" -> Type.timestampTz(9);
            case "INTERVAL" -> Type.intervalCompound(6);
            case "\"NULL\"", "NULL" -> Type.UNBOUND;
            default -> null;
        };
    }

    private static SourceType struct(String sql, List<String> fields) {
        List<String> names = new ArrayList<>();
        List<String> types = new ArrayList<>();
        for (String field : fields) {
            Matcher parts = FIELD.matcher(field);
            if (!parts.matches()) {
                return new SourceType(sql, null, List.of());
            }
            names.add(parts.group(1) == null ? parts.group(2) : parts.group(1).replace("\"\"", "\""));
            types.add(parts.group(3));
        }
        return nested(sql, Kind.STRUCT, types, names);
    }

    private static SourceType nested(String sql, Kind kind, List<String> parts, List<String> names) {
        List<SourceType> children = parts.stream().map(SourceType::parse).toList();
        List<Type> types = children.stream()
                .flatMap(child -> Stream.ofNullable(child.type))
                .toList();
        return new SourceType(
                sql, types.size() < children.size() ? null : new Type(kind, true, 0, 0, types, names), children);
    }

    /** Splits at the commas that are outside quotes and parentheses. */
    private static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        char quote = 0;
        for (int i = 0; i < list.length(); i++) {
            char c = list.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '(' || c == ')') {
                depth += c == '(' ? 1 : -1;
            } else if (c == ',' && depth == 0) {
                parts.add(list.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(list.substring(start).strip());
        return parts;
    }
}
