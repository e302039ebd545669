package dev.wasl.server.statement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wasl.core.store.Verifier;
import dev.wasl.server.rig.Reply;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Money goes from the gateways to the bank, and the books say where it is on each day. */
@Tag("slow")
class PayoutsTest extends BooksTest {

    /**
     * Three gateways sell every third day for a month, refund now and then, and pay out every ninth day. The files are
     * written as each gateway would, and keep their own sums.
     */
    @Test
    void aMonthClosesFromFilesToBankWithEveryTotalAgreeing() {
        Random random = new Random(19);
        Map<String, MonthOfFiles> gateways = new TreeMap<>();
        Stream.of("stripe", "fawry", "paymob")
                .forEach(provider -> gateways.put(provider, new MonthOfFiles(provider, books)));
        StringBuilder bank = new StringBuilder(day + ",Rent,9000.00,\n" + day + ",Cash deposit,,500.00\n");
        for (int days = 0; days <= 30; days += 3) {
            rig.clock().set(day.plusDays(days).atTime(12, 0).atZone(Books.CAIRO).toInstant());
            for (MonthOfFiles gateway : gateways.values()) {
                if (days > 0 && days % 9 == 0) {
                    bank.append(gateway.payOut(days == 18));
                }
                gateway.sell(20_000 + random.nextInt(80_000), days % 12 == 3);
            }
        }
        LocalDate last = rig.today();

        for (int round = 0; round < 2; round++) {
            gateways.forEach((provider, gateway) -> assertThat(Books.fields(
                            books.compareFile(provider, gateway.file()), "status", "differences", "outside"))
                    .as(provider)
                    .isEqualTo("equal 0 0"));
            assertThat(Books.fields(books.tickOff(bank.toString()), "already_deposited", "unmatched_count"))
                    .isEqualTo(round == 0 ? "0 1" : "8 1");

            assertThat(books.owed(last))
                    .isEqualTo(
                            gateways.values().stream().map(MonthOfFiles::owed).toList());
            assertThat(balances()).isEqualTo(MonthOfFiles.ledgerOf(gateways.values()));
        }
        JsonNode month = shop.get("/v1/reports/summary?from=" + day + "&to=" + last)
                .expect(200)
                .at("/totals/0");
        assertThat(month.get("net").asLong() - month.get("payouts").asLong())
                .isEqualTo(balances().get("gateways"));
        assertThat(month.get("fee_tax").asLong())
                .isPositive()
                .isEqualTo(balances().get("fee_tax"));
        assertThat(shop.list("/v1/payouts"))
                .hasSize(9)
                .allSatisfy(payout -> assertThat(
                                shop.get("/v1/payouts/" + payout.get("id").asText())
                                        .json()
                                        .at("/breakdown/unexplained")
                                        .asLong())
                        .isZero());
        assertThat(shop.list("/v1/cases"))
                .map(each -> each.get("kind").asText())
                .containsExactly("payout_failed");
        assertThat(shop.list("/v1/reconciled-days?from=" + day.plusDays(1) + "&to=" + day.plusDays(23)))
                .map(each -> each.get("status").asText())
                .containsOnly("equal");
    }

    @Test
    void stripesReportBringsPayoutsWithWhatTheyPaidForAndTheirFailures() {
        String payment = shop.paid("stripe");
        String byHand = record("stripe", 14_000, null).expectId(201);
        long now = rig.clock().instant().getEpochSecond();
        Map<String, Object> fee = movement("txn_fee", "fee", -550, now, null);
        List<Object> extra = new ArrayList<>(List.of(fee, movement("txn_po", "payout", -14_000, now + 1, "po_1")));
        shop.gateway("stripe").intercept((request, gateway) -> {
            if (!request.url().getPath().endsWith("balance_transactions")) {
                return gateway.send(request);
            }
            String all =
                    request.url().toString().replace("payout=po_1", "created%5Bgte%5D=0&created%5Blt%5D=" + (now + 1));
            List<Object> data = new ArrayList<>(extra);
            Reply.parse(gateway.send(new Http.Request("GET", URI.create(all), request.headers(), request.body()))
                            .body())
                    .get("data")
                    .forEach(each -> data.add(new ObjectMapper().convertValue(each, Object.class)));
            return Http.Response.json(200, Map.of("data", data, "has_more", false));
        });

        assertThat(Books.fields(books.askTheGateway("stripe", day), "status", "payouts", "fees_booked"))
                .isEqualTo("equal 1 2");
        JsonNode payout = shop.get("/v1/payouts/" + byHand).expect(200);
        assertThat(shop.list("/v1/payouts")).hasSize(1);
        assertThat(payout.get("reference").asText()).isEqualTo("po_1");
        assertThat(Books.fields(payout.get("breakdown"), "charges", "fees", "account_fees", "unexplained"))
                .isEqualTo("15000 -450 -550 0");
        assertThat(shop.list("/v1/payouts/" + byHand + "/lines")
                        .get(0)
                        .get("payment")
                        .asText())
                .isEqualTo(payment);

        assertThat(Books.fields(shop.payment(payment), "fee", "net", "payout")).isEqualTo("450 14550 " + byHand);

        LocalDate next = books.tomorrowAt(12);
        extra.add(movement(
                "txn_back", "payout_reversal", 14_000, rig.clock().instant().getEpochSecond(), "po_1"));
        books.askTheGateway("stripe", next);
        books.askTheGateway("stripe", day);
        assertThat(books.owed(day)).containsExactly("stripe EGP 0 null 14000");
        assertThat(books.owed(next)).containsExactly("stripe EGP 14000 " + day + " 0");
        assertThat(shop.list("/v1/cases?kind=payout_failed")).hasSize(1);
    }

