package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import org.jspecify.annotations.Nullable;

/** What an order costs, and the wallet that paying it tops up. */
public record Terms(Money amount, @Nullable String wallet) {}
