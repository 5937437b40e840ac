-- The tables that `write` has Spark make. WriteTables says what KEEP, NOW, KEYS and DEFAULT mean.
SET spark.sql.session.timeZone = America/Los_Angeles;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.codegen.wholeStage = false;
-- With its cache of deletes, Spark gives rows that were deleted by a column that has since changed.
SET `spark.sql.iceberg.executor-cache.enabled` = false;
CREATE NAMESPACE lake.db;
USE lake.db;

-- Files of a Hive table: they have no field ids, lack the partition's column, and hold instants as int96.
INSERT OVERWRITE DIRECTORY '@DB/migrated/data/p=a' USING parquet
  SELECT 1 AS id, timestamp'2021-11-07 01:30:00.123456' AS at, named_struct('x', 1, 'y', 'one') AS s, 'old' AS gone;
INSERT OVERWRITE DIRECTORY '@DB/migrated/data/p=__HIVE_DEFAULT_PARTITION__' USING parquet
  SELECT 2 AS id, CAST(NULL AS timestamp) AS at, named_struct('x', 2, 'y', 'two') AS s, 'old' AS gone;
SET spark.sql.parquet.outputTimestampType = TIMESTAMP_MICROS;
CREATE TABLE migrated (id INT, at TIMESTAMP, s STRUCT<x: INT, y: STRING>, gone STRING, p STRING) USING iceberg PARTITIONED BY (p);
CALL lake.system.add_files('db.migrated', '`parquet`.`@DB/migrated/data`');
KEEP migrated;
ALTER TABLE migrated RENAME COLUMN at TO moment;
ALTER TABLE migrated RENAME COLUMN s.x TO z;
ALTER TABLE migrated DROP COLUMN gone;
ALTER TABLE migrated ADD COLUMN added STRING;
INSERT INTO migrated VALUES (3, NULL, struct(3, 'three'), 'b', 'new');
NOW migrated;

-- Position deletes, for one file and for a partition, and then deletion vectors. Files have several row groups.
CREATE TABLE deleted USING iceberg PARTITIONED BY (p) TBLPROPERTIES (
    'format-version' = '2', 'write.parquet.row-group-size-bytes' = '1024', 'write.delete.granularity' = 'partition',
    'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.merge.mode' = 'merge-on-read')
  AS SELECT id, id % 3 AS p, concat('row ', id) AS s, timestamp_micros(id * 1001) AS at FROM range(1200);
INSERT INTO deleted SELECT id, id % 2, 'more', NULL FROM range(1200, 1260);
KEEP deleted;
DELETE FROM deleted WHERE p < 2 AND (id % 7 = 0 OR id BETWEEN 300 AND 700);
KEEP deleted;
ALTER TABLE deleted SET TBLPROPERTIES ('write.delete.granularity' = 'file');
UPDATE deleted SET s = 'changed' WHERE id IN (1, 3, 1000, 1201);
KEEP deleted;
ALTER TABLE deleted SET TBLPROPERTIES ('format-version' = '3');
DELETE FROM deleted WHERE p > 0 AND id % 5 = 0;
KEEP deleted;
MERGE INTO deleted USING (SELECT id * 100 + 1 AS id FROM range(15)) AS other ON deleted.id = other.id
  WHEN MATCHED THEN UPDATE SET p = 9 WHEN NOT MATCHED THEN INSERT (id, p, s, at) VALUES (other.id, NULL, 'new', NULL);
ALTER TABLE deleted CREATE BRANCH aside;
DELETE FROM lake.db.deleted.branch_aside WHERE id < 1000;
NOW deleted;

-- Equality deletes: for all partitions and for one, with nulls, on a struct's field, and on columns that change later.
CREATE TABLE keyed (id INT, k STRING, p INT, s STRUCT<x: INT, y: INT>, note STRING) USING iceberg
  TBLPROPERTIES ('format-version' = '2', 'write.delete.mode' = 'merge-on-read');
INSERT INTO keyed SELECT id, nullif(concat('k', id % 4), 'k0'), id % 2, if(id = 9, NULL, struct(id * 10, 0)), 'first' FROM range(20);
KEYS keyed id SELECT 1 AS id, 'not its note' AS note UNION ALL SELECT 2, 'not its note';
KEYS keyed id,k SELECT 4 AS id, CAST(NULL AS string) AS k UNION ALL SELECT 5, NULL UNION ALL SELECT 6, 'k2';
INSERT INTO keyed VALUES (1, 'again', 1, struct(10, 1), 'second');
DELETE FROM keyed WHERE id = 19;
KEEP keyed;
KEYS keyed s.x SELECT named_struct('x', 70) AS s UNION ALL SELECT named_struct('x', 80);
KEEP keyed;
ALTER TABLE keyed ADD PARTITION FIELD p;
INSERT INTO keyed SELECT id, 'parted', id % 2, NULL, 'third' FROM range(100, 106);
KEYS keyed k SELECT 'parted' AS k, 1 AS p UNION ALL SELECT 'k3', 1;
KEEP keyed;
ALTER TABLE keyed ALTER COLUMN id TYPE BIGINT;
ALTER TABLE keyed DROP COLUMN k;
ALTER TABLE keyed RENAME COLUMN note TO remark;
NOW keyed;

-- Columns that swap names, are dropped and added again, and are widened, at the top and inside others.
CREATE TABLE evolved (id INT, a STRING, b STRING, gone INT, `odd name,=` FLOAT, n DECIMAL(5,2),
    s STRUCT<x: INT, y: STRING, z: INT>, l ARRAY<STRUCT<u: INT, v: INT>>, m MAP<STRING, STRUCT<w: INT>>)
  USING iceberg TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read');
