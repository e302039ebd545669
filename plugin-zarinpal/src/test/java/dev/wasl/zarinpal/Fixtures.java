package dev.wasl.zarinpal;

import static dev.wasl.testkit.Outcomes.done;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class Fixtures {
    static final Map<String, Object> SECTION = Map.of("merchant_id", "0b5e1f0c-6f0e-4c55-9d3a-7f1c2a9e4b11");
    static final Map<String, Object> WITH_REFUNDS =
            Map.of("merchant_id", SECTION.get("merchant_id"), "terminal_id", "4021", "access_token", "graphql-token");
    static final String AUTHORITY = "A000000000000000000000000000000k3Xp9";
    static final CheckoutKey CHECKOUT = new CheckoutKey("W01JK7TESTKT000000000000001", false, AUTHORITY);
    /** 500,000 rials. */
    static final Money PRICE = Money.of(50_000_000, "IRR");

    private Fixtures() {}

    static Account<ZarinpalSettings> account(ScriptedGateway gateway, Map<String, Object> section, boolean live) {
        Map<String, Object> values = new HashMap<>(section);
        values.put("base_url", TestAccount.BASE_URL);
        return gateway.account(new Zarinpal().settings(new Settings(values, live)), Instant.EPOCH);
    }

    static Checkouts.Purchase purchase(Money amount) {
        return new Checkouts.Purchase(
                "A-1", amount, new Checkouts.Customer(null, null, "+989121234567"), "چای", null, "en");
    }

    static Outcome<Checkouts.Checkout> open(ScriptedGateway gateway) {
        URI back = URI.create(TestAccount.BASE_URL + "/pay/token");
        return new ZarinpalCheckouts()
                .open(
                        account(gateway, SECTION, true),
                        new Checkouts.Request(
                                CHECKOUT.reference(), purchase(PRICE), Instant.EPOCH.plusSeconds(600), back, back));
    }

    /** With another order's authority as the hint, which must never be used. */
    static Outcome<Inquiries.Answer> ask(ScriptedGateway gateway, Map<String, Object> section, Fact.Charged... booked) {
        return new ZarinpalInquiries()
                .ask(
                        account(gateway, section, true),
                        new Inquiries.Question(CHECKOUT, "A-another", List.of(booked), PRICE));
    }

    static Outcome<Confirmations.Receipt> confirm(ScriptedGateway gateway) {
        return new ZarinpalConfirmations()
                .confirm(
                        account(gateway, SECTION, true),
                        new Confirmations.Request("conf_1", AUTHORITY, PRICE, CHECKOUT));
    }

    static List<Fact> facts(Outcome<Inquiries.Answer> outcome) {
        return Findings.facts(done(outcome).findings());
    }

    static Json sent(ScriptedGateway gateway, int index) {
        return Json.parse(gateway.requests().get(index).body());
    }
}
