package dev.wasl.server.api;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Partner;
import org.jspecify.annotations.Nullable;

/**
 * Whom a request is from and for. At least one is there.
 *
 * @param partner whose key it is, unless it is the merchant's own
 * @param merchant for whom it acts, unless it is for the partner as a whole
 */
record Principal(@Nullable Partner partner, @Nullable Merchant merchant) {}
