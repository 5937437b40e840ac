-- The tables that `write` has Spark make. WriteTables says what #NAME and KEEP mean.
SET spark.sql.session.timeZone = America/Los_Angeles;

-- Deletion vectors, in files of several row groups.
SET parquet.block.size = 1024;
CREATE TABLE #vectors USING delta PARTITIONED BY (p) TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')
  AS SELECT id, id % 3 AS p, concat('row ', id) AS s, timestamp_micros(id * 1001) AS at FROM range(1200);
RESET parquet.block.size;
KEEP vectors;
DELETE FROM #vectors WHERE p < 2 AND (id % 7 = 0 OR id BETWEEN 300 AND 700 OR id > 1190);
KEEP vectors;
UPDATE #vectors SET s = 'changed' WHERE id IN (1, 3, 1000);
KEEP vectors;

CREATE TABLE #clone SHALLOW CLONE #vectors;
INSERT INTO #clone VALUES (5000, 9, 'its own', NULL);
KEEP clone;

-- Column mapping: names that swap, and columns that are dropped and added again.
CREATE TABLE #by_name (id INT, a STRING, b STRING, gone INT, `odd name,=` INT, p STRING,
    s STRUCT<x: INT, y: STRING, z: INT>, l ARRAY<STRUCT<u: INT, v: INT>>, m MAP<STRING, STRUCT<w: INT>>)
  USING delta PARTITIONED BY (p)
  TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableDeletionVectors' = 'true');
INSERT INTO #by_name VALUES
  (1, 'a1', 'b1', 10, 7, 'x', struct(1, 'y1', 100), array(struct(1, 2), NULL), map('k', struct(5))),
  (2, 'a2', 'b2', 20, 8, 'x', NULL, NULL, NULL),
  (3, 'a3', 'b3', 30, 9, 'y', struct(NULL, 'y3', 300), array(), map('k', NULL));
KEEP by_name;
ALTER TABLE #by_name RENAME COLUMN a TO c;
ALTER TABLE #by_name RENAME COLUMN b TO a;
ALTER TABLE #by_name RENAME COLUMN p TO part;
ALTER TABLE #by_name RENAME COLUMN s.x TO renamed;
ALTER TABLE #by_name RENAME COLUMN l.element.u TO t;
ALTER TABLE #by_name DROP COLUMNS (gone, s.z);
ALTER TABLE #by_name ADD COLUMNS (gone STRING, s.z STRING FIRST, l.element.u INT, m.value.more INT);
INSERT INTO #by_name VALUES
  (4, 'c4', 'a4', 6, 'x', struct('z4', 4, 'y4'), array(struct(3, 4, 5)), map('j', struct(6, 7)), 'back');
KEEP by_name;
DELETE FROM #by_name WHERE id = 2;
KEEP by_name;

CREATE TABLE #by_id (id INT, a STRING, b STRING, gone INT, `odd name,=` INT, p STRING,
    s STRUCT<x: INT, y: STRING, z: INT>, l ARRAY<STRUCT<u: INT, v: INT>>, m MAP<STRING, STRUCT<w: INT>>)
  USING delta PARTITIONED BY (p)
  TBLPROPERTIES ('delta.columnMapping.mode' = 'id', 'delta.enableDeletionVectors' = 'true');
INSERT INTO #by_id VALUES
  (1, 'a1', 'b1', 10, 7, 'x', struct(1, 'y1', 100), array(struct(1, 2), NULL), map('k', struct(5))),
  (2, 'a2', 'b2', 20, 8, 'x', NULL, NULL, NULL),
  (3, 'a3', 'b3', 30, 9, 'y', struct(NULL, 'y3', 300), array(), map('k', NULL));
KEEP by_id;
ALTER TABLE #by_id RENAME COLUMN a TO c;
ALTER TABLE #by_id RENAME COLUMN b TO a;
ALTER TABLE #by_id RENAME COLUMN p TO part;
ALTER TABLE #by_id RENAME COLUMN s.x TO renamed;
ALTER TABLE #by_id RENAME COLUMN l.element.u TO t;
ALTER TABLE #by_id DROP COLUMNS (gone, s.z);
ALTER TABLE #by_id ADD COLUMNS (gone STRING, s.z STRING FIRST, l.element.u INT, m.value.more INT);
INSERT INTO #by_id VALUES
  (4, 'c4', 'a4', 6, 'x', struct('z4', 4, 'y4'), array(struct(3, 4, 5)), map('j', struct(6, 7)), 'back');
