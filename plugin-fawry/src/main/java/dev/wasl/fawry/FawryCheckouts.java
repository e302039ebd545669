package dev.wasl.fawry;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A reference code, whose checkout id is the code, or a hosted link, which has no id until the payer uses it. */
final class FawryCheckouts implements Checkouts<FawrySettings> {
    private static final String REFERENCE = "reference";
    private static final String HOSTED = "hosted";
    private static final int MAX_DESCRIPTION = 265;

    @Override
    public List<Way> ways(FawrySettings settings) {
        return List.of(new Way("fawry", REFERENCE), new Way("fawry", HOSTED));
    }

    @Override
    public Offer offer(FawrySettings settings, Purchase purchase) {
        new PurchaseCheck("Fawry", purchase).currency(List.of(Fawry.CURRENCY)).method(List.of(REFERENCE, HOSTED));
        payer(purchase);
        String method = requireNonNullElse(purchase.method(), REFERENCE);
        Duration usual = method.equals(HOSTED) ? Duration.ofHours(1) : Duration.ofHours(48);
        return new Offer(method, Duration.ofSeconds(1), usual, Duration.ofDays(30));
    }

    @Override
    public Outcome<Checkout> open(Account<FawrySettings> account, Request request) {
        Purchase purchase = request.purchase();
        BigDecimal amount = purchase.amount().major();
        String description = purchase.title(MAX_DESCRIPTION);
        Map<String, Object> order = Json.object(
                "merchantCode", account.settings().merchantCode(),
                "merchantRefNum", request.reference(),
                "description", description,
                "language", purchase.language().equals("ar") ? "ar-eg" : "en-gb",
                "chargeItems",
                        List.of(Json.object(
                                "itemId",
                                request.reference(),
                                "description",
                                description,
                                "price",
                                amount,
                                "quantity",
                                1)),
                "paymentExpiry", request.expiresAt().toEpochMilli(),
                "orderWebHookUrl", request.noticeUrl().toString());
        order.putAll(payer(purchase));
        List<String> references = List.of(request.reference());
        if (HOSTED.equals(purchase.method())) {
            order.putAll(Json.object("returnUrl", request.returnUrl().toString(), "authCaptureModePayment", false));
            return Endpoint.HOSTED
                    .call(account, order)
                    .outcome()
                    .map(response -> new Checkout(link(response), null, references));
        }
        order.putAll(Json.object("paymentMethod", "PAYATFAWRY", "amount", amount, "currencyCode", Fawry.CURRENCY));
        return Endpoint.CHARGE
                .call(account, order)
                .outcome()
                .map(response -> code(response.json(), request.reference()))
                .map(code -> new Checkout(new Action.Code(code), code, references));
    }

    private static Map<String, Object> payer(Purchase purchase) {
        String phone = purchase.customer().phone();
        if (phone == null || !phone.matches("\\+201[0125]\\d{8}")) {
            throw new InvalidField("customer.phone", "is required by Fawry, and must be an Egyptian mobile number");
        }
        String email = new PurchaseCheck("Fawry", purchase).email();
        return Json.object(
                "customerName",
                purchase.customer().name(),
                "customerMobile",
                phone.substring("+2".length()),
                "customerEmail",
                email);
    }

    private static String code(Json answer, String reference) {
        String code = answer.get("referenceNumber").text();
        Json echoed = answer.get("merchantRefNumber");
        if (code.isBlank() || (echoed.isPresent() && !echoed.is(reference))) {
            throw new Malformed("Fawry's answer has no code for " + reference);
        }
        return code;
    }

    private static Action link(Http.Response response) {
        try {
            return new Action.Redirect(new URI(response.text().strip()));
        } catch (URISyntaxException e) {
            throw new Malformed("Fawry's answer is not a link");
        }
    }
}
