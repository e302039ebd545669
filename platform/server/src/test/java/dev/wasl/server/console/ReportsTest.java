package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.Program;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** One shop's books over the turn of a month, through the API and the console. Tests that write use the other shop. */
class ReportsTest {
    private static final ZoneId CAIRO = ZoneId.of("Africa/Cairo");
    private static final String ODD_WALLET = "a  b:c;%\u00a0منى";
    private static final String LONG_REASON =
            "تعويض عن تأخر توصيل الطلب وتلف جزء من محتوياته أثناء الشحن إلى المحافظة ";

    @AutoClose
    private static final Staff staff = new Staff(Map.of());

    private static final Rig rig = staff.rig;
    private static final Shop shop = staff.shop;
    private static LocalDate last;
    private static LocalDate first;
    private static String overnight;
    private static String sameDay;

    @BeforeAll
    static void keepBooks() {
        first = rig.today().plusMonths(2).withDayOfMonth(1);
        last = first.minusDays(1);
        setClock(last, 23);
        overnight = shop.create("paymob", "order", "overnight; date:2001-01-01", "expires_in", 4 * 3600);
        sameDay = shop.paid("paymob", "amount", 20_000);
        shop.paid("stripe", "wallet", ODD_WALLET, "amount", 5_000);
        setClock(first, 1);
        shop.pay(overnight);
        shop.refund(sameDay, 2_000L).expect(202);
        shop.hearAll();
        shop.post("/v1/orders", Shop.request(null, "order", "by hand", "amount", 7_000))
                .expect(201);
        shop.post("/v1/orders/by%20hand/mark_paid", Map.of("method", "cash")).expect(201);
        shop.post(
                        "/v1/transfers",
                        Map.of("from", ODD_WALLET, "to", "u7", "amount", 1_000, "currency", "EGP"),
                        "Idempotency-Key",
                        "t")
                .expect(201);
        shop.post(
                        "/v1/wallets/u7/adjustments",
                        Map.of(
                                "amount",
                                1_500,
                                "currency",
                                "KWD",
                                "reason",
                                LONG_REASON.repeat(3) + "\n    sales  1 EGP"),
                        "Idempotency-Key",
                        "a")
                .expect(201);
        setClock(first.plusDays(1), 12);
        // The first report saves the days, and the fee then arrives for one of them.
        assertThat(summary("").at("/totals/0/fees").asLong()).isZero();
        String charge = shop.payment(sameDay).at("/charges/0/transaction_id").asText();
        shop.send(new Http.Request(
                        "POST",
                        URI.create(rig.url() + "/v1/statements?provider=paymob&date=" + last),
                        Map.of(),
                        ("transaction_id,type,amount,currency,date,fee\n" + charge + ",charge,200.00,EGP," + last
                                        + " 23:00:00,4.25")
                                .getBytes(UTF_8)))
                .expect(202);
        rig.settle();
    }

    @Test
    void aSummaryGoesByTheMerchantsDaysAndAgreesWithTheDailyReport() {
        JsonNode months = summary("&by=month");

        String[] fields = {"period", "provider", "gross", "refunds", "fees", "net"};
        assertThat(texts(months.get("data"), fields))
                .containsExactly(
                        YearMonth.from(last) + " paymob 20000 0 425 19575",
                        YearMonth.from(last) + " stripe 5000 0 0 5000",
                        YearMonth.from(first) + " outside 7000 0 0 7000",
                        YearMonth.from(first) + " paymob 15000 2000 0 13000");
        assertThat(texts(months.get("providers"), "provider", "net"))
                .containsExactly("outside 7000", "paymob 32575", "stripe 5000");
        assertThat(texts(months.get("totals"), fields)).containsExactly("null null 47000 2000 425 44575");
        assertThat(texts(summary("&provider=paymob").get("data"), "period", "net"))
                .containsExactly(last + " 19575", first + " 13000");
        assertThat(texts(shop.get("/v1/reports/daily?date=" + first).expect(200).get("data"), "provider", "net"))
                .containsExactly("paymob 13000");
        assertThat(text("/v1/reports/summary?format=csv&from=" + last + "&to=" + first)
                        .lines())
                .last()
                .asString()
                .startsWith("total,total,EGP,470.00,20.00,4.25,");
    }

