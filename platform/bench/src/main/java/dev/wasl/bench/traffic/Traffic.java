package dev.wasl.bench.traffic;

import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Report;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.load.Wire;
import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An endless series of payments at one host, each with the one notice that pays it. */
public abstract class Traffic {
    private static final String APPLIED = """
            select count(*) from orders o
            join charges c on (c.merchant, c.transaction_id) = (o.merchant, o.applied_charge)
            join payments p on (p.merchant, p.id) = (c.merchant, c.payment_id) and p.status = 'paid'
            join entries e on (e.merchant, e.stream) = (o.merchant, o.id) and e.amount = o.amount
            join payment_notices n on (n.merchant, n.payment_id) = (p.merchant, p.id)
            where starts_with(o.name, ?)""";

    protected final Wasl wasl;
    private final String name;
    private List<byte[]> latest = List.of();
    private int made;
    private long acknowledged;

    protected Traffic(String name, Wasl wasl) {
        this.name = name;
        this.wasl = wasl;
    }

    /** Makes the payments with these numbers, and returns their notices in the same order. */
    protected abstract Stream<Http.Request> create(List<Integer> numbers);

    public final String order(int number) {
        return name + "-" + Merchant.digits(number);
    }

    protected static long amount(int number) {
        return 5_000 + number % 900 * 50L;
    }

    protected final void post(Stream<Http.Request> payments) {
        wasl.rush(payments.map(Wire::bytesOf).toList()).requireNoFailure();
    }

    /** Makes the next payments, untimed, and then lets the sender post their notices. */
    public final Round round(int count, Function<List<byte[]>, Round> sender) {
        latest = create(IntStream.range(made, made + count).boxed().toList())
                .map(Wire::bytesOf)
                .toList();
        made += count;
        wasl.store().awaitFeed();
        wasl.store().settle();
        Round round = sender.apply(latest);
        acknowledged += round.acknowledged();
        return round;
    }

    public final Round rush(int count) {
        return round(count, wasl::rush);
    }

    /** The notices of the last round. */
    public final List<byte[]> latest() {
        return latest;
    }

    public final int made() {
        return made;
    }

    public final void check(Report report) {
        report.check("Notices acknowledged (" + name + ")", acknowledged, made);

        report.check("Payments paid, booked and with evidence (" + name + ")", applied(wasl, name + "-"), acknowledged);
    }

    /** How many orders whose names start so are paid, booked and have their evidence. */
    public static long applied(Wasl wasl, String prefix) {
        wasl.store().sql().execute("analyze orders, charges, payments, entries, payment_notices");
        return wasl.store().number(APPLIED, prefix);
    }
}
