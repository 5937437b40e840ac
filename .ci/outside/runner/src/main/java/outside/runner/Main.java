package outside.runner;

import dev.ferry.consumer.api.Row;
import dev.ferry.consumer.api.Session;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Runs the given plan on the given engine. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        StringJoiner rows = new StringJoiner(", ", "[", "]");
        try (Session session = Session.builder().engine(args[1]).open()) {
            for (Row row : session.run(Path.of(args[0]))) {
                rows.add(row.getString("item") + " " + row.getLong("amount"));
            }
        }
        System.out.println(rows);
    }
}