INSERT INTO evolved VALUES
  (1, 'a1', 'b1', 10, 0.1, 1.25, struct(1, 'y1', 100), array(struct(1, 2), NULL), map('k', struct(5))),
  (2, 'a2', 'b2', 20, NULL, NULL, NULL, NULL, NULL),
  (3, 'a3', 'b3', 30, -2, -999.99, struct(NULL, 'y3', 300), array(), map('k', NULL));
KEEP evolved;
ALTER TABLE evolved RENAME COLUMN a TO c;
ALTER TABLE evolved RENAME COLUMN b TO a;
ALTER TABLE evolved RENAME COLUMN c TO b;
ALTER TABLE evolved DROP COLUMN gone;
ALTER TABLE evolved ADD COLUMN gone INT FIRST;
ALTER TABLE evolved ALTER COLUMN id TYPE BIGINT;
ALTER TABLE evolved ALTER COLUMN `odd name,=` TYPE DOUBLE;
ALTER TABLE evolved ALTER COLUMN n TYPE DECIMAL(25,2);
INSERT INTO evolved (id, a, b, gone, n) VALUES (4, 'a4', 'b4', 40, 12345678901234567890.12);
KEEP evolved;
ALTER TABLE evolved RENAME COLUMN s.x TO was_x;
ALTER TABLE evolved RENAME COLUMN s.z TO x;
ALTER TABLE evolved DROP COLUMN s.y;
ALTER TABLE evolved ADD COLUMN s.y STRING FIRST;
ALTER TABLE evolved RENAME COLUMN l.element.u TO t;
ALTER TABLE evolved ALTER COLUMN l.element.v TYPE BIGINT;
ALTER TABLE evolved ADD COLUMN m.value.more INT;
DEFAULT evolved label string "none";
DEFAULT evolved since date "2020-02-29";
DEFAULT evolved at timestamptz "1969-12-31T23:59:59.5+00:00";
DEFAULT evolved price decimal(9,2) "1.50";
DEFAULT evolved s.weight int 7;
INSERT INTO evolved (id, a, b, s, label) VALUES (5, 'a5', 'b5', struct('y5', 5, 500, NULL), NULL), (6, 'a6', 'b6', NULL, 'own');
DELETE FROM evolved WHERE id = 6;
KEEP evolved;
-- After the last snapshot, so that it has other names than the table.
ALTER TABLE evolved RENAME COLUMN a TO c;
ALTER TABLE evolved RENAME COLUMN b TO a;
ALTER TABLE evolved RENAME COLUMN c TO b;
NOW evolved;

-- Partitions that change, in the first format, with packed metadata.
CREATE TABLE repartitioned (id INT, s STRING, at TIMESTAMP, day DATE, n DECIMAL(9,2)) USING iceberg
  TBLPROPERTIES ('format-version' = '1', 'write.metadata.compression-codec' = 'gzip', 'write.metadata.metrics.default' = 'none');
CREATE TEMPORARY VIEW made AS SELECT CAST(id AS int) AS id, concat(chr(97 + id % 3), id) AS s,
  timestamp_seconds(id * 50000) AS at, date_add(date'1970-01-01', CAST(id * 20 AS int)) AS day, id * 0.35 AS n FROM range(-8, 8);
INSERT INTO repartitioned SELECT * FROM made WHERE id % 4 = 0;
ALTER TABLE repartitioned ADD PARTITION FIELD days(at);
INSERT INTO repartitioned SELECT * FROM made WHERE abs(id % 4) = 1;
KEEP repartitioned;
ALTER TABLE repartitioned DROP PARTITION FIELD days(at);
ALTER TABLE repartitioned ADD PARTITION FIELD bucket(3, id);
ALTER TABLE repartitioned ADD PARTITION FIELD truncate(1, s);
INSERT INTO repartitioned SELECT * FROM made WHERE abs(id % 4) = 2;
ALTER TABLE repartitioned ADD PARTITION FIELD months(day);
ALTER TABLE repartitioned ADD PARTITION FIELD truncate(100, n);
ALTER TABLE repartitioned ALTER COLUMN id TYPE BIGINT;
ALTER TABLE repartitioned RENAME COLUMN s TO text;
INSERT INTO repartitioned SELECT * FROM made WHERE abs(id % 4) = 3 UNION ALL SELECT 50, NULL, NULL, NULL, NULL;
NOW repartitioned;

-- Statistics that count NaN, a file for each row.
CREATE TABLE floats (id INT, d DOUBLE, f FLOAT) USING iceberg PARTITIONED BY (truncate(2, id));
INSERT INTO floats SELECT id, d, d FROM VALUES (0, 1.5D), (1, double('NaN')), (2, double('-0')), (4, 0D), (6, double('NaN')),
  (8, NULL), (10, double('inf')), (12, double('-inf')), (14, 0.1D) AS t(id, d);
NOW floats;

-- What Ferry refuses.
CREATE TABLE orc USING iceberg TBLPROPERTIES ('write.format.default' = 'orc') AS SELECT 1 AS id;
CREATE TABLE avro_deletes USING iceberg TBLPROPERTIES ('write.delete.format.default' = 'avro', 'write.delete.mode' = 'merge-on-read')
  AS SELECT id FROM range(3);
DELETE FROM avro_deletes WHERE id = 1;
CREATE TABLE variants USING iceberg TBLPROPERTIES ('format-version' = '3') AS SELECT 1 AS id, parse_json('{"a": 1}') AS v;
