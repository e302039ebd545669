package dev.wasl.bench.scenario;

import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Lab;
import dev.wasl.bench.lab.Merchant;
import dev.wasl.bench.lab.Wasl;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.seed.Seed;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.config.StarterConfig;
import dev.wasl.server.console.Passwords;
import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Each page and search of the console, on one host with ten thousand payments and one with a million. */
final class ConsolePages {
    private static final String PASSWORD = "a password for the benchmark";
    private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"");
    private static final int DAYS = 90;
    private static final int ROUNDS = 5;
    private static final int REQUESTS = 20;

    /** @param shows text that the page must hold, so that an empty one cannot pass as a fast one */
    private record Page(String name, String path, String shows) {}

    private record Site(Wasl wasl, String cookie, List<Page> pages) {
        Http.Request request(String path) {
            return Http.Request.of("GET", "/console/m/shop" + path).header("cookie", cookie);
        }

        String read(String path) {
            return wasl.send(request(path)).text();
        }

        Round time(int page) {
            return wasl.repeat(request(pages.get(page).path()), REQUESTS);
        }
    }

    private ConsolePages() {}

    static void run(Lab lab) {
        Site small = site(lab, 10_000);
        Site large = site(lab, lab.scaled(1_000_000));
        List<Integer> pages = IntStream.range(0, small.pages().size()).boxed().toList();
        for (int warming = 0; warming < 2; warming++) {
            pages.forEach(page -> List.of(small, large).forEach(site -> site.time(page)));
        }
        for (int page : pages) {
            List<Round> few = new ArrayList<>();
            List<Round> many = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                few.add(small.time(page));
                many.add(large.time(page));
            }
            double before = Round.sum(few).millisAt(50);
            double after = Round.sum(many).millisAt(50);
            String measure = String.format(
                    Locale.ROOT,
                    "%s: median %.1f ms, then %.1f ms",
                    small.pages().get(page).name(),
                    before,
                    after);
            lab.report().atMost(measure, after / before, 2, "times");
            if (small.pages().get(page).name().startsWith("Search")) {
                lab.report().atMost(small.pages().get(page).name(), after, 100, "ms");
            }
        }
    }

    private static Site site(Lab lab, int payments) {
        Merchant shop = new Merchant("shop").at(lab.gateway("stripe")).at(lab.gateway("fawry"));
        LoopbackServer app = lab.own(new LoopbackServer(request -> Http.Response.json(200, Map.of())));
        shop.with("endpoints", List.of(Map.of("url", app.url(), "secret", StarterConfig.newEndpointSecret())));
        Wasl wasl = lab.host(
                List.of(shop),
                "operators",
                List.of(Map.of(
                        "name",
                        "admin",
                        "password_hash",
                        Passwords.hash(PASSWORD),
                        "role",
                        "admin",
                        "merchants",
                        List.of("shop"))));
        Seed.topUps(wasl, shop, "regular", payments / 100);
        Seed seed = Seed.paid(wasl, shop, payments - payments / 100, DAYS);
        Json kiosk = wasl.ask(shop.payment("fawry", "kiosk", 15_000, 99_999_999).header("prefer", "wait=10"));
        int middle = seed.count() / 2;
        String payment = wasl.ask(shop.get("/v1/payments?order=" + seed.order(middle)))
                .get("data")
                .list()
                .get(0)
                .get("id")
                .text();
        Site site = new Site(
                wasl,
                logIn(wasl),
                pages(seed, middle, payment, kiosk.get("action.code").text()));

        lab.report()
                .check(
                        "Paid payments",
                        wasl.store().number("select count(*) from payments where status = 'paid'"),
                        payments + 2L * Seed.MODELS);
        lab.report()
                .checkNone(
                        "Pages that lack what they should show",
                        site.pages().stream()
                                .filter(page -> !site.read(page.path()).contains(page.shows()))
                                .toList());
        wasl.store().settle();
        return site;
    }

    private static List<Page> pages(Seed seed, int number, String payment, String code) {
        LocalDate day = LocalDate.ofInstant(seed.time(number), ZoneOffset.UTC);
        return List.of(
                new Page("Overview of 90 days", "?days=90", "<meter"),
                new Page("Payments", "/payments", "/payments/pay_"),
                new Page("Payments, halfway back", "/payments?after=" + payment, seed.order(number - 1)),
                new Page("Filter: paid", "/payments?status=paid", "/payments/pay_"),
                new Page("Filter: a rare status", "/payments?status=pending", "kiosk"),
                new Page("Filter: a rare provider", "/payments?provider=fawry", "kiosk"),
                new Page("Filter: one day", "/payments?from=" + day + "&to=" + day, "/payments/pay_"),
                search("order", seed.order(number), payment),
                search("payment id", payment, "/payments/" + payment),
                search("transaction id", seed.transactionId(number), payment),
                search("payment code", code, "kiosk"),
                search("phone", Merchant.phone(number), payment),
                search("e-mail", Merchant.email(number), payment),
                search("part of an order", Merchant.digits(number).substring(2), payment),
                search("a part that most orders have", "seed", "/payments/pay_"),
                search("a name that all have", "payer test", "/payments/pay_"),
                search("a name that nobody has", "منى عادل", "No payment matches"),
                search("card and amount", "4242 49.50", "No payment matches"),
                search("no match", "nothing-like-it", "No payment matches"),
                new Page("A payment", "/payments/" + payment, "Ledger entry"),
                new Page("Its refund form", "/payments/" + payment + "/refund", "At most"),
                new Page("Its evidence", "/payments/" + payment + "/evidence", "SHA-256"),
                new Page("Cases", "/cases", "Nothing needs your attention"),
                new Page("Reconciliation", "/reconciliation", "Earlier days"),
                new Page("Daily report", "/reconciliation/report?date=" + day, "Stripe"),
                new Page("Deliveries", "/deliveries", "/payments/pay_"),
                new Page("Failed deliveries", "/deliveries?show=failed", "There is nothing here"),
                new Page("Wallets", "/wallets", "regular"),
                new Page("A wallet", "/wallets/entries?name=regular", "Top-up"),
                new Page("Providers", "/providers", "/webhooks/stripe"),
                new Page("Activity", "/activity", "Logged in"));
    }

    private static Page search(String by, String text, String shows) {
        return new Page("Search: " + by, "/payments?q=" + Form.escape(text), shows);
    }

    /** Returns the session's cookie. */
    private static String logIn(Wasl wasl) {
        Http.Response form = wasl.send(Http.Request.of("GET", "/console/login"));
        String csrf =
                CSRF.matcher(form.text()).results().findFirst().orElseThrow().group(1);
        return cookieOf(wasl.send(Http.Request.of("POST", "/console/login")
                .header("cookie", cookieOf(form))
                .form(Map.of("csrf", csrf, "name", "admin", "password", PASSWORD))));
    }

    private static String cookieOf(Http.Response response) {
        return requireNonNull(response.headers().get("set-cookie")).split(";", 2)[0];
    }
}