    @Test
    void aTrialBalanceCountsTheWholeOfItsDayOrUpToItsTime() {
        assertThat(balances("?at=" + last))
                .containsExactly(
                        "fees EGP 425 0",
                        "gateway:paymob EGP 20000 425",
                        "gateway:stripe EGP 5000 0",
                        "sales EGP 0 20000",
                        "wallet:" + ODD_WALLET + " EGP 0 5000");
        assertThat(balances("?at=" + first.atTime(0, 30).atZone(CAIRO).toInstant()))
                .isEqualTo(balances("?at=" + last));
        assertThat(balances("?wallets=total"))
                .containsExactly(
                        "fees EGP 425 0",
                        "gateway:paymob EGP 35000 2425",
                        "gateway:stripe EGP 5000 0",
                        "outside EGP 7000 0",
                        "refunds_in_flight EGP 2000 2000",
                        "sales EGP 2000 42000",
                        "transfers EGP 1000 1000",
                        "wallets EGP 1000 6000",
                        "adjustments KWD 1500 0",
                        "wallets KWD 0 1500");
        assertThat(balances("?at=9999-12-31")).isEqualTo(balances(""));
        assertThat(balances("?at=0000-01-01")).isEmpty();
    }

    @Test
    void hledgerFindsTheTrialBalanceInBothFormsOfTheJournal(@TempDir Path folder) throws IOException {
        Program hledger = Program.find("hledger", folder);
        // hledger reads a file in the locale's encoding, which may be ASCII.
        Files.writeString(
                folder.resolve("wasl.journal"),
                text("/v1/ledger/entries?format=hledger").replace("منى", "Mona").replaceAll("[^\\p{ASCII}]", ""));
        Files.writeString(
                folder.resolve("wasl.csv"),
                text("/v1/ledger/entries?format=csv").replace(ODD_WALLET, "odd").replaceAll("[^\\p{ASCII}]", ""));
        Files.writeString(folder.resolve("wasl.csv.rules"), """
                skip 1
                fields code, date, account1, amount1-in, amount1-out, unit
                decimal-mark .
                currency %unit
                account2 unbalanced
                """);
        List<String> expected = shop.list("/v1/ledger/balances").stream()
                .filter(row -> row.get("debits").asLong() != row.get("credits").asLong())
                .map(row -> String.join(
                        ",",
                        row.get("account").asText(),
                        row.get("currency").asText(),
                        BigDecimal.valueOf(
                                        row.get("debits").asLong()
                                                - row.get("credits").asLong(),
                                        Currency.getInstance(row.get("currency").asText())
                                                .getDefaultFractionDigits())
                                .toString()))
                .toList();

        Map.of("wasl.journal", "a%20%20b%3Ac%3B%25%C2%A0Mona", "wasl.csv", "odd")
                .forEach((file, wallet) -> assertThat(hledger.run(
                                        "-f",
                                        folder.resolve(file).toString(),
                                        "balance",
                                        "--flat",
                                        "--no-total",
                                        "--layout=bare",
                                        "-O",
                                        "csv")
                                .replace("\"", "")
                                .replace(wallet, ODD_WALLET)
                                .lines()
                                .skip(1))
                        .as(file)
                        .containsExactlyInAnyOrderElementsOf(expected));
    }

