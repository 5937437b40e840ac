package dev.ferry.tests.review;

import static dev.ferry.tests.review.Commands.ferry;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message has the user's own value or function, and not what Ferry made of it. */
class MessagesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            (n * 1.5e300)::DECIMAL(10,2) | (?i)1\\.5e\\+300
            concat('1e3', n)::INTEGER | (?i)1e\\+?31
            quantile_cont(n, 2) | percentile [a-z]
            """)
    void onBothEngines(String value, String words) {
        for (String engine : new String[] {"duckdb", "calcite"}) {
            String sql = "SELECT " + value + " FROM range(1, 2) AS r(n)";
            assertThat(ferry("sql", sql, "--engine", engine).err()).as(engine).containsPattern(words);
        }
    }
}
