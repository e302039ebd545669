package dev.wasl.server.statement;

import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.reconciliation.SavedLayouts;
import dev.wasl.spi.call.StatementLayout;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The formats in which a merchant's files may come, in the order in which they are tried: what an operator chose, what the
 * configuration says, and what the plugin describes.
 *
 * @param configured by merchant and provider
 */
public record StatementFormats(BiFunction<String, String, StatementFormat> configured, SavedLayouts saved) {
    /** @param source a provider, or {@link SavedLayouts#BANK} */
    public List<StatementFormat> of(Merchant merchant, String source) {
        StatementFormat base = base(merchant, source);
        Stream<StatementFormat> known = source.equals(SavedLayouts.BANK)
                ? BankFile.USUAL.stream()
                : Stream.concat(
                        Stream.of(base),
                        described(merchant.requireAccount(source)).stream().map(base::applyTo));
        return Stream.concat(saved.of(merchant.id(), source).stream().map(base::applyTo), known)
                .toList();
    }

    /** What an operator's choice of columns builds on. */
    public StatementFormat base(Merchant merchant, String source) {
        return source.equals(SavedLayouts.BANK) ? BankFile.USUAL.get(0) : configured.apply(merchant.id(), source);
    }

    private static List<StatementLayout> described(GatewayAccount<?> account) {
        return account.guarded(() -> account.provider()
                .statements()
                .map(statements -> List.copyOf(statements.layouts()))
                .orElse(List.of()));
    }
}
