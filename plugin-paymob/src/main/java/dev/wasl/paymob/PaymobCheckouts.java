package dev.wasl.paymob;

import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Intention API and its hosted page. The checkout's id is Paymob's order id, which callbacks sign. */
final class PaymobCheckouts implements Checkouts<PaymobSettings> {
    private static final int LONGEST_NAME = 50;

    @Override
    public Offer offer(PaymobSettings settings, Purchase purchase) {
        Region region = settings.region();
        if (!purchase.amount().currency().getCurrencyCode().equals(region.currency)) {
            throw new InvalidField("currency", "must be " + region.currency + " for Paymob's region " + region.key());
        }
        if (purchase.method() != null && !settings.integrations().containsKey(purchase.method())) {
            throw new InvalidField(
                    "method", "must be one of " + settings.integrations().keySet());
        }
        if (region == Region.OMAN && purchase.amount().minor() % 10 != 0) {
            throw new InvalidField(
                    "amount", "must be a multiple of 10 baisa, since Paymob may round a card payment down");
        }
        billingData(purchase.customer());
        return new Offer(purchase.method(), Duration.ofSeconds(1), Duration.ofHours(1), Duration.ofDays(36));
    }

    @Override
    public Outcome<Checkout> open(Account<PaymobSettings> account, Request request) {
        PaymobSettings settings = account.settings();
        Purchase purchase = request.purchase();
        long amount = purchase.amount().minor();
        String title = Stream.of(purchase.description(), purchase.order())
                .filter(text -> text != null && !text.isBlank())
                .findFirst()
                .orElse(request.reference());
        Map<String, Object> intention = Json.object(
                "amount", amount,
                "currency", purchase.amount().currency().getCurrencyCode(),
                "payment_methods", integrationIds(settings, purchase.method()),
                "items", List.of(Json.object("name", shortened(title), "amount", amount, "quantity", 1)),
                "billing_data", billingData(purchase.customer()),
                "special_reference", request.reference(),
                "expiration",
                        Math.max(
                                1,
                                Duration.between(account.clock().instant(), request.expiresAt())
                                        .toSeconds()),
                "notification_url", request.noticeUrl().toString(),
                "redirection_url", request.returnUrl().toString());
        return account.http()
                .send(settings.write("/v1/intention/", intention))
                .outcome()
                .map(response -> {
                    Json answer = response.json();
                    String order = answer.get("intention_order_id").text();
                    String query = Form.encode(Json.object(
                            "publicKey",
                            settings.publicKey(),
                            "clientSecret",
                            answer.get("client_secret").text()));
                    URI page = URI.create(settings.baseUrl() + "/unifiedcheckout/?" + query);
                    return new Checkout(new Action.Redirect(page), order, List.of(order));
                });
    }

    /** As numbers: Paymob reads a string as a method's name. It refuses OmanNet without the card integration. */
    private static List<Long> integrationIds(PaymobSettings settings, @Nullable String method) {
        boolean withCard = settings.region() == Region.OMAN && method != null && method.matches("(?i)oman.?net");
        return settings.integrations().entrySet().stream()
                .filter(integration -> method == null
                        || method.equals(integration.getKey())
                        || (withCard && integration.getKey().equals("card")))
                .map(integration -> Long.valueOf(integration.getValue()))
                .distinct()
                .toList();
    }

    /** Paymob insists on a last name, so a single name serves as both. */
    private static Map<String, Object> billingData(Customer customer) {
        String[] names = required("customer.name", customer.name()).split("\\s+", 2);
        return Json.object(
                "first_name", shortened(names[0]),
                "last_name", shortened(names[names.length - 1]),
                "email", required("customer.email", customer.email()),
                "phone_number", required("customer.phone", customer.phone()));
    }

    private static String required(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw new InvalidField(field, "is required by Paymob");
        }
        return value.strip();
    }

    private static String shortened(String name) {
        return name.codePoints()
                .limit(LONGEST_NAME)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }
}
