package dev.wasl.paymob;

import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Text;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Intention API and its hosted page. The checkout's id is Paymob's order id, which callbacks sign. */
final class PaymobCheckouts implements Checkouts<PaymobSettings> {
    private static final int LONGEST_NAME = 50;

    @Override
    public List<Way> ways(PaymobSettings settings) {
        return settings.integrations().keySet().stream()
                .map(name -> new Way(wayOf(name), name))
                .toList();
    }

    private static String wayOf(String method) {
        return method.contains("wallet") ? Way.MOBILE_WALLET : method.contains("card") ? Way.CARD : method;
    }

    @Override
    public Offer offer(PaymobSettings settings, Purchase purchase) {
        checkAmount(settings, purchase).method(settings.integrations().keySet());
        if (purchase.hold() && settings.authIntegration() == null) {
            throw new InvalidField("capture", "must be automatic, because this Paymob account has no auth_integration");
        }
        if (purchase.hold()
                && purchase.method() != null
                && !wayOf(purchase.method()).equals(Way.CARD)) {
            throw new InvalidField("capture", "must be automatic, because only a card takes a hold at Paymob");
        }
        billingData(purchase);
        String method = purchase.save() ? savingMethod(settings, purchase) : purchase.method();
        return new Offer(method, Duration.ofSeconds(1), Duration.ofHours(1), Duration.ofDays(36));
    }

    /** In Oman, Paymob may round a card payment down to 10 baisa. */
    static PurchaseCheck checkAmount(PaymobSettings settings, Purchase purchase) {
        Region region = settings.region();
        return new PurchaseCheck("Paymob's region " + region.key(), purchase)
                .currency(List.of(region.currency))
                .amountMultipleOf(region == Region.OMAN ? 10 : 1);
    }

    /** Only a card can be saved, so the page offers nothing else. */
    private static String savingMethod(PaymobSettings settings, Purchase purchase) {
        PaymobSavedCards.requireMoto(settings, "save");
        return settings.integrations().keySet().stream()
                .filter(name ->
                        wayOf(name).equals(Way.CARD) && (purchase.method() == null || name.equals(purchase.method())))
                .findFirst()
                .orElseThrow(() -> new InvalidField("save", "needs a method with card in its name"));
    }

    @Override
    public Outcome<Checkout> open(Account<PaymobSettings> account, Request request) {
        PaymobSettings settings = account.settings();
        Purchase purchase = request.purchase();
        Map<String, Object> intention = intention(
                request.reference(),
                purchase,
                purchase.hold()
                        ? Stream.ofNullable(settings.authIntegration())
                                .map(Long::valueOf)
                                .toList()
                        : integrationIds(settings, purchase.method()),
                Duration.between(account.clock().instant(), request.expiresAt()),
                request.noticeUrl());
        intention.put("redirection_url", request.returnUrl().toString());
        return PaymobSettings.writer(account).post("/v1/intention/", intention).map(answer -> {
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

    static Map<String, Object> intention(
            String reference, Purchase purchase, List<Long> integrations, Duration lifetime, URI noticeUrl) {
        long amount = purchase.amount().minor();
        String title = purchase.title(LONGEST_NAME);
        return Json.object(
                "amount", amount,
                "currency", purchase.amount().currency().getCurrencyCode(),
                "payment_methods", integrations,
                "items",
                        List.of(Json.object(
                                "name", title.isBlank() ? reference : title, "amount", amount, "quantity", 1)),
                "billing_data", billingData(purchase),
                "special_reference", reference,
                "expiration", Math.max(1, lifetime.toSeconds()),
                "notification_url", noticeUrl.toString());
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
    private static Map<String, Object> billingData(Purchase purchase) {
        PurchaseCheck payer = new PurchaseCheck("Paymob", purchase);
        String[] names = payer.name().split("\\s+", 2);
        return Json.object(
                "first_name",
                Text.shorten(names[0], LONGEST_NAME),
                "last_name",
                Text.shorten(names[names.length - 1], LONGEST_NAME),
                "email",
                payer.email(),
                "phone_number",
                payer.phone());
    }
}
