package dev.wasl.server.statement;

import static dev.wasl.server.statement.Books.outcome;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.ledger.Entries;
import dev.wasl.core.store.Verifier;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Shop;
import dev.wasl.server.web.StatementUploads;
import dev.wasl.spi.Money;
import dev.wasl.spi.simulator.Transaction;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A statement goes in through the API, and every difference comes out once. */
@Tag("slow")
class StatementTest extends BooksTest {

    private String row(String id, String type, String amount, Object when, String fee) {
        return String.join(",", id, type, amount, "EGP", when.toString(), fee);
    }

    @Test
    void oneMerchantsSlowUploadsHoldUpNoOther() {
        StatementUploads uploads = new StatementUploads(
                rig.core().reconciliations(),
                rig.core().payouts(),
                new StatementFormats(
                        rig.host().installation().deployment()::statementFormat,
                        rig.core().reconciliations().layouts()));
        Shop other = rig.addShop();
        BiFunction<Shop, InputStream, String> upload =
                (sender, content) -> uploads.receive(sender.id(), content, StatementUploads.Upload::hash);
        Supplier<InputStream> file = () -> new ByteArrayInputStream(Books.HEADER.getBytes(UTF_8));
        Function<Runnable, InputStream> pausedFor = meanwhile -> new ProxyInputStream(file.get()) {
            @Override
            protected void afterRead(int count) {
                if (count > 0) {
                    meanwhile.run();
                }
            }
        };
        List<String> taken = new ArrayList<>();
        Runnable besideTwo = () -> {
            assertThatThrownBy(() -> taken.add(upload.apply(shop, file.get()))).isInstanceOf(Rejection.class);
            taken.add(upload.apply(other, file.get()));
        };

        taken.add(upload.apply(shop, pausedFor.apply(() -> taken.add(upload.apply(shop, pausedFor.apply(besideTwo))))));

        assertThat(taken).hasSize(3);
        rig.settle();
    }

    @Test
    void everyPlantedDifferenceIsReportedAndARerunChangesNothing() {
        List<String> ids = Stream.generate(() -> books.charge(shop.paid("paymob")))
                .limit(5)
                .toList();
        String[] rows = {
            row(ids.get(0), "charge", "150", day, "4.50"),
            row(ids.get(0), "refund", "10", day, ""),
            row(ids.get(0), "chargeback", "20", day, ""),
            row(ids.get(1), "charge", "149.99", day, "4.50"),
            row(ids.get(3), "charge", "150", day, ""),
            row(ids.get(3), "charge", "150", day, ""),
            row(ids.get(4), "charge", "150", day, "").replace("EGP", "USD"),
            row("404", "charge", "7", day, "1")
        };

        JsonNode run = books.compare("paymob", day, rows);

        assertThat(outcome(run)).isEqualTo("different 1");
        assertThat(books.differences(run))
                .containsExactlyInAnyOrder(
                        "missing_here refund " + ids.get(0) + " null 1000",
                        "missing_here chargeback " + ids.get(0) + " null 2000",
                        "amount charge " + ids.get(1) + " 15000 14999",
                        "missing_there charge " + ids.get(2) + " 15000 null",
                        "amount charge " + ids.get(3) + " 15000 30000",
                        "amount charge " + ids.get(4) + " 15000 15000",
                        "missing_here charge 404 null 700");
        assertThat(run.at("/totals/0").toString())
                .isEqualTo("{\"type\":\"charge\",\"currency\":\"EGP\",\"ours\":75000,\"theirs\":60699}");
        assertThat(books.cases()).hasSize(7);
        assertThat(books.report(day).at("/0/fees").asLong()).isEqualTo(450);

        shop.post("/v1/cases/" + books.cases().get(0).get("id").asText() + "/resolve", Map.of("action", "dismiss"))
                .expect(200);
        Supplier<List<Object>> state = () -> List.of(
                books.cases(),
                books.report(day),
                shop.gateway("paymob").requests().size(),
                Verifier.verify(rig.core().database()).events());
        List<Object> before = state.get();
        assertThat(books.differences(books.compare("paymob", day, rows))).isEqualTo(books.differences(run));
        assertThat(state.get()).isEqualTo(before);
    }