    @Test
    void theJournalIsPagedWithNoEntryLostAndItsDaysAreWhole() throws IOException {
        List<JsonNode> all = shop.list("/v1/ledger/entries");
        List<JsonNode> paged = Stream.iterate(
                        shop.list("/v1/ledger/entries?limit=2"),
                        page -> !page.isEmpty(),
                        page -> shop.list("/v1/ledger/entries?limit=2&after="
                                + page.get(page.size() - 1).get("id").asText()))
                .limit(20)
                .flatMap(List::stream)
                .toList();

        assertThat(paged).isEqualTo(all).hasSize(10);
        assertThat(texts(
                        shop.get("/v1/ledger/entries?from=" + last + "&to=" + last)
                                .json()
                                .get("data"),
                        "kind",
                        "debit",
                        "amount"))
                .containsExactlyInAnyOrder("charge gateway:paymob 20000", "charge gateway:stripe 5000", "fee fees 425");
        try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(
                shop.get("/v1/ledger/entries?format=xlsx").response().body()))) {
            assertThat(workbook.getFirstSheet().read()).hasSize(1 + 2 * all.size());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/reports/summary?from=2027-02-01&to=2027-01-31, to",
        "/v1/reports/summary?from=2000-01-01&to=2027-01-31, to",
        "/v1/ledger/balances?at=2027-02-30, at",
        "/v1/ledger/entries?from=2027-02-01&to=2027-01-31, to",
        "/v1/ledger/entries?after=ord_1.1.1, after",
        "/v1/ledger/entries?format=csv&limit=5, limit",
        "/v1/payments?by=paid&after=pay_1, after"
    })
    void aRequestThatCannotWorkNamesItsField(String path, String field) {
        assertThat(shop.get(path).expect(422).get("field").asText()).isEqualTo(field);
    }

    @Test
    void paymentsByTimeOfPaymentAgreeWithTheSummaryAndShowTheirFees() {
        String day = "provider=paymob&from=" + first + "&to=" + first.plusDays(1);

        assertThat(shop.list("/v1/payments?" + day)).isEmpty();
        assertThat(texts(shop.get("/v1/payments?by=paid&" + day).json().get("data"), "id", "fee", "net"))
                .containsExactly(overnight + " null null");
        assertThat(texts(
                        shop.get("/v1/payments?by=paid&provider=paymob&sort=newest&after=" + overnight)
                                .json()
                                .get("data"),
                        "id",
                        "fee",
                        "net"))
                .containsExactly(sameDay + " 425 17575");
        assertThat(shop.list("/v1/payments?by=paid&order=by%20hand&from=" + first))
                .hasSize(1);
        assertThat(shop.list("/v1/payments?by=paid&order=by%20hand&to=" + first))
                .isEmpty();
        Visitor accountant = staff.visitor("accountant");
        assertThat(accountant
                        .read(staff.path("/payments.csv?by=paid&provider=paymob&from=" + last + "&to=" + last))
                        .lines()
                        .skip(1))
                .singleElement()
                .asString()
                .startsWith(sameDay)
                .contains("," + last + "T23:00:")
                .endsWith(",200.00,4.25,EGP,175.75,");
        assertThat(accountant.read(staff.path("/payments?by=paid&q=payer%40example.com&provider=paymob&from=" + first)))
                .contains(overnight)
                .doesNotContain(sameDay);
        assertThat(accountant.read(staff.path("/payments/" + sameDay))).contains("175.75");
    }

    @Test
    void formsActOnceUnderTheOperatorsNameAndOnlyForAnAccountant() {
        Shop own = staff.other;
        String home = "/console/m/" + own.id();
        Visitor admin = staff.visitor("stranger");
        own.paid("stripe", "wallet", "friend");
        String code = own.create("fawry", "order", "A/9");

        sendTwice(
                admin,
                home + "/wallets/adjust",
                "name",
                "u/1",
                "direction",
                "add",
                "amount",
                "١٠٠",
                "currency",
                "egp",
                "reason",
                "<b>opening</b>");
        sendTwice(
                admin, home + "/wallets/transfer?name=u%2F1", "receiver", "friend", "amount", "30", "currency", "EGP");
        sendTwice(
                admin,
                home + "/orders/mark-paid?order=A%2F9",
                "method",
                "cash",
                "amount",
                "150.00",
                "date",
                first.toString());

        assertThat(texts(own.get("/v1/wallets/u%2F1/entries").json().get("data"), "balance", "actor"))
                .containsExactly("10000 operator:stranger", "7000 operator:stranger");
        assertThat(admin.read(home + "/wallets/entries?name=u%2F1")).contains("&lt;b&gt;opening", "Transfer to");
        assertThat(own.status(code)).isEqualTo("cancelled");
        assertThat(admin.read(home + "/activity"))
                .contains("Adjusted a wallet", "Transferred between wallets", "Marked an order as paid");
        String transfer = home + "/wallets/transfer?name=u%2F1";
        assertThat(admin.post(transfer, admin.form(transfer, "receiver", "freind", "amount", "1", "currency", "EGP"))
                        .body())
                .contains("Type the exact name");
        assertThat(admin.post(transfer, admin.form(transfer, "receiver", "friend", "amount", "71", "currency", "EGP"))
                        .body())
                .contains("does not hold enough");
        Visitor support = staff.visitor("support");
        assertThat(List.of(
                        "/wallets/adjust",
                        "/wallets/transfer",
                        "/orders/mark-paid",
                        "/wallets/download",
                        "/reports/download",
                        "/reports/balances/download",
                        "/reports/journal/download"))
                .allSatisfy(path ->
                        assertThat(support.get(staff.path(path)).statusCode()).isEqualTo(403));
    }

    @Test
    @Tag("slow")
    void eachPageFitsAPhoneAndPassesAxe() {
        shop.post("/v1/orders", Shop.request(null, "order", "unpaid", "description", LONG_REASON))
                .expect(201);
        String range = "?from=" + last + "&to=" + first;
        Map<String, String> pages = Map.of(
                "summary",
                "/reports" + range,
                "balances",
                "/reports/balances?",
                "journal",
                "/reports/journal" + range,
                "wallet",
                "/wallets/entries?name=u7",
                "adjust",
                "/wallets/adjust?name=u7",
                "transfer",
                "/wallets/transfer?name=u7",
                "mark-paid",
                "/orders/mark-paid?order=unpaid",
                "payments",
                "/payments?by=paid");
        try (Browser browser = new Browser()) {
            browser.open(rig.url() + "/console/login");
            browser.find("[name=name]").sendKeys("accountant", Keys.TAB, Staff.PASSWORD, Keys.ENTER);
            browser.find("nav a[href$=reports]");
            Map.of("ar", Browser.PHONE, "en", Browser.DESKTOP)
                    .forEach((language, width) -> pages.forEach((name, path) -> {
                        browser.open(rig.url() + staff.path(path) + "&lang=" + language);
                        browser.find("#export, #confirm");
                        browser.screenshot("books-" + name + "-" + language, width);
                        assertThat(browser.accessibilityViolations()).as(name).isEmpty();
                    }));
        }
    }

    private static void sendTwice(Visitor visitor, String path, Object... fields) {
        Map<String, Object> form = visitor.form(path, fields);
        assertThat(AtOnce.run(2, any -> visitor.post(path, form)))
                .allSatisfy(answer ->
                        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(303));
    }

    private static void setClock(LocalDate day, int hour) {
        rig.clock().set(day.atTime(hour, 0).atZone(CAIRO).toInstant());
        rig.settle();
    }

    private static JsonNode summary(String query) {
        return shop.get("/v1/reports/summary?from=" + last + "&to=" + first.plusDays(1) + query)
                .expect(200);
    }

    private static List<String> balances(String query) {
        return texts(
                shop.get("/v1/ledger/balances" + query).expect(200).get("data"),
                "account",
                "currency",
                "debits",
                "credits");
    }

    private static String text(String path) {
        return shop.get(path).response().text();
    }

    private static List<String> texts(JsonNode rows, String... fields) {
        return rows.valueStream()
                .map(row ->
                        Stream.of(fields).map(field -> row.get(field).asText()).collect(Collectors.joining(" ")))
                .toList();
    }
}
