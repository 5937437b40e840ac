package dev.ferry.plans.write;

import com.google.protobuf.CodedInputStream;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.internal.DeepStack;
import dev.ferry.plans.internal.Reasons;
import dev.ferry.plans.internal.wire.PlanCodec;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.read.PlanReader;
import io.substrait.plan.PlanProtoConverter;
import io.substrait.plan.ProtoPlanConverter;
import java.io.IOException;

/** Converts to and from substrait-java's classes. Its object model loads the YAML catalog, so no run goes through it. */
public final class SubstraitJava {
    private SubstraitJava() {}

    /** The plan as the library's protobuf message. Fields that spec 0.87 lacks are among its unknown fields. */
    public static io.substrait.proto.Plan toProto(Plan plan, Target target) {
        CodedInputStream input = CodedInputStream.newInstance(PlanWriter.toBytes(plan, target));
        input.setRecursionLimit(PlanCodec.MAX_NESTING);
        return DeepStack.call(() -> {
            try {
                return io.substrait.proto.Plan.parseFrom(input);
            } catch (IOException e) {
                throw new FerryException(
                        ErrorKind.UNSUPPORTED,
                        "substrait-java cannot parse the plan: " + Reasons.of(e, "it fails inside"),
                        e);
            }
        });
    }

    public static Plan fromProto(io.substrait.proto.Plan plan) {
        return DeepStack.call(() -> PlanReader.read(plan.toByteArray()));
    }

    /** The plan in the library's object model, which has no references, so that a shared subtree is repeated. */
    public static io.substrait.plan.Plan toPojo(Plan plan) {
        io.substrait.proto.Plan proto = toProto(plan, Target.DEFAULT.withoutReferences());
        return DeepStack.call(() -> {
            try {
                return new ProtoPlanConverter().from(proto);
            } catch (IllegalArgumentException | IllegalStateException | UnsupportedOperationException e) {
                throw new FerryException(
                        ErrorKind.UNSUPPORTED,
                        "substrait-java cannot represent the plan: " + Reasons.of(e, "it fails inside"),
                        e);
            }
        });
    }

    public static Plan fromPojo(io.substrait.plan.Plan plan) {
        return DeepStack.call(() -> fromProto(new PlanProtoConverter().toProto(plan)));
    }
}