    @EachProvider
    void aRowLeadsToAnInquiryThatRepairsWhatWasMissed(String provider) {
        String refunded = shop.paid(provider);
        books.refundUnheard(refunded, 15_000);
        String unheard = shop.create(provider);
        shop.attempt(unheard, Transaction.Status.SUCCEEDED);
        String reference = shop.stored(unheard).latestCheckout().reference();
        String lost = shop.gateway(provider).chargeId(shop.sale(unheard));
        String file = Books.HEADER.replace("\n", ",gateway_reference\n")
                + String.join(
                        "\n",
                        row(books.charge(refunded), "charge", "150", day, ""),
                        row(books.charge(refunded), "refund", "150", day, ""),
                        row(lost, "charge", "150", day, "," + (provider.equals("kashier") ? reference : "")));

        books.upload(provider, day, file, "repair").expect(202);
        rig.settle();

        assertThat(outcome(shop.list("/v1/reconciliations").get(0))).isEqualTo("equal 3");
        assertThat(List.of(shop.status(refunded), shop.status(unheard))).containsExactly("refunded", "paid");
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @Test
    void aRefundMayCarryItsOwnIdAndASecondOfTheSameAmountIsNotMistakenForIt() {
        String payment = shop.paid("stripe");
        String charge = books.charge(payment);
        shop.post("/v1/payments/" + payment + "/refunds", Map.of("amount", 5000), "Idempotency-Key", "r")
                .expect(202);
        shop.hearAll();
        String refund =
                shop.storedOrder(payment).order().refunds().get(0).state().gatewayId();

        assertThat(outcome(books.compare(
                        "stripe", day, row(charge, "charge", "150", day, ""), row(refund, "refund", "-50", day, ""))))
                .isEqualTo("equal 2");
        LocalDate next = books.tomorrowAt(12);
        assertThat(books.differences(books.compare("stripe", next, row(charge, "refund", "50", next, ""))))
                .containsExactly("missing_here refund " + charge + " null 5000");
        assertThat(books.differences(books.compare("stripe", day, row(charge, "charge", "150", day, ""))))
                .containsExactly("missing_there refund " + charge + " 5000 null");
    }

    @Test
    void aMatchOnTheAdjacentDayIsNoDifferenceButOneFurtherOffIs() {
        String charge = books.charge(shop.paid("fawry"));
        String late = row(charge, "charge", "150", day.plusDays(1) + " 00:00:05", "");

        assertThat(outcome(books.compare("fawry", day, late))).isEqualTo("equal 1");
        assertThat(outcome(books.compare("fawry", books.tomorrowAt(12), late))).isEqualTo("equal 1");
        assertThat(books.differences(books.compare(
                        "fawry",
                        day,
                        row(charge, "charge", "150", day.plusDays(2), ""),
                        row("7", "charge", "1", day, ""))))
                .contains("missing_there charge " + charge + " 15000 null");
    }

    @Test
    void aWrongFileIsOneCaseAndFewInquiries() {
        String[] rows = IntStream.range(0, 12_000)
                .mapToObj(i -> row("pi_foreign" + i, "charge", "1", day, ""))
                .toArray(String[]::new);

        assertThat(books.compare("stripe", day, rows).get("differences").asLong())
                .isEqualTo(12_000);
        assertThat(books.cases()).hasSize(1);
        assertThat(shop.gateway("stripe").requests()).hasSizeBetween(100, 200);
    }

    @Test
    void theReportAddsUpTheDayAndACorrectedFeeBooksTheDifference() {
        String payment = shop.paid("paymob");
        String charge = books.charge(payment);
        shop.post("/v1/payments/" + payment + "/refunds", Map.of("amount", 5000), "Idempotency-Key", "r")
                .expect(202);
        shop.hearAll();
        shop.post("/v1/payments/" + payment + "/disputes", Map.of("reference", "d", "amount", 2000, "status", "open"));
        FakeGateway.Foreign cheap = shop.gateway("paymob").openForeign(Money.of(900, "EGP"));
        shop.create("paymob", "gateway_reference", cheap.gatewayReference());
        shop.gateway("paymob").till().attempt(cheap.sale().number(), Transaction.Status.SUCCEEDED);
        shop.hearAll();

        for (String fee : List.of("9", "4.25")) {
            books.compare(
                    "paymob", day, row(charge, "charge", "150", day, fee), row(charge, "chargeback", "20", day, "1"));
        }

        assertThat(books.report(day).toString())
                .isEqualTo("[{\"merchant\":\"" + shop.id()
                        + "\",\"provider\":\"paymob\",\"simulated\":false,\"currency\":\"EGP\",\"gross\":15900,\"refunds\":5000,"
                        + "\"fees\":525,\"disputes\":2000,\"held\":900,\"net\":8375}]");
        assertThat(shop.get("/v1/reports/daily?format=csv&date=" + day)
                        .response()
                        .text())
                .isEqualTo("date,provider,currency,gross,refunds,fees,disputes,held,net,simulated\r\n" + day
                        + ",paymob,EGP,159.00,50.00,5.25,20.00,9.00,83.75,false\r\n");
        assertThat(books.report(day.minusDays(1))).isEmpty();
        assertThat(new Entries(rig.core().database())
                        .of(shop.storedOrder(payment).order(), new PaymentId(payment)))
                .filteredOn(entry -> entry.kind().equals("fee"))
                .map(entry -> entry.debit().equals("fees")
                        ? entry.amount().minor()
                        : -entry.amount().minor())
                .containsExactlyInAnyOrder(900L, 100L, -475L);
    }

    @Test
    void aRefusedFileLeavesNothingAndARepeatedUploadIsOneRun() {
        String good = Books.HEADER + row(books.charge(shop.paid("paymob")), "charge", "150", day, "3");

        Reply refused = books.upload("paymob", day, good + "\n" + row("7", "charge", "1", "03/04/2027", ""), "k");
        assertThat(refused.expect(422).get("detail").asText()).contains("row 3", "ambiguous");
        assertThat(books.upload("nobody", day, good, "k")
                        .expect(422)
                        .get("field")
                        .asText())
                .isEqualTo("provider");
        assertThat(shop.list("/v1/reconciliations")).isEmpty();

        JsonNode id = books.upload("paymob", day, good, "k").expect(202).get("id");
        assertThat(books.upload("paymob", day, good, "k").expect(202).get("id")).isEqualTo(id);
        assertThat(books.upload("paymob", day, good + "0", "k").problem()).isEqualTo("422 idempotency_conflict");
        assertThat(rig.addShop()
                        .get("/v1/reconciliations/" + id.asText() + "/differences")
                        .status())
                .isEqualTo(404);
    }

    @Test
    void everyRowIsComparedOrCountedAndAFileWithNothingForItsPeriodNeverAgrees() {
        String first = books.charge(shop.paid("paymob"));
        LocalDate second = books.tomorrowAt(12);
        String missed = books.charge(shop.paid("paymob"));
        LocalDate third = books.tomorrowAt(12);
        LocalDate fourth = books.tomorrowAt(12);
        LocalDate fifth = books.tomorrowAt(12);
        String file =
                Books.HEADER + row(first, "charge", "150", day, "") + "\n" + row("404", "charge", "9999", third, "");
        String[] counts = {"status", "date", "to", "matched", "differences", "outside"};

        assertThat(Books.fields(books.compareFile("paymob&date=" + fifth, file), counts))
                .isEqualTo("failed %s %s 0 0 2", fifth, fifth);
        assertThat(Books.fields(books.compareFile("paymob&date=" + fourth, file), counts))
                .isEqualTo("failed %s %s 0 0 2", fourth, fourth);
        assertThat(Books.fields(books.compareFile("paymob&date=" + second, file), counts))
                .isEqualTo("failed %s %s 0 0 2", second, second);
        assertThat(books.upload("paymob", day, Books.HEADER, "header").problem())
                .isEqualTo("422 invalid_field");
        assertThat(books.upload("paymob", fifth.plusDays(1), file, "tomorrow")
                        .expect(422)
                        .get("field")
                        .asText())
                .isEqualTo("date");
        assertThat(Books.fields(books.compareFile("paymob&to=" + day, file), counts))
                .isEqualTo("equal %s %s 1 0 1", day, day);
        assertThat(books.cases()).isEmpty();

        JsonNode whole = books.compareFile("paymob", file);
        assertThat(Books.fields(whole, counts)).isEqualTo("different %s %s 1 2 0", day, third);
        assertThat(books.differences(whole))
                .containsExactlyInAnyOrder(
                        "missing_here charge 404 null 999900", "missing_there charge " + missed + " 15000 null");
        assertThat(Stream.of(day, second, third, fourth)
                        .map(date -> books.day("paymob", date).get("status").asText()))
                .containsExactly("equal", "different", "different", "failed");
    }

    @Test
    void aDayDiffersUntilItsCasesAreDecidedWhateverLaterRunsSay() {
        String statement = books.compare(
                        "stripe", day, row(books.charge(shop.paid("stripe")), "charge", "149", day, ""))
                .get("id")
                .asText();
        JsonNode nightly = books.askTheGateway("stripe", day);
        JsonNode supportCase = books.cases().get(0);

        assertThat(outcome(nightly)).isEqualTo("equal 1");
        assertThat(Books.fields(books.day("stripe", day), "status", "run")).isEqualTo("different " + statement);
        assertThat(books.day("stripe", day).get("runs")).hasSize(2);
        assertThat(shop.list(
                        "/v1/reconciliations?case_id=" + supportCase.get("id").asText()))
                .map(run -> run.get("id").asText())
                .containsExactly(statement);

        books.resolve(supportCase, "dismiss");
        assertThat(books.day("stripe", day).get("status").asText()).isEqualTo("equal");
    }

    @Test
    void feesAreShownWithTheirTaxAndAnImplausibleOneWaitsForAPerson() {
        List<String> ids = Stream.generate(() -> books.charge(shop.paid("paymob")))
                .limit(3)
                .toList();
        Function<String, String> file = fee -> Books.HEADER.replace("\n", ",VAT\n")
                + String.join(
                        "\n",
                        row(ids.get(0), "charge", "150", day, fee),
                        row(ids.get(1), "charge", "150", day, "38.10,"),
                        row(ids.get(2), "charge", "150", day, "1905,"));

        JsonNode run = books.compareFile("paymob", file.apply("4.00,0.56"));

        assertThat(books.differences(run))
                .containsExactlyInAnyOrder(
                        "fee charge " + ids.get(1) + " null 3810", "fee charge " + ids.get(2) + " null 190500");
        assertThat(run.get("fees")).hasToString("[{\"currency\":\"EGP\",\"fees\":400,\"tax\":56}]");
        assertThat(Books.fields(books.report(day).get(0), "fees", "net")).isEqualTo("456 44544");

        books.cases().forEach(held -> books.resolve(held, held.get("amount").asLong() == 3810 ? "accept" : "dismiss"));
        assertThat(books.report(day).at("/0/fees").asLong()).isEqualTo(456 + 3810);

        assertThat(books.compareFile("paymob", file.apply("4.56,")).get("fees")).isEmpty();
        JsonNode corrected = books.compareFile("paymob", file.apply("3.00,0.56"));
        assertThat(Books.fields(corrected, "fees_booked", "fees_changed", "differences"))
                .isEqualTo("0 1 1");
        assertThat(shop.list("/v1/reconciliations/" + corrected.get("id").asText() + "/fees"))
                .map(fee -> Books.fields(fee, "transaction_id", "before", "amount"))
                .containsExactly(ids.get(0) + " 400 -100");
        assertThat(books.day("paymob", day).get("status").asText()).isEqualTo("settled");
    }

    @Test
    void stripesPaymentsExportNamesChargesItsOwnWayAndEndsAtMidnightInUtc() {
        books.tomorrowAt(1);
        String payment = shop.paid("stripe");
        String at = rig.clock().instant().toString();
        rig.clock().advance(Duration.ofHours(6));
        shop.paid("stripe");
        for (long amount : List.of(2000L, 3000L)) {
            shop.refund(payment, amount).expect(202);
            shop.hearAll();
        }
        Function<String, String> file = refunded -> ExportsTest.STRIPE_PAYMENTS + books.stripeCharge(payment) + "," + at
                + ",150.00," + refunded + ",egp,3.00,usd,0.39,,Paid,";

        assertThat(outcome(books.compareFile("stripe", file.apply("50.00")))).isEqualTo("equal 2");
        assertThat(books.owed(rig.today()))
                .containsExactly("stripe EGP 10000 " + rig.today() + " 0", "stripe USD 261 " + rig.today() + " 0");

        assertThat(books.day("stripe", rig.today()).get("status").asText()).isEqualTo("partial");

        int requests = shop.gateway("stripe").requests().size();
        assertThat(outcome(books.compareFile("stripe", file.apply("50.00")))).isEqualTo("equal 2");
        assertThat(shop.gateway("stripe").requests()).hasSize(requests);
        assertThat(books.differences(books.compareFile("stripe", file.apply("20.00"))))
                .containsExactly("amount refund " + books.charge(payment) + " 5000 2000");
    }

    @Test
    void onASharedAccountAnotherSitesMoneyIsCountedAndRaisesNothing() {
        rig.reconfigure(whole -> rig.sectionOf(shop, "providers", "stripe").put("shared", true));
        shop.paid("stripe");
        FakeGateway<?> stripe = shop.gateway("stripe");
        stripe.till()
                .attempt(stripe.openForeign(Money.of(10_000, "EGP")).sale().number(), Transaction.Status.SUCCEEDED);
        shop.hearAll();
        books.tomorrowAt(12);

        assertThat(Books.fields(books.askTheGateway("stripe", day), "status", "matched", "other_sites"))
                .isEqualTo("equal 1 1");
        assertThat(shop.list("/v1/cases")).isEmpty();
        assertThat(books.owed(day)).containsExactly("stripe EGP " + (14_550 + 9_700) + " " + day + " 0");
        assertThat(Books.fields(books.report(day).get(0), "gross", "net")).isEqualTo("15000 14550");
    }

    @Test
    void aCheckoutsReferenceStandsForItsChargeAndManyHeldFeesAreOneCase() {
        String payment = shop.paid("fawry");
        String charge = books.charge(payment);
        shop.refund(payment, 15_000L).expect(202);
        shop.hearAll();
        assertThat(outcome(books.compare(
                        "fawry",
                        day,
                        row(shop.stored(payment).latestCheckout().reference(), "charge", "150", day, ""),
                        row(charge, "refund", "150", day, ""))))
                .isEqualTo("equal 2");

        String[] rows = Stream.generate(() -> row(books.charge(shop.paid("stripe")), "charge", "150", day, "40"))
                .limit(21)
                .toArray(String[]::new);
        books.compare("stripe", day, rows);
        assertThat(books.cases()).singleElement().satisfies(all -> books.resolve(all, "accept"));
        assertThat(books.report(day).at("/1/fees").asLong()).isEqualTo(21 * 4000);
        assertThat(outcome(books.compare("stripe", day, rows))).isEqualTo("equal 21");
    }
}
