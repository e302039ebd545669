package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.REFUNDS;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.Page;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a statement's lines into a run, a few thousand at a time. */
final class StatementLoad implements Consumer<Reports.Line> {
    private final RunLease lease;
    private final OrderReader orderReader;
    private final List<Reports.Line> waiting = new ArrayList<>();

    StatementLoad(RunLease lease, OrderReader orderReader) {
        this.lease = lease;
        this.orderReader = orderReader;
    }

    @Override
    public void accept(Reports.Line line) {
        waiting.add(line);
        if (waiting.size() == RunLines.BATCH_SIZE) {
            flush();
        }
    }

    void flush() {
        Map<String, String> charges = chargesOfRefunds();
        waiting.replaceAll(line -> line.kind() == Reports.Kind.REFUND && charges.containsKey(line.charge())
                ? new Reports.Line(
                        line.kind(),
                        line.id(),
                        charges.get(line.charge()),
                        line.references(),
                        line.amount(),
                        line.fee(),
                        line.at())
                : line);
        new RunLines(lease).add(waiting, null);
        waiting.clear();
    }

    /** A refund's row may carry the refund's own id instead of its charge's. */
    private Map<String, String> chargesOfRefunds() {
        List<Reports.Line> refunds = waiting.stream()
                .filter(line -> line.kind() == Reports.Kind.REFUND)
                .toList();
        Columns<Reports.Line> key =
                Columns.of(REFUNDS.GATEWAY_ID, Reports.Line::charge).and(REFUNDS.MERCHANT, any -> lease.merchant());
        List<StreamKey> orders =
                lease.database().read(sql -> KeyedQuery.find(REFUNDS, key).fetch(sql, refunds)).stream()
                        .map(refund -> new StreamKey(lease.merchant(), new StreamId(refund.getOrderId())))
                        .distinct()
                        .toList();
        Map<String, String> charges = new HashMap<>();
        orderReader
                .show(new Page<>(orders, null), stream -> stream, (storedOrder, stream) -> storedOrder.order())
                .data()
                .forEachRemaining(order -> {
                    for (Refund refund : order.refunds()) {
                        int account =
                                order.payment(refund.charge().payment()).spec().account();
                        if (refund.state().gatewayId() != null
                                && account == lease.account().id()) {
                            charges.put(
                                    refund.state().gatewayId(), refund.charge().id());
                        }
                    }
                });
        return charges;
    }
}
