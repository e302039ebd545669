package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.deliveries.DeliveryLog;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.reconciliation.Difference;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.store.Lane;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.console.overview.Figures;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Form;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleTest {
    @AutoClose
    private static final Staff staff = new Staff(Map.of());

    private static final Shop shop = staff.shop;
    private static final Visitor admin = staff.visitor("admin");

    @Test
    void oneBoxFindsAPaymentByAnythingThatACustomerQuotes() {
        Map<String, String> customer =
                Map.of("name", "Test Payer", "email", "Found@Example.com", "phone", "+201155501234");
        String payment = shop.create("fawry", "order", "B 7001", "customer", customer);
        String code = shop.payment(payment).at("/action/code").asText();
        String paid = shop.paid("stripe", "order", "7002");
        staff.other.create("fawry", "order", "B 7001", "customer", customer);

        for (String typed : List.of(
                " B 7001 ",
                payment,
                code.substring(0, 4) + " " + code.substring(4),
                "found@example.COM ",
                "٠١١ ٥٥٥٠-١٢٣٤")) {
            assertThat(found("q=" + Form.escape(typed))).as(typed).containsExactly(payment);
        }
        for (String typed : List.of(
                "\u200f٧٠٠٢",
                "#7002",
                shop.payment(paid).at("/charges/0/transaction_id").asText())) {
            assertThat(found("q=" + Form.escape(typed))).as(typed).containsExactly(paid);
        }
        assertThat(found("q=%25")).isEmpty();
        assertThat(found("q=7002&status=pending")).isEmpty();
        assertThat(found("status=paid&provider=stripe")).contains(paid).doesNotContain(payment);
        assertThat(found("provider=fawry")).contains(payment).doesNotContain(paid);
        assertThat(found("to=2020-01-01")).isEmpty();
        assertThat(admin.get(staff.path("/payments?from=2027-02-30")).statusCode())
                .isEqualTo(422);
    }

    @Test
    void pagesRunNewestFirstWithoutAGap() {
        List<String> payments = new ArrayList<>();
        for (int i = 0; i < 27; i++) {
            payments.add(
                    0,
                    shop.create(
                            "stripe",
                            "gateway_reference",
                            "pi_paged" + i,
                            "customer",
                            Map.of("email", "often@example.com")));
        }
        assertThat(found("q=often%40example.com")).isEqualTo(payments.subList(0, 25));
        assertThat(found("q=often%40example.com&after=" + payments.get(24))).isEqualTo(payments.subList(25, 27));
    }

    @Test
    void anExportHoldsEveryMatchAsTextAndOnlyAnAccountantGetsIt() {
        String payment = shop.paid("stripe", "order", "=1+1", "customer", Map.of("name", "منى عادل"));
        String path = staff.path("/payments.csv?q=" + payment);

        assertThat(admin.read(path).lines())
                .hasSize(2)
                .last()
                .asString()
                .startsWith(payment + ",'=1+1,")
                .contains(",paid,stripe,EGP,150.00,150.00,0.00,", "منى عادل");
        assertThat(staff.visitor("viewer").get(path).statusCode()).isEqualTo(403);
    }

    @Test
    void aRefundFormFiresOnceHoweverOftenItIsSent() {
        String payment = shop.paid("stripe");
        String page = staff.path("/payments/" + payment + "/refund");
        Map<String, Object> form = admin.form(page, "amount", "٢٠٫٥", "reason", "a torn box");

        assertThat(IntStream.range(0, 6)
                        .parallel()
                        .map(any -> admin.post(page, form).statusCode()))
                .containsOnly(303);
        form.put("amount", "30");
        assertThat(admin.post(page, form).body()).contains("already sent with other values");
        shop.hearAll();

        assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(2050);
        assertThat(admin.read(staff.path("/activity"))).containsOnlyOnce("20.50 EGP a torn box");
        assertThat(admin.read(staff.path("/payments/" + payment)))
                .contains("by admin", "Refund completed", "Partly refunded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-5", "1,500", "1.234", "1e2", "150.01"})
    void aDoubtfulAmountRefundsNothing(String amount) {
        String payment = shop.paid("stripe");
        String page = staff.path("/payments/" + payment + "/refund");

        assertThat(admin.post(page, admin.form(page, "amount", amount)).statusCode())
                .isEqualTo(422);
        assertThat(shop.payment(payment).get("refunds")).isEmpty();
    }

    @Test
    void everyActionNeedsItsRoleItsMerchantAndItsCsrfToken() {
        String payment = "/payments/" + shop.create("stripe");
        Visitor viewer = staff.visitor("viewer");
        Visitor stranger = staff.visitor("stranger");
        String strangersHome = "/console/m/" + staff.other.id();
        for (String action : List.of(
                payment + "/refund",
                payment + "/cancel",
                payment + "/inquire",
                "/cases/any",
                "/deliveries/any",
                "/deliveries/replay",
                "/reconciliation/upload")) {
            String path = staff.path(action);
            assertThat(viewer.post(path, viewer.form(staff.path(""), "key", "k"))
                            .statusCode())
                    .isEqualTo(403);
            assertThat(stranger.post(path, stranger.form(strangersHome, "key", "k"))
                            .statusCode())
                    .isEqualTo(404);
            assertThat(admin.post(path, viewer.form(staff.path(""), "key", "k")).statusCode())
                    .isEqualTo(403);
        }
        assertThat(stranger.post(strangersHome + payment + "/cancel", stranger.form(strangersHome, "key", "k"))
                        .statusCode())
                .isEqualTo(404);
        assertThat(staff.visitor("accountant")
                        .get(staff.path("/deliveries/replay"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(admin.read(staff.path(payment))).contains("Pending");

        admin.post(staff.path(payment + "/cancel"), admin.form(staff.path(payment + "/cancel")));
        assertThat(admin.read(staff.path(payment))).contains("This payment was cancelled");
    }

    @Test
    void aReplayFiresOnceForEachForm() {
        staff.rig.clock().advance(Duration.ofMinutes(2));
        String since = staff.rig
                .clock()
                .instant()
                .atZone(ZoneId.of("Africa/Cairo"))
                .toLocalDateTime()
                .toString();
        String payment = shop.paid("stripe");
        DeliveryLog.Attempt delivery = new DeliveryLog(staff.rig.core().database())
                .of(shop.storedOrder(payment).order())
                .get(0);

        sendTwice("/deliveries/" + delivery.id());
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(2);

        sendTwice("/deliveries/replay", "endpoint", delivery.endpoint(), "since", since, "which", "all");
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(3);
    }

    @Test
    void aPayoutTakesAPastedCurrencyAndTheActivityLogLeadsToIt() {
        HttpResponse<String> recorded = admin.submit(
                staff.path("/payouts/new"),
                "provider",
                "kashier",
                "amount",
                "10",
                "currency",
                "\u200fEGP",
                "date",
                staff.rig.today());

        assertThat(recorded.statusCode()).as(recorded.body()).isEqualTo(303);
        String payout = shop.list("/v1/payouts").get(0).get("id").asText();
        assertThat(admin.read(staff.path("/activity"))).contains(staff.path("/payouts/" + payout));
        shop.post("/v1/payouts/" + payout + "/cancel", Map.of("reason", "a test"))
                .expect(200);
    }

    private static void sendTwice(String page, Object... fields) {
        Map<String, Object> form = admin.form(staff.path(page), fields);
        for (int i = 0; i < 2; i++) {
            assertThat(admin.post(staff.path(page), form).statusCode()).isEqualTo(303);
            staff.rig.settle();
        }
    }

    @Test
    void theEvidenceHoldsEachNoticeByteForByteWithItsSignature() throws IOException {
        String payment = shop.create("stripe");
        List<Notice> notices = shop.attempt(payment, Transaction.Status.SUCCEEDED);
        staff.rig.postAll(shop.gateway("stripe"), notices);

        Map<String, String> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(
                new ByteArrayInputStream(admin.download(staff.path("/payments/" + payment + "/evidence.zip"))))) {
            for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
                files.put(file.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        assertThat(notices).isNotEmpty().allSatisfy(notice -> {
            assertThat(files).containsValue(new String(notice.body(), UTF_8));
            assertThat(files.get("notices.json")).contains(notice.headers().get("stripe-signature"));
        });
    }

    @Test
    void theReportAndTheOverviewAgreeWithWhatTheGatewaysHold() {
        Shop fresh = staff.rig.addShop();
        for (String provider : Rig.providerIds()) {
            String payment = fresh.paid(provider, "wallet", "u1");
            fresh.post("/v1/payments/" + payment + "/refunds", Map.of("amount", 1000), "Idempotency-Key", "one")
                    .expect(202);
            fresh.hearAll();
            fresh.create(provider);
            // It is refunded before Wasl hears of it, so it pays nothing and no public event tells of it.
            String returned = fresh.create(provider);
            fresh.attempt(returned, Transaction.Status.SUCCEEDED);
            fresh.gateway(provider).till().refund(fresh.sale(returned).number(), 15_000, null);
            staff.rig.core().payments().inquire(fresh.storedOrder(returned).order(), new PaymentId(returned));
            fresh.hearAll();
        }
        fresh.create("wallet", "wallet", "u1");
        Merchant merchant = staff.rig.merchants().merchant(fresh.id()).orElseThrow();
        LocalDate today = LocalDate.ofInstant(staff.rig.clock().instant(), merchant.zone());

        DailyReports reports = staff.rig.core().dailyReports();
        List<DailyReports.DayRow> week = reports.between(merchant, today.minusDays(5), today.plusDays(1));
        assertThat(week).extracting(DailyReports.DayRow::date).containsOnly(today);
        assertThat(week.stream().map(DailyReports.DayRow::totals).toList())
                .isEqualTo(reports.of(merchant, today).data())
                .hasSameSizeAs(Rig.providerIds())
                .allSatisfy(
                        row -> assertThat(List.of(row.gross(), row.refunds())).containsExactly(30_000L, 16_000L));
        MerchantDay day = new MerchantDay(today, merchant.zone());
        assertThat(new Figures(week, staff.rig.core().paymentCounts().on(fresh.id(), day.ranges(1)))
                        .success(Currency.getInstance("EGP")))
                .isEqualTo(new Figures.Success(
                        Rig.providerIds().size() * 3L + 1, Rig.providerIds().size() + 1L));
        assertThat(staff.rig.core().lastNotices().of(fresh.id())).hasSameSizeAs(Rig.providerIds());
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "ar"})
    void everyCaseKindActionAndStatusHasWords(String language) {
        Messages words = new Messages("console", Language.of(language).orElseThrow());
        Map<String, Enum<?>[]> groups = Map.of(
                "case",
                Case.Kind.values(),
                "explain",
                Case.Kind.values(),
                "action",
                Case.Action.values(),
                "status",
                Payment.Status.values(),
                "refund",
                OperationState.Status.values(),
                "lane",
                Lane.Kind.values(),
                "cancelled",
                Payment.CancelReason.values(),
                "run",
                Run.Status.values(),
                "difference",
                Difference.Kind.values(),
                "did",
                Activity.Action.values());
        groups.forEach((group, constants) ->
                assertThat(constants).allMatch(constant -> words.has(group + "." + EnumNames.of(constant)), group));
        assertThat(EventType.PUBLISHED).allMatch(type -> words.has("event." + type));
        assertThat(Case.Action.values())
                .allMatch(action -> action == Case.Action.SETTLED || words.has("effect." + EnumNames.of(action)));
    }

    private static List<String> found(String query) {
        return Pattern.compile("/payments/(pay_\\w+)\"")
                .matcher(admin.read(staff.path("/payments?" + query)))
                .results()
                .map(link -> link.group(1))
                .toList();
    }
}
