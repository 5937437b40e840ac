package dev.ferry.consumer.api.spi;

/** The files that an engine may write itself. */
public enum ExportFormat {
    PARQUET,
    CSV
}
