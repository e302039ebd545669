package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;

public record Dispute(String id, ChargeKey charge, Money amount, Fact.DisputeStatus status, Instant at) {
    public boolean holdsMoney() {
        return status == Fact.DisputeStatus.OPEN || status == Fact.DisputeStatus.LOST;
    }
}
