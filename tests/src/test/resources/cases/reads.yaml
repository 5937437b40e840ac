files:
  people.parquet: SELECT * FROM (VALUES (1, 'Ann', 30), (2, 'Bob', NULL), (3, 'Cy', 50)) t(id, name, age)
  pets.csv: |
    name,id,born
    Rex,1,2020-02-29
    "Tom, Jr.",2,
  events.jsonl: |
    {"id": 1, "tags": ["a", "b"]}
    {"id": 2, "tags": null}
  parts/1.parquet: SELECT 1 AS n
  parts/2.parquet: SELECT 2 AS n
  raw.txt: |
    a title
    n;s
    1;'x;y'
    2;NA
  nested.parquet: SELECT 1 AS id, struct_pack(a := 1, b := 'x', c := [10, 20]) AS s, MAP(['k'], [1.5]) AS m
  times.parquet: SELECT TIMESTAMP_NS '2020-01-02 03:04:05.123456789' AS t
  large.parquet: SELECT 3000000000 AS n

with:
  people: {table: "id i32, name string, age i32?", name: people}
  deep: &deep
    table: id i32, s struct<a:i32,b:string,c:i32>, l list<struct<x:i32,y:string>>
    rows: [[1, [10, p, 11], [[1, u], [2, v], [3, w]]]]

