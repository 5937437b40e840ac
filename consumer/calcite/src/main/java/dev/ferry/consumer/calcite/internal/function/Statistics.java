package dev.ferry.consumer.calcite.internal.function;

import dev.ferry.consumer.calcite.internal.value.Numbers;
import dev.ferry.consumer.calcite.internal.value.Order;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.FunctionId;
import dev.ferry.plans.types.Kind;
import dev.ferry.plans.types.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spread, correlation, and the aggregates that need all of a group's values. */
final class Statistics {
    private static final Option DISTRIBUTION = Option.of("distribution", "SAMPLE", "POPULATION");
    private static final int MAX_QUANTILES = 1_000_000;

    private Statistics() {}

    static void addTo(List<FunctionRow> rows) {
        FunctionRow.Table table = FunctionRow.Table.standard(rows, "arithmetic");
        table.add(
                "variance",
                site -> moments(site, moments -> moments.variance(isSample(site))),
                Option.NEAREST,
                DISTRIBUTION);
        table.add(
                "std_dev",
                site -> moments(
                        site, moments -> moments.variance(isSample(site)).map(Math::sqrt)),
                Option.NEAREST,
                DISTRIBUTION);
        table.add("corr", site -> moments(site, Moments::correlation), Option.NEAREST);
        table.add("mode", site -> collecting(false, all -> mode(present(all))));
        table.add(
                "median",
                site -> collecting(false, all -> present(all).isEmpty() ? null : boundary(site, present(all), 1, 2)),
                FloatRounding.OPTION);
        table.add("quantile", site -> collecting(true, all -> quantiles(site, all)), FloatRounding.OPTION);
        FunctionRow.Table own = new FunctionRow.Table(rows, FunctionId.FERRY_URN);
        own.add("covariance", site -> moments(site, moments -> moments.covariance(isSample(site))));
        own.add("percentile", Statistics::percentile);
        own.add(
                "collect",
                site -> collecting(
                        true,
                        all -> all.isEmpty()
                                ? null
                                : all.stream()
                                        .map(a -> a.isNull(0) ? null : a.get(0))
                                        .toList()));
    }

    private static Computation percentile(Site site) {
        if (!(site.constant(1).orElse(-1.0) instanceof Double fraction && fraction >= 0 && fraction <= 1)) {
            throw FerryException.unsupported("a percentile needs a fraction that is a literal from 0 to 1");
        }
        return collecting(false, all -> {
            double[] values = all.stream()
                    .filter(a -> !a.isNull(0))
                    .mapToDouble(a -> a.real(0))
                    .sorted()
                    .toArray();
            if (values.length == 0) {
                return null;
            }
            double position = (values.length - 1) * fraction;
            double low = values[(int) position];
            double high = values[(int) Math.ceil(position)];
            return low == high ? low : low * (1 - position % 1) + high * (position % 1);
        });
    }

    private static boolean isSample(Site site) {
        return site.call().enums().isEmpty()
                ? site.is(DISTRIBUTION, "SAMPLE")
                : site.choice(0).equals("SAMPLE");
    }

    private static Computation moments(Site site, Function<Moments, Optional<Double>> result) {
        return new Computation.Aggregate(
                () -> new Moments(moments -> result.apply(moments).map(value -> Numbers.real(value, site.kind()))),
                false);
    }

    private static Computation collecting(boolean ordered, Function<List<Arguments>, @Nullable Object> result) {
        return new Computation.Aggregate(
                        () -> new Accumulator() {
                            private final List<Arguments> all = new ArrayList<>();

                            @Override
                            public void add(@Nullable Object[] arguments) {
                                all.add(new Arguments(arguments.clone()));
                            }

                            @Override
                            public @Nullable Object result() {
                                return result.apply(all);
                            }
                        },
                        ordered)
                .keepingRows();
    }

    /** The values that are not null, in ascending order. */
    private static List<Object> present(List<Arguments> all) {
        return all.stream()
                .flatMap(arguments -> arguments.present(0))
                .sorted(Order::compare)
                .toList();
    }

    /** Of values that are equally frequent, the least. */
    private static @Nullable Object mode(List<Object> sorted) {
        Object mode = null;
        int most = 0;
        int run = 0;
        for (int i = 0; i < sorted.size(); i++) {
            run = i > 0 && Order.equal(sorted.get(i - 1), sorted.get(i)) ? run + 1 : 1;
            if (run > most) {
                most = run;
                mode = sorted.get(i);
            }
        }
        return mode;
    }

    private static @Nullable List<Object> quantiles(Site site, List<Arguments> all) {
        if (all.isEmpty()
                || all.stream().anyMatch(Arguments::hasNull)
                || all.get(0).integer(0) < 1) {
            return null;
        }
        if (all.get(0).integer(0) > MAX_QUANTILES) {
            throw site.failure("there can be at most " + MAX_QUANTILES + " quantiles");
        }
        int bins = (int) all.get(0).integer(0);
        Stream<Object> given = all.stream().map(arguments -> arguments.get(1));
        List<Object> values = (site.sorted() ? given : given.sorted(Order::compare)).toList();
        String ends = site.choice(0);
        return IntStream.rangeClosed(
                        ends.equals("MINIMUM") || ends.equals("BOTH") ? 0 : 1,
                        ends.equals("MAXIMUM") || ends.equals("BOTH") ? bins : bins - 1)
                .mapToObj(bin -> boundary(site, values, bin, bins))
                .toList();
    }

    /** The value that lies {@code bin / bins} of the way through the list. */
    private static Object boundary(Site site, List<Object> values, int bin, int bins) {
        long scaled = (values.size() - 1L) * bin;
        int index = (int) (scaled / bins);
        long part = scaled % bins;
        Object low = values.get(index);
        if (part == 0 || Order.equal(low, values.get(index + 1))) {
            return low;
        }
        Object high = values.get(index + 1);
        Type type = site.kind() == Kind.LIST ? site.type().child(0) : site.type();
        String mode = site.options().getOrDefault("rounding", "TIE_AWAY_FROM_ZERO");
        if (!(low instanceof Number from && high instanceof Number to)) {
            return values.get(Rounding.round(
                            between(BigDecimal.valueOf(index), BigDecimal.valueOf(index + 1L), part, bins), 0, mode)
                    .intValue());
        }
        if (!type.kind().isFloat()) {
            BigDecimal result =
                    Rounding.round(between(Numbers.exact(from), Numbers.exact(to), part, bins), type.scale(), mode);
            return type.is(Kind.DECIMAL)
                    ? result.setScale(type.scale(), RoundingMode.UNNECESSARY)
                    : Numbers.integer(result.longValue(), type.kind());
        }
        if (!Double.isFinite(from.doubleValue()) || !Double.isFinite(to.doubleValue())) {
            return Numbers.real(from.doubleValue() + to.doubleValue(), type.kind());
        }
        BigDecimal exact = between(new BigDecimal(from.doubleValue()), new BigDecimal(to.doubleValue()), part, bins);
        return new FloatRounding(site).round(exact.doubleValue(), () -> exact);
    }

    private static BigDecimal between(BigDecimal low, BigDecimal high, long part, int whole) {
        BigDecimal scaled = high.subtract(low).multiply(BigDecimal.valueOf(part));
        // A half is always exact, and a quotient of so many digits is slow.
        return low.add(
                whole == 2
                        ? scaled.multiply(BigDecimal.valueOf(5, 1))
                        : scaled.divide(BigDecimal.valueOf(whole), FloatRounding.ENOUGH_DIGITS));
    }
}
