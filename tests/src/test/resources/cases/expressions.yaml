with:
  unit: {table: "", rows: [[]]}
  numbers: {table: "n i32?", rows: [0, 1, 2, null]}
  lists: {table: "l list?<i32?>, n i32", rows: [[[1, null, 3], 10], [[], 20], [null, 30]]}

expressions: |
  if(true, 0, cast('hello' as i32)) => 0
  if(false, 1 / 0, 2) => 2
  if(null::boolean, 1, true, 2, 3) => 2
  if(false, 1) => null::i32
  in(1, 1, null::i32) => true
  in(2, 1, null::i32) => null::boolean
  in(2, 1, 3) => false
  in(null::i32, 1) => null::boolean
  in(null::i32) => false
  in(NaN, 1.0, NaN) => true
  struct(1, 'a', null::date) => [1, 'a', null]::struct<i32,string,date?>
  list(1, 1 + 1, null::i32) => [1, 2, null]::list<i32?>
  map('a', list(1), 'b', list(2, 3)) => {'a': [1], 'b': [2, 3]}::map<string,list<i32>>
  (struct(1, struct('a', 'b'))).1.1 => 'b'
  ([1, 2, 3]::list<i32>)[0] => 1
  ([1, 2, 3]::list<i32>)[-1] => 3
  ([1, 2, 3]::list<i32>)[3] => null::i32
  ([1, 2, 3]::list<i32>)[-4] => null::i32
  ([1, 2, 3]::list<i32>)[2147483647] => null::i32
  ({'a': 1}::map<string,i32>){'a'} => 1
  ({'a': 1}::map<string,i32>){'A'} => null::i32
  is_null([null]::struct<i32?>) => false

  cardinality([1, null]::list<i32?>) => 2::i64
  cardinality(null::list<i32>) => null::i64
  sort([2, null, 1]::list<i32?>; direction=DESC_NULLS_FIRST) => [null, 2, 1]::list<i32?>
  sort([NaN, 1, Infinity]::list<fp64>; direction=ASC_NULLS_LAST) => [1, Infinity, NaN]::list<fp64>
  transform([1, 2]::list<i32>, lambda(i32 -> cast(%0$0 as string))) => ['1', '2']::list<string>
  transform([1, 0]::list<i32>, lambda(i32 -> 1 / %0$0)) => query failed: zero
  transform([1, 2]::list<i32>, lambda(i32 -> transform([10, 20]::list<i32>, lambda(i32 -> %0$0 - %1$0)))) => [[9, 19], [8, 18]]::list<list<i32>>
  transform([[1, 'a']]::list<struct<i32,string>>, lambda(struct<i32,string> -> %0$0.1)) => ['a']::list<string>
  filter([1, null, 3]::list<i32?>, lambda(i32? -> %0$0 > 1)) => [3]::list<i32?>
  any_match([1, null]::list<i32?>, lambda(i32? -> %0$0 = 1)) => true
  any_match([1, null]::list<i32?>, lambda(i32? -> %0$0 = 2)) => null::boolean
  all_match([1, null]::list<i32?>, lambda(i32? -> %0$0 = 2)) => false
  all_match([1, null]::list<i32?>, lambda(i32? -> %0$0 = 1)) => null::boolean
  index_in(2, [1, 2, 2]::list<i32>) => 1::i64
  index_in(5, [1, null]::list<i32?>) => null::i64
  index_in(null::i32, [1, null]::list<i32?>) => null::i64
  index_in(NaN, [1, NaN]::list<fp64>) => 1::i64
  index_in(NaN, [1, NaN]::list<fp64>; nan_equality=NAN_IS_NOT_NAN) => null::i64

  and() => true
  or() => false
  and(true) => true
  and(true, true, true, false) => false
  and(true, null::boolean, true) => null::boolean
  or(false, null::boolean, false, true) => true
  and_not(null::boolean, true) => false
  xor(true, null::boolean) => null::boolean
  NaN = NaN => true
  NaN > Infinity => true
  -0.0 = 0.0 => true
  -0.0 < 0.0 => false
  is_distinct_from(null::i32, null::i32) => false
  is_distinct_from(1, null::i32) => true
  between(2, 3, 1) => false
  nullif(1, null::i32) => 1
  coalesce(1, 1 / 1, 3) => 1
  least(2, null::i32, 1) => null::i32
  least_skip_null(2, null::i32, 1) => 1
  greatest('a', 'B', 'é') => 'é'
  greatest(1.0, NaN) => NaN
  greatest_skip_null(null::i32, null::i32) => null::i32
  [1, 2]::list<i32> = [1, 2]::list<i32> => true

  # A known name is not enough.
  unheard_of.add:i32_i32(1, 2)::i32 => unsupported: unheard_of
  arithmetic.frobnicate:i32(1)::i32 => unsupported: frobnicate
  arithmetic.add:i32_i32(1, 2; colour=RED)::i32 => unsupported: colour