cases:
  a named table:
    plan: people
    columns: id i32, name string, age i32?
    rows: [[1, Ann, 30], [2, Bob, null], [3, Cy, 50]]
  columns bind by name, in any letter case:
    plan: {table: "AGE i32?, Id i64", name: PEOPLE}
    columns: i32?, i64
    rows: [[30, 1], [null, 2], [50, 3]]
  a CSV table:
    plan: {table: "id i64, name string, born date?", name: pets}
    columns: i64, string, date?
    rows: [[1, Rex, 2020-02-29], [2, "Tom, Jr.", null]]
  a JSON Lines table:
    plan: {table: "id i32, tags list?<string>", name: events}
    columns: i32, list?<string>
    rows: [[1, [a, b]], [2, null]]
  a folder as a table:
    plan: {table: n i32, name: parts}
    columns: i32
    rows: [1, 2]
  nested Parquet columns:
    plan: {table: "s struct<a:i32,b:string,c:list<i32>>, m map<string,dec<2,1>>", name: nested}
    columns: s struct<a:i32,b:string,c:list<i32>>, m map<string,dec<2,1>>
    rows: [[[1, x, [10, 20]], {k: 1.5}]]
  nanoseconds survive a read:
    plan: {table: t pts<9>, name: times}
    columns: pts<9>
    rows: [2020-01-02T03:04:05.123456789]
  a read does not round nanoseconds away:
    plan: {table: t pts<6>, name: times}
    columns: pts<6>
    error: "query failed: times"
  a value that does not fit its column:
    plan: {table: n i32, name: large}
    columns: i32
    error: "query failed: 3000000000"
  a missing table:
    plan: {table: n i32, name: nobody}
    columns: i32
    error: "missing input: nobody"
  a missing column:
    plan: {table: height i32, name: people}
    columns: i32
    error: "missing input: height"
  a null in a required column is a null:
    plan: [{table: "id i32, age i32", name: people}, filter: is_null($1), emit: [0]]
    columns: i32
    rows: [2]
  the filter sees columns that the mask drops:
    plan:
      table: id i32, name string, age i32?
      name: people
      filter: $2 > 40
      projection: {select: {structItems: [{field: 0}, {field: 1}]}, maintainSingularStruct: true}
    columns: id i32, name string
    rows: [[3, Cy]]
  emit counts the masked columns:
    plan:
      - table: id i32, name string, age i32?
        name: people
        projection: {select: {structItems: [{field: 1}, {field: 2}]}, maintainSingularStruct: true}
      - emit: [1, 0, 1]
    columns: i32?, string, i32?
    rows: [[30, Ann, 30], [null, Bob, null], [50, Cy, 50]]
  a best-effort filter drops no row that it accepts:
    plan:
      - {table: "id i32, name string", name: people, bestEffortFilter: $0 > 1, filter: $0 < 3}
      - filter: $0 > 1
    columns: i32, string
    rows: [[2, Bob]]
  a filter on a virtual table:
    plan: {table: "i32?", rows: [1, null, 3], filter: $0 > 1}
    columns: i32?
    rows: [3]
  a virtual table of expressions:
    plan:
      read:
        baseSchema: n i32, s string
        virtualTable: {expressions: [{fields: "1 + 2, upper('a')"}, {fields: "4, 'b'"}]}
    columns: i32, string
    rows: [[3, A], [4, b]]
  a virtual table without rows keeps its types:
    plan: {table: "dec<5,2>, list<date>", rows: []}
    columns: dec<5,2>, list<date>
    rows: []
  a mask into a struct:
    plan:
      <<: *deep
      projection:
        maintainSingularStruct: true
        select: {structItems: [{field: 0}, {field: 1, child: {struct: {structItems: [{field: 0}, {field: 2}]}}}]}
    columns: id i32, s struct<a:i32,c:i32>
    rows: [[1, [10, 11]]]
  a mask unwraps a struct of one field:
    plan:
      <<: *deep
      projection: {select: {structItems: [{field: 0}, {field: 1, child: {struct: {structItems: [{field: 1}]}}}]}}
    columns: id i32, b string
    rows: [[1, p]]
  a mask keeps a struct of one field when asked:
    plan:
      <<: *deep
      projection:
        maintainSingularStruct: true
        select: {structItems: [{field: 1, child: {struct: {structItems: [{field: 1}]}}}]}
    columns: s struct<b:string>
    rows: [[[p]]]
  a mask out of range:
    plan: {<<: *deep, projection: {select: {structItems: [{field: 3}]}}}
    columns: i32
    error: "invalid plan: out of range"

  local Parquet files:
    plan:
      read:
        baseSchema: n i32
        localFiles: {items: [{uriFile: "DATA_DIR/parts/1.parquet", parquet: {}}, {uriPath: "file://DATA_DIR/parts/2.parquet", parquet: {}}]}
    same:
      - read: {baseSchema: n i32, localFiles: {items: [{uriFolder: DATA_DIR/parts, parquet: {}}]}}
      - read: {baseSchema: n i32, localFiles: {items: [{uriPathGlob: "DATA_DIR/parts/*.parquet", parquet: {}}]}}
    columns: i32
    rows: [1, 2]
  a local text file with its options:
    plan:
      read:
        baseSchema: first i32, second string?
        filter: $0 > 0
        localFiles:
          items:
            - uriFile: DATA_DIR/raw.txt
              text: {fieldDelimiter: ";", quote: "'", headerLinesToSkip: 2, valueTreatedAsNull: NA}
    columns: i32, string?
    rows: [[1, "x;y"], [2, null]]
  a file outside the data folder:
    plan: {read: {baseSchema: n i32, localFiles: {items: [{uriFile: DATA_DIR/../other.parquet, parquet: {}}]}}}
    columns: i32
    error: "not allowed: other.parquet"
  a slice of a file is refused, not ignored:
    plan: {read: {baseSchema: n i32, localFiles: {items: [{uriFile: DATA_DIR/parts/1.parquet, parquet: {}, start: 4, length: 1}]}}}
    columns: i32
    error: "unsupported: slice|part|range|start"
  ORC is refused:
    plan: {read: {baseSchema: n i32, localFiles: {items: [{uriFile: DATA_DIR/raw.txt, orc: {}}]}}}
    columns: i32
    error: "unsupported: orc"
  an Iceberg table needs its metadata file:
    plan: {read: {baseSchema: n i32, icebergTable: {direct: {metadataUri: DATA_DIR/v1.metadata.json}}}}
    columns: i32
    error: "missing input: iceberg .*v1.metadata.json"