KEEP by_id;
DELETE FROM #by_id WHERE id = 2;
KEEP by_id;

CREATE TABLE #mapped_later USING delta AS SELECT 1 AS a, 2 AS b;
ALTER TABLE #mapped_later SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
ALTER TABLE #mapped_later DROP COLUMN b;
ALTER TABLE #mapped_later RENAME COLUMN a TO b;
KEEP mapped_later;

CREATE TABLE #widened (id INT, b BYTE, i INT, f FLOAT, d DATE, n DECIMAL(5, 2), to_double INT, to_decimal LONG,
    s STRUCT<x: SHORT>, l ARRAY<FLOAT>, m MAP<INT, INT>, day DATE, pf FLOAT)
  USING delta PARTITIONED BY (day, pf)
  TBLPROPERTIES ('delta.enableTypeWidening' = 'true', 'delta.feature.timestampNtz' = 'supported');
INSERT INTO #widened VALUES (1, -128, 2147483647, 0.1, DATE '2020-02-29', 123.45, 16777217, 9223372036854775807,
  struct(7), array(0.1), map(1, 2), DATE '2021-01-01', 0.5);
ALTER TABLE #widened ALTER COLUMN b TYPE INT;
ALTER TABLE #widened ALTER COLUMN i TYPE LONG;
ALTER TABLE #widened ALTER COLUMN f TYPE DOUBLE;
ALTER TABLE #widened ALTER COLUMN d TYPE TIMESTAMP_NTZ;
ALTER TABLE #widened ALTER COLUMN n TYPE DECIMAL(22, 4);
ALTER TABLE #widened ALTER COLUMN to_double TYPE DOUBLE;
ALTER TABLE #widened ALTER COLUMN to_decimal TYPE DECIMAL(22, 2);
ALTER TABLE #widened ALTER COLUMN s.x TYPE LONG;
ALTER TABLE #widened ALTER COLUMN l.element TYPE DOUBLE;
ALTER TABLE #widened ALTER COLUMN m.key TYPE LONG;
ALTER TABLE #widened ALTER COLUMN day TYPE TIMESTAMP_NTZ;
ALTER TABLE #widened ALTER COLUMN pf TYPE DOUBLE;
INSERT INTO #widened VALUES (2, 1000, 2147483648, 0.1, TIMESTAMP_NTZ '2020-02-29 01:02:03.000004', 1234567.8912, 0.5,
  0.25, struct(5000000000), array(0.1), map(5000000000, 3), TIMESTAMP_NTZ '2021-01-01 12:00:00', 0.1);
KEEP widened;

CREATE TABLE #partitions (id INT, s STRING, b BOOLEAN, y BYTE, l LONG, f FLOAT, d DOUBLE, n DECIMAL(20, 8), day DATE,
    at TIMESTAMP, wall TIMESTAMP_NTZ, bin BINARY)
  USING delta PARTITIONED BY (s, b, y, l, f, d, n, day, at, wall, bin);
INSERT INTO #partitions VALUES
  (1, 'a/b=c %20+d:*?[e]', true, -128, 9223372036854775807, 0.1, 1e-300, 0.00000001, DATE '1900-01-01',
    TIMESTAMP '2021-11-07 01:30:00.123456', TIMESTAMP_NTZ '2021-03-14 02:30:00', X'01027F'),
  (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (3, ' ', false, 0, -1, float('NaN'), double('-Infinity'), -12.5, DATE '9999-12-31',
    TIMESTAMP '1969-12-31 15:59:59.999999', TIMESTAMP_NTZ '1969-12-31 23:59:59.5', X'C3A9');
KEEP partitions;

-- A file for each p, whose statistics are cut short or say nothing of NaN.
CREATE TABLE #statistics (id INT, p INT, d DOUBLE, s STRING, at TIMESTAMP, wall TIMESTAMP_NTZ, n DECIMAL(38, 18),
    day DATE, c VARCHAR(3))
  USING delta PARTITIONED BY (p);
