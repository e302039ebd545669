package dev.wasl.spi.simulator;

import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gateway's side of the wire. The host adds the checkout page, and the delays, repeats and losses. */
public interface Simulator<S> {
    /** Send this wherever the gateway sends a card's token. The suite fails a plugin that lets it be stored. */
    String CARD_TOKEN = "simulated-card-token-7f3a9c";

    /** A test account's settings, without {@code base_url}. Build every secret from the seed, so that accounts differ. */
    Map<String, Object> settings(String seed);

    /** Answers as the gateway's API would, and refuses wrong credentials and signatures as it would. For a plugin with a connector, see {@link SimulatedChannel}. */
    Http.Response answer(S settings, Till till, Http.Request request);

    /**
     * The signed notices that the gateway sends for a change; none if it sends none.
     *
     * @param cause the transaction that is new or changed, or null if the sale expired or was cancelled
     */
    List<Notice> notices(S settings, Sale sale, @Nullable Transaction cause, Instant now);

    /** The id under which Wasl knows a paid sale's charge. */
    String chargeId(Sale sale);

    /** A token that a merchant could import, for a plugin with saved cards. It holds {@link #CARD_TOKEN} if the form of a token allows. */
    default String cardToken() {
        return CARD_TOKEN;
    }

    /** The states of a {@link Till} that not every gateway has, and that this simulator shows as its gateway would. */
    default Set<Feature> features() {
        return Set.of();
    }

    /** The suite drives each one that is declared. It learns of confirmations and final declines from {@link Sale#rules}. */
    enum Feature {
        /** A payment from {@link Till#authorize}. */
        AUTHORIZATIONS,
        /** A refund that {@link Till#nextRefund} made pending, and its later settlement. */
        PENDING_REFUNDS,
        /** A refund that {@link Till#nextRefund} made fail. */
        FAILED_REFUNDS
    }
}
