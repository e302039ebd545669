package dev.wasl.core.order;

import dev.wasl.spi.Money;
import java.time.Instant;

/** What a gateway kept. The id is that of the charge, refund or dispute that it was kept for. */
public record Fee(String id, ChargeKey charge, Money amount, Instant at) {}