cases:
  a lambda of no parameters is no value:
    plan:
      - {table: "n i32", rows: [[1]]}
      - project: {expressions: [{cast: {type: string, input: {lambda: {parameters: {nullability: REQUIRED}, body: "1"}}}}]}
    columns: n i32, text string
    error: "unsupported: func|lambda"

  a path through structs, lists and maps:
    plan:
      - table: a struct?<b:list<struct<c:map<string,struct<x:i32>>>>>
        rows: [[[[[{}], [{key: [7]}]]]], [[[]]], [null]]
      - project: $0.0[1].0{'key'}.0
      - emit: [1]
    columns: i32?
    rows: [7, null, null]
  a field of a null struct is null:
    plan: [{table: "struct?<i32>", rows: [[[1]], [null]]}, project: $0.0, emit: [1]]
    columns: i32?
    rows: [1, null]
  a branch that is not taken cannot fail:
    plan: [numbers, project: "if($0 = 0, -1, 2 / $0), if($0 <> 0, 2 / $0, -1)"]
    columns: i32?, i32?, i32?
    rows: [[0, -1, -1], [1, 2, 2], [2, 1, 1], [null, null, -1]]
  a constant branch that no row takes cannot fail:
    plan: [numbers, project: "if($0 = 9, cast('x' as i32), 1)", emit: [1]]
    columns: i32
    rows: [1, 1, 1, 1]
  a switch takes the first match, and null matches nothing:
    with:
      chosen:
        switchExpression:
          match: $0
          ifs: [{if: "0", then: "-1"}, {if: "1", then: "10"}, {if: "1", then: "11"}, {if: null::i32, then: "12"}]
          else: 4 / $0
    plan: [numbers, project: chosen]
    columns: i32?, i32?
    rows: [[0, -1], [1, 10], [2, 2], [null, null]]
  a switch without else:
    with:
      chosen: {switchExpression: {match: $0, ifs: [{if: "1", then: "'one'"}]}}
    plan: [numbers, project: chosen]
    columns: i32?, string?
    rows: [[0, null], [1, one], [2, null], [null, null]]
  an or-list of several values:
    with:
      listed: {multiOrList: {value: "$0, $1", options: [{fields: "1, 'a'"}, {fields: "2, null::string"}]}}
    plan: [{table: "i32?, string?", rows: [[1, a], [1, b], [2, a], [3, null], [null, z]]}, project: listed]
    columns: i32?, string?, boolean?
    rows: [[1, a, true], [1, b, false], [2, a, null], [3, null, false], [null, z, null]]
  an or-list of columns:
    plan: [{table: "i32, i32?", rows: [[1, 1], [1, 2], [1, null]]}, project: "in($0, 5, $1)", emit: [1, 2]]
    columns: i32?, boolean?
    rows: [[1, true], [2, false], [null, null]]
  lambdas read columns, and empty and null lists:
    plan:
      - lists
      - project: >
          transform($0, lambda(i32? -> %0$0 + $1)), filter($0, lambda(i32? -> is_null(%0$0))),
          any_match($0, lambda(i32? -> %0$0 = 3)), all_match($0, lambda(i32? -> %0$0 = 3))
      - emit: [2, 3, 4, 5]
    columns: list?<i32?>, list?<i32?>, boolean?, boolean?
    rows: [[[11, null, 13], [null], true, false], [[], [], false, true], [null, null, null, null]]
  a lambda invoked in place:
    with:
      invoked:
        lambdaInvocation:
          lambda: {parameters: {types: "i32?, i32", nullability: REQUIRED}, body: "%0$0 - %0$1"}
          arguments: {fields: "$0, 1"}
    plan: [numbers, project: invoked]
    columns: i32?, i32?
    rows: [[0, -1], [1, 0], [2, 1], [null, null]]
  parameters from the caller:
    parameters: {1: "1", 2: "\"'; --\"", 3: 1::i64}
    plan: [numbers, filter: "$0 >= ?1::i32", project: "?2::string, ?1::i32", sort: $0, fetch: {countExpr: "?3::i64"}]
    columns: i32?, string, i32
    rows: [[1, "'; --", 1]]
  the caller's parameter overrides the plan's:
    top:
      parameterBindings: [{parameterAnchor: 1, value: "5"}, {parameterAnchor: 2, value: "6"}]
    parameters: {2: "7"}
    plan: [unit, project: "?1::i32, ?2::i32"]
    columns: i32, i32
    rows: [[5, 7]]
  a null parameter:
    parameters: {1: null::i32}
    plan: [unit, project: "?1::i32?"]
    columns: i32?
    rows: [null]
  a parameter without a value:
    plan: [unit, project: "?1::i32"]
    columns: i32
    error: "missing input: parameter"
  context variables agree with each other in every row:
    with:
      now: {executionContextVariable: {currentTimestamp: {precision: 6, nullability: REQUIRED}}}
      today: {executionContextVariable: {currentDate: {nullability: REQUIRED}}}
      zone: {executionContextVariable: {currentTimezone: {nullability: REQUIRED}}}
    plan:
      - numbers
      - project: now, cast(now as date) = today, today > '2025-01-01'::date, zone
      - aggregate: {groupingExpressions: "$2, $3, $4", groupings: [[0, 1, 2]], measures: count(distinct $1)}
    columns: boolean, boolean, string, i64
    rows: [[true, true, UTC, 1]]
