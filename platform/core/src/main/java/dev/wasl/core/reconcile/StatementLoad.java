package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.REFUNDS;

import dev.wasl.core.database.Query;
import dev.wasl.core.history.Stories;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.order.Refund;
import dev.wasl.core.request.Page;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a statement's lines into a run, a few thousand at a time. */
final class StatementLoad implements Consumer<Reports.Line> {
    private final Turn turn;
    private final Stories stories;
    private final List<Reports.Line> waiting = new ArrayList<>();

    StatementLoad(Turn turn, Stories stories) {
        this.turn = turn;
        this.stories = stories;
    }

    @Override
    public void accept(Reports.Line line) {
        waiting.add(line);
        if (waiting.size() == Lines.AT_ONCE) {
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
        new Lines(turn).add(waiting, null);
        waiting.clear();
    }

    /** A refund's row may carry the refund's own id instead of its charge's. */
    private Map<String, String> chargesOfRefunds() {
        List<List<String>> ids = waiting.stream()
                .filter(line -> line.kind() == Reports.Kind.REFUND)
                .map(line -> List.of(turn.merchant(), line.charge()))
                .toList();
        List<StreamKey> orders = turn
                .database()
                .read(sql -> Query.find(REFUNDS, List.of(REFUNDS.MERCHANT, REFUNDS.GATEWAY_ID), ids)
                        .fetch(sql))
                .stream()
                .map(refund -> new StreamKey(turn.merchant(), refund.getOrderId()))
                .distinct()
                .toList();
        Map<String, String> charges = new HashMap<>();
        stories.show(new Page<>(orders, null), stream -> stream, (story, stream) -> story.order())
                .data()
                .forEachRemaining(order -> {
                    for (Refund refund : order.refunds()) {
                        int account = order.payment(refund.charge().payment())
                                .intent()
                                .account();
                        if (refund.gatewayId() != null
                                && account == turn.account().id()) {
                            charges.put(refund.gatewayId(), refund.charge().id());
                        }
                    }
                });
        return charges;
    }
}