    @Test
    void aFeeThatStripeGivesBackIsBookedOnceWithItsTaxAndExplainsItsPayout() {
        long now = rig.clock().instant().getEpochSecond();
        Map<String, Object> won = new HashMap<>(movement("txn_won", "dispute_reversal", 0, now, null));
        won.putAll(Json.object("fee", -1140, "fee_details", List.of(Map.of("type", "tax", "amount", -140))));
        List<Object> data = List.of(won, movement("txn_po", "payout", -1140, now, "po_1"));
        shop.gateway("stripe")
                .intercept((request, gateway) -> Http.Response.json(200, Map.of("data", data, "has_more", false)));

        books.askTheGateway("stripe", day);
        books.compareFile(
                "stripe", ExportsTest.STRIPE_BALANCE + "txn_won,adjustment,ch_1,1.00,-11.40,12.40,egp," + day + ",,,");

        assertThat(balances()).containsEntry("fees", -1000L).containsEntry("fee_tax", -140L);
        String payout = shop.list("/v1/payouts").get(0).get("id").asText();
        assertThat(Books.fields(
                        shop.get("/v1/payouts/" + payout).json().get("breakdown"), "account_fees", "unexplained"))
                .isEqualTo("1000 0");
    }

    @Test
    void aPayoutEnteredByHandIsBookedOnceAndAMistakeCanBeUndone() {
        shop.paid("paymob");
        String mistyped = record("paymob", 41_000, "S-1").expectId(201);
        String file = Books.HEADER + "S-1,payout,140.00,EGP," + day + ",";

        assertThat(record("paymob", 41_000, "S-1").expectId(201)).isEqualTo(mistyped);
        assertThat(record("paymob", 14_000, "S-1").problem()).isEqualTo("409 reference_taken");
        assertThat(books.differences(books.compareFile("paymob", file)))
                .containsExactly("amount payout S-1 41000 14000");
        assertThat(rig.addShop()
                        .post("/v1/payouts/" + mistyped + "/cancel", Map.of())
                        .status())
                .isEqualTo(404);

        shop.post("/v1/payouts/" + mistyped + "/cancel", Map.of("reason", "typo"))
                .expect(200);
        assertThat(Books.outcome(books.compareFile("paymob", file))).isEqualTo("equal 0");
        String path = "/v1/payouts/"
                + shop.list("/v1/payouts?status=in_transit").get(0).get("id").asText();
        shop.post(path + "/deposit", Map.of("bank", "cib")).expect(200);
        assertThat(books.tickOff(day + ",Paymob,,140.00")
                        .get("already_deposited")
                        .asLong())
                .isEqualTo(1);
        assertThat(balances()).containsEntry("bank:cib", 14_000L).containsEntry("gateways", 1_000L);

        shop.post(path + "/fail", Map.of("reason", "returned by the bank")).expect(200);
        assertThat(shop.post(path + "/deposit", Map.of()).problem()).isEqualTo("409 invalid_state");
        assertThat(balances()).containsOnly(Map.entry("gateways", 15_000L), Map.entry("sales", -15_000L));
    }

    @Test
    void anotherAccountsFileBooksNoPayoutAndNoFee() {
        JsonNode run = books.compare(
                "paymob", day, "404,charge,9,EGP," + day, "F-1,fee,1,EGP," + day, "S-1,payout,8,EGP," + day);

        assertThat(Books.fields(run, "status", "differences", "outside")).isEqualTo("different 1 2");
        assertThat(balances()).isEmpty();
    }

    @Test
    void verifyFindsAPayoutRowThatItsEventsDoNotGive() {
        String id = record("paymob", 100, null).expectId(201);
        LongConsumer setAmount = amount -> rig.core()
                .database()
                .write(sql -> sql.execute("update wasl.payouts set amount = ? where id = ?", amount, id));

        setAmount.accept(101);
        assertThat(Verifier.verify(rig.core().database()).problems())
                .singleElement()
                .asString()
                .contains(id, "101");
        setAmount.accept(100);
    }

    private Reply record(String provider, long amount, String reference) {
        return shop.post(
                "/v1/payouts",
                Json.object(
                        "provider",
                        provider,
                        "amount",
                        amount,
                        "currency",
                        "EGP",
                        "date",
                        day.toString(),
                        "reference",
                        reference),
                "Idempotency-Key",
                "k" + amount);
    }

    private static Map<String, Object> movement(String id, String category, long amount, long created, String source) {
        return Json.object(
                "id",
                id,
                "reporting_category",
                category,
                "amount",
                amount,
                "fee",
                0,
                "currency",
                "egp",
                "created",
                created,
                "source",
                source);
    }

    /** Debits are positive, and the gateways' accounts are added together. */
    private Map<String, Long> balances() {
        Map<String, Long> balances = new TreeMap<>();
        for (JsonNode row : shop.list("/v1/ledger/balances?at=" + rig.today().plusDays(2))) {
            balances.merge(
                    row.get("account").asText().replaceFirst("gateway:.*", "gateways"),
                    row.get("debits").asLong() - row.get("credits").asLong(),
                    Long::sum);
        }
        balances.values().removeIf(amount -> amount == 0);
        return balances;
    }
}
