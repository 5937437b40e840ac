package outside.writer;

import static dev.ferry.plans.types.Type.I64;
import static dev.ferry.producer.Functions.col;
import static dev.ferry.producer.Functions.desc;

import dev.ferry.producer.Frame;
import dev.ferry.producer.Schemas;
import java.nio.file.Path;

/** Writes a plan to the given file. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Frame.table("sales", Schemas.strings("item", "amount"))
                .select(col("item"), col("amount").cast(I64).as("amount"))
                .filter(col("amount").gt(5))
                .orderBy(desc("amount"))
                .toPlan()
                .write(Path.of(args[0]));
    }
}
