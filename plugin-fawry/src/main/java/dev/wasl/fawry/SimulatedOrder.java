package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A sale in Fawry's words. Only a hosted checkout has somewhere to return to, and it is paid by card. */
record SimulatedOrder(Sale sale) {
    private static final BigDecimal FEE = new BigDecimal("2.50");

    /** Fawry learns of a hosted checkout when the payer first tries to pay it. */
    boolean exists() {
        return sale.returnUrl() == null
                || sale.status() != Sale.Status.OPEN
                || !sale.transactions().isEmpty();
    }

    /** A notification, or the answer about its status. */
    Map<String, Object> message(Secret key) {
        Map<String, Object> message = fields("fawryRefNumber");
        sale.charge()
                .ifPresent(charge -> message.putAll(Json.object(
                        "paymentTime",
                        charge.at().toEpochMilli(),
                        "paymentRefrenceNumber",
                        Long.toString(charge.number()))));
        message.put("orderExpiryDate", sale.expiresAt().toEpochMilli());
        return Recipe.NOTIFICATION.signed(message, key);
    }

    Map<String, Object> chargeAnswer(Secret key) {
        Map<String, Object> answer = fields("referenceNumber");
        answer.putAll(Json.object(
                "type",
                "ChargeResponse",
                "statusCode",
                200,
                "expirationTime",
                sale.expiresAt().toEpochMilli()));
        return Recipe.CHARGE_ANSWER.signed(answer, key);
    }

    private Map<String, Object> fields(String referenceField) {
        return Json.object(
                referenceField,
                Long.toString(sale.number()),
                "merchantRefNumber",
                sale.reference(),
                "orderAmount",
                sale.amount().major(),
                "paymentAmount",
                sale.amount().major().add(FEE),
                "fawryFees",
                FEE,
                "orderStatus",
                status(),
                "paymentMethod",
                sale.returnUrl() == null ? "PAYATFAWRY" : "CARD");
    }

    private String status() {
        List<Transaction> history = sale.transactions();
        return switch (sale.status()) {
            case OPEN -> {
                if (history.isEmpty()) {
                    yield "UNPAID";
                }
                Transaction last = history.get(history.size() - 1);
                String underWay = last.stage() == Transaction.Stage.AUTHORIZED ? "AUTHORIZED" : "PENDING";
                yield last.status() == Transaction.Status.FAILED ? "FAILED" : underWay;
            }
            case EXPIRED -> "EXPIRED";
            case CANCELLED -> "CANCELED";
            case PAID -> {
                if (sale.refunded().minor() == 0) {
                    yield "PAID";
                }
                yield sale.refunded().equals(sale.amount()) ? "REFUNDED" : "PARTIAL_REFUNDED";
            }
        };
    }
}
