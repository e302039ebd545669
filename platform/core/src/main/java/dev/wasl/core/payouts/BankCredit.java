package dev.wasl.core.payouts;

import dev.wasl.spi.Money;
import java.time.LocalDate;

/** Money that a bank statement shows coming in. */
public record BankCredit(LocalDate date, Money amount, String description) {}
