package dev.wasl.core.operators;

import dev.wasl.core.merchants.Merchant;
import java.util.Optional;

/**
 * Whom an operator works for: one merchant, one partner, or the whole installation.
 *
 * @param id a merchant's id, or text that cannot be one. The team's activity is logged under it
 */
public record Team(String id) {
    public static final Team ALL_MERCHANTS = new Team("*");
    private static final String PARTNER = "partner:";

    public static Team ofPartner(String partner) {
        return new Team(PARTNER + partner);
    }

    public Optional<String> partner() {
        return id.startsWith(PARTNER) ? Optional.of(id.substring(PARTNER.length())) : Optional.empty();
    }

    public boolean spansMerchants() {
        return equals(ALL_MERCHANTS) || partner().isPresent();
    }

    public boolean covers(Merchant merchant) {
        return equals(ALL_MERCHANTS)
                || id.equals(merchant.id())
                || partner()
                        .filter(partner -> partner.equals(merchant.partner()))
                        .isPresent();
    }
}