INSERT INTO #statistics VALUES
  (1, 1, 1, repeat('a', 40), TIMESTAMP '2020-01-01 00:00:00.000999Z', TIMESTAMP_NTZ '2020-01-01 00:00:00.000999',
    0.123456789012345678, DATE '2020-01-01', 'a'),
  (2, 1, double('NaN'), concat(repeat('a', 32), chr(200), '😀'), NULL, NULL, 12345678901234567890.123456789012345678, NULL, NULL),
  (3, 2, -0.0, '�', TIMESTAMP '1850-01-01 00:00:00.000001Z', TIMESTAMP_NTZ '1969-12-31 23:59:59.999999', -1,
    DATE '1900-01-01', 'abc'),
  (4, 2, 0.0, '😀', TIMESTAMP '1850-01-01 00:00:00.000001Z', NULL, -1, NULL, 'abc'),
  (5, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
KEEP statistics;

-- Checkpoints of each layout.
SET spark.databricks.delta.checkpoint.partSize = 2;
CREATE TABLE #v2_json USING delta PARTITIONED BY (p)
  TBLPROPERTIES ('delta.checkpointPolicy' = 'v2',
    'delta.checkpointInterval' = '2', 'delta.enableDeletionVectors' = 'true')
  AS SELECT id, id % 3 AS p FROM range(9);
DELETE FROM #v2_json WHERE id = 4;
INSERT INTO #v2_json VALUES (9, 0);
DELETE FROM #v2_json WHERE p = 2;
KEEP v2_json;

SET spark.databricks.delta.checkpointV2.topLevelFileFormat = parquet;
CREATE TABLE #v2_parquet USING delta PARTITIONED BY (p)
  TBLPROPERTIES ('delta.checkpointPolicy' = 'v2', 'delta.checkpoint.writeStatsAsJson' = 'false',
    'delta.checkpointInterval' = '2', 'delta.enableDeletionVectors' = 'true')
  AS SELECT id, id % 3 AS p FROM range(9);
DELETE FROM #v2_parquet WHERE id = 4;
INSERT INTO #v2_parquet VALUES (9, 0);
DELETE FROM #v2_parquet WHERE p = 2;
KEEP v2_parquet;

CREATE TABLE #multi_part USING delta PARTITIONED BY (p)
  TBLPROPERTIES ('delta.checkpointPolicy' = 'classic',
    'delta.checkpointInterval' = '2', 'delta.enableDeletionVectors' = 'true')
  AS SELECT id, id % 3 AS p FROM range(9);
DELETE FROM #multi_part WHERE id = 4;
INSERT INTO #multi_part VALUES (9, 0);
DELETE FROM #multi_part WHERE p = 2;
KEEP multi_part;
RESET spark.databricks.delta.checkpoint.partSize;

-- Features that ask nothing of a reader.
CREATE TABLE #for_writers (id INT, twice INT DEFAULT 4) USING delta CLUSTER BY (id)
  TBLPROPERTIES ('delta.enableRowTracking' = 'true', 'delta.enableInCommitTimestamps' = 'true',
    'delta.enableChangeDataFeed' = 'true', 'delta.feature.allowColumnDefaults' = 'supported');
INSERT INTO #for_writers (id) VALUES (1), (2);
KEEP for_writers;
UPDATE #for_writers SET twice = 2 WHERE id = 1;
KEEP for_writers;

CREATE TABLE #variant USING delta AS SELECT 1 AS id, parse_json('{"a": 1}') AS v;

-- As before Delta 3.3: the partitions are in the session's zone, and do not say so.
SET spark.databricks.delta.write.utcTimestampPartitionValues = false;
CREATE TABLE #wall_clocks USING delta PARTITIONED BY (at)
  AS SELECT * FROM VALUES (1, TIMESTAMP '2021-01-01 03:00:00Z'), (2, TIMESTAMP '2021-07-01 03:00:00.5Z'), (3, NULL) AS t(id, at);
INSERT INTO #wall_clocks VALUES (4, TIMESTAMP '2021-11-07 08:30:00Z');

-- As Spark 2 wrote: early days are Julian.
SET spark.sql.parquet.datetimeRebaseModeInWrite = LEGACY;
SET spark.sql.parquet.int96RebaseModeInWrite = LEGACY;
CREATE TABLE #julian (id INT, day DATE, at TIMESTAMP, days ARRAY<DATE>) USING delta PARTITIONED BY (id);
INSERT INTO #julian VALUES (1, DATE '1582-10-15', TIMESTAMP '1900-01-01 00:00:00Z', array(DATE '2020-01-01')),
  (2, DATE '0001-01-01', TIMESTAMP '1850-01-01 00:00:00Z', array(DATE '1500-01-01'));
