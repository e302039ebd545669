package dev.wasl.core.domain;

import static dev.wasl.core.domain.InMemoryOrder.NOW;
import static dev.wasl.core.domain.InMemoryOrder.assertRejected;
import static dev.wasl.core.domain.InMemoryOrder.egp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.support.Rejection;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WalletRulesTest {
    private static final Currency EGP = Currency.getInstance("EGP");

    @Test
    void aTransferIsTwoEntriesAndAnAdjustmentOne() {
        assertThat(new Postings().of(new Event.WalletTransferred("z", "a", 500, EGP, null, NOW)))
                .containsExactly(
                        new Posting(Posting.Kind.TRANSFER, "wallet:z", "transfers", egp(500), NOW, null),
                        new Posting(Posting.Kind.TRANSFER, "transfers", "wallet:a", egp(500), NOW, null));
        assertThat(new Postings().of(new Event.WalletAdjusted("a", -1, EGP, "cash", NOW)))
                .containsExactly(new Posting(Posting.Kind.ADJUSTMENT, "wallet:a", "adjustments", egp(1), NOW, null));
    }

    @Test
    void aDebtCanBeWrittenOffButNotDeepened() {
        WalletRules.requireFunds(new Event.WalletAdjusted("a", 300, EGP, "written off", NOW), wallet -> -700);

        assertRejected(
                Rejection.Code.INSUFFICIENT_FUNDS,
                "holds 0.00 EGP, less than 0.01 EGP",
                () -> WalletRules.requireFunds(new Event.WalletAdjusted("a", -1, EGP, "cash", NOW), wallet -> -700));
    }

    @Test
    void aChangeIsRefusedExactlyWhenItWouldOverdrawAndWalletsHoldWhatWasAdjusted() {
        Random random = new Random(19);
        Map<String, Long> credits = new HashMap<>();
        for (int i = 0; i < 2_000; i++) {
            int payer = random.nextInt(4);
            long amount = 1L + random.nextInt(6);
            boolean adds = random.nextInt(4) == 0;
            Event.OfWallets change = adds || random.nextBoolean()
                    ? new Event.WalletAdjusted("w" + payer, adds ? amount : -amount, EGP, "why", NOW)
                    : new Event.WalletTransferred("w" + payer, "w" + (payer + 1) % 4, amount, EGP, null, NOW);
            Runnable check =
                    () -> WalletRules.requireFunds(change, wallet -> credits.getOrDefault("wallet:" + wallet, 0L));
            if (!adds && credits.getOrDefault("wallet:w" + payer, 0L) < amount) {
                assertRejected(Rejection.Code.INSUFFICIENT_FUNDS, "less than", check::run);
                continue;
            }
            check.run();
            for (Posting entry : new Postings().of(change)) {
                credits.merge(entry.credit(), entry.amount().minor(), Long::sum);
                credits.merge(entry.debit(), -entry.amount().minor(), Long::sum);
            }
            assertThat(credits.getOrDefault("transfers", 0L)).isZero();
            assertThat(credits)
                    .allSatisfy((account, credit) -> assertThat(account.equals("adjustments") ? -credit : credit)
                            .isNotNegative());
        }
    }
}
