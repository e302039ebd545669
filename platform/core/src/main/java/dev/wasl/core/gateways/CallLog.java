package dev.wasl.core.gateways;

import static dev.wasl.core.schema.Tables.GATEWAY_CALLS;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.GatewayCallsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.call.Outcome;
import java.time.Instant;
import java.util.List;
import org.jooq.Records;
import org.jspecify.annotations.Nullable;

/** Calls that changed nothing, and so are in no history. They tell a person why a payment or a refund is waiting. */
public record CallLog(Database database) {
    private static final int MAX_SHOWN = 50;

    public enum Kind {
        CHECKOUT,
        INQUIRY,
        OPERATION
    }

    /** @param problem null if the gateway answered */
    public record Call(String kind, @Nullable String problem, Instant at) {}

    /** For a job's result to log. */
    static GatewayCallsRecord row(
            Environment environment, String merchant, PaymentId payment, Kind kind, Outcome<?> outcome) {
        return new GatewayCallsRecord()
                .setMerchant(merchant)
                .setPaymentId(payment.value())
                .setId(environment.ids().next("call"))
                .setKind(EnumNames.of(kind))
                .setProblem(outcome instanceof Outcome.Done ? null : GatewayCalls.reasonOf(outcome))
                .setCalledAt(environment.now());
    }

    /** Newest first. */
    public List<Call> latest(String merchant, PaymentId payment) {
        return database.read(sql -> sql.select(GATEWAY_CALLS.KIND, GATEWAY_CALLS.PROBLEM, GATEWAY_CALLS.CALLED_AT)
                .from(GATEWAY_CALLS)
                .where(GATEWAY_CALLS.MERCHANT.eq(merchant), GATEWAY_CALLS.PAYMENT_ID.eq(payment.value()))
                .orderBy(GATEWAY_CALLS.ID.desc())
                .limit(MAX_SHOWN)
                .fetch(Records.mapping(Call::new)));
    }
}
