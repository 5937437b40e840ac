package dev.ferry.consumer.api.spi;

/** The files that an engine may write itself. */
public enum ExportFormat {
    PARQUET,

    /**
     * A folder of Parquet files without the last column, which is an integer. Those of each of its values are in a subfolder
     * whose name ends in {@code =} and that value. See {@link EngineSession#exportsParts}.
     */
    PARQUET_PARTS,

    CSV
}
