package dev.wasl.core.domain;

import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.Money;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Nothing that the merchant asks for overdraws a wallet. Only a gateway can, by taking back a top-up. */
public final class WalletRules {
    private WalletRules() {}

    /** @param balances gives a wallet's balance in the change's currency */
    public static void requireFunds(Event.OfWallets change, ToLongFunction<String> balances) {
        change.changes().forEach((wallet, amount) -> {
            if (amount < 0) {
                requireFunds(balances.applyAsLong(wallet), new Money(-amount, change.currency()));
            }
        });
    }

    static void requireFunds(long balance, Money amount) {
        if (balance < amount.minor()) {
            throw new Rejection(
                    Rejection.Code.INSUFFICIENT_FUNDS,
                    Message.of(
                            "wallet_short",
                            "the wallet holds {0}, less than {1}",
                            amount.withMinor(Math.max(0, balance)),
                            amount));
        }
    }

    /** One entry for each wallet, starting with the one that pays. */
    static List<Posting> postingsOf(Event.OfWallets change) {
        boolean isTransfer = change instanceof Event.WalletTransferred;
        String other = isTransfer ? LedgerAccount.TRANSFERS : LedgerAccount.ADJUSTMENTS;
        return change.changes().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(each -> {
                    String wallet = LedgerAccount.wallet(each.getKey());
                    boolean leaves = each.getValue() < 0;
                    return new Posting(
                            isTransfer ? Posting.Kind.TRANSFER : Posting.Kind.ADJUSTMENT,
                            leaves ? wallet : other,
                            leaves ? other : wallet,
                            new Money(Math.abs(each.getValue()), change.currency()),
                            change.at(),
                            null);
                })
                .toList();
    }
}
