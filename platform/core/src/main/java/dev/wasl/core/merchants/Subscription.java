package dev.wasl.core.merchants;

/**
 * One endpoint's subscription to one type of event.
 *
 * @param subscriber the merchant's id, or {@code partner:} and a partner's, whose merchants all share the subscription
 */
public record Subscription(String subscriber, String endpoint, String eventType) {
    public static Subscription of(String merchant, String endpoint, String eventType) {
        return new Subscription(subscriber(merchant, endpoint), endpoint, eventType);
    }

    /** Who has the endpoint that gets this merchant's events. */
    public static String subscriber(String merchant, String endpoint) {
        return Endpoint.partnerOf(endpoint).map(Subscription::partner).orElse(merchant);
    }

    static String partner(String id) {
        return "partner:" + id;
    }
}
