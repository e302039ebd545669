package dev.wasl.iso8583;

import static dev.wasl.iso8583.Fixtures.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.testkit.ConnectedGateway;
import dev.wasl.testkit.TestAccount;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkTest {
    private static final byte[] SILENCE = new byte[0];

    private ConnectedGateway<Iso8583Settings> bank = connect();

    @Test
    void itSignsOnOnceAndNeverOff() {
        charge().join();
        charge().join();
        bank.connection().close();

        assertThat(sent())
                .map(message -> message.type() + message.find(70).orElse(""))
                .containsExactly("0800001", "0200", "0200");
    }

    @Test
    void nothingIsSentUntilTheBankAcceptsTheSignOn() {
        answering(answer -> answer.with(39, "58"));

        assertThat(new Iso8583Reversals().trace(bank.account()))
                .isEqualTo(new Outcome.TryLater<>(
                        "the bank answered network request 001 with response code 58", null, true));
        assertThat(sent()).hasSize(1);
        bank.behave();
        assertThat(charge().join()).isInstanceOf(Outcome.Done.class);
        assertThat(bank.dials()).isEqualTo(2);
    }

    @Test
    void eachMessageHasTheFieldsThatItsKindNeeds() {
        bank = connect("terminal_id", "TERM0001", "merchant_id", "MERCHANT0000001", "timezone", "Africa/Cairo");
        Dispatch hold = bank.dispatch(null);
        new Iso8583Charges().charge(bank.account().with(hold), Fixtures.charge(bank.token(), true));
        bank.pass(Duration.ofDays(1));
        Dispatch next = bank.dispatch(new Dispatch.Original(Dispatch.Kind.HOLD, hold.trace()));
        Holds.Request request = new Holds.Request(
                "cap_1",
                "000000000002/A00002",
                PRICE.withMinor(12_000),
                PRICE,
                new CheckoutKey("W1", false, null),
                URI.create(TestAccount.BASE_URL));
        new Iso8583Holds().capture(bank.account().with(next), request);
        new Iso8583Holds().release(bank.account().with(next.asRepeat()), request);

        Message authorization = Message.of("0100")
                .with(2, bank.token().reveal())
                .with(3, "000000")
                .with(4, "000000015000")
                .with(7, "0110120000")
                .with(11, "000002")
                .with(12, "140000")
                .with(13, "0110")
                .with(14, "3012")
                .with(22, "012")
                .with(25, "59")
                .with(32, "123456")
                .with(37, "000000000002")
                .with(41, "TERM0001")
                .with(42, "MERCHANT0000001")
                .with(49, "818");
        Message followUp = authorization
                .with(7, "0111120000")
                .with(11, "000003")
                .with(38, "A00002")
                .with(90, "0100" + "000002" + "0110120000" + "00000123456" + "00000000000");
        assertThat(sent().subList(1, 4))
                .containsExactly(
                        authorization,
                        new Message(
                                "0220",
                                followUp.with(4, "000000012000").with(39, "00").fields()),
                        new Message("0421", followUp.with(39, "17").fields()));
    }

    @Test
    void aBankMayWantAReversalRequestUnderTheOriginalsNumber() {
        bank = connect("reversal", "0400", "reversal_trace", "original");
        Dispatch purchase = bank.dispatch(null);
        new Iso8583Reversals()
                .reverse(
                        bank.account()
                                .with(bank.dispatch(new Dispatch.Original(Dispatch.Kind.CHARGE, purchase.trace()))),
                        PRICE);

        Message reversal = sent().get(1);
        assertThat(reversal.type()).isEqualTo("0400");
        assertThat(reversal.fields())
                .containsEntry(11, Trace.parse(purchase.trace()).number())
                .doesNotContainKey(39);
    }

    @Test
    void answersFindTheirRequestsInAnyOrder() {
        List<byte[]> answers = withholdAnswers();
        List<CompletableFuture<Outcome<Inquiries.Answer>>> charges =
                Stream.generate(this::charge).limit(500).toList();
        assertThat(charges).noneMatch(CompletableFuture::isDone);

        Collections.shuffle(answers, new Random(1));
        answers.forEach(bank::push);

        assertThat(charges)
                .map(charge -> ((Fact.Charged) fact(charge.join())).id())
                .isEqualTo(bank.till().sales().stream().map(Sale::reference).toList());
        assertThat(bank.dials()).isOne();
    }

    @Test
    void pastTheLimitARequestWaitsUnsent() {
        bank = connect("max_in_flight", "1");
        List<byte[]> answers = withholdAnswers();
        assertThat(charge()).isNotDone();

        assertThat(new Iso8583Reversals().trace(bank.account())).isInstanceOf(Outcome.TryLater.class);
        bank.push(answers.get(0));
        assertThat(new Iso8583Reversals().trace(bank.account())).isInstanceOf(Outcome.Done.class);
    }

    @Test
    void afterTheTimeoutOnlyAnApprovalIsReported() {
        bank = connect("timeout", "300ms");
        List<byte[]> answers = withholdAnswers();
        assertThat(charge().join()).isEqualTo(new Outcome.Unknown<>("the bank gave no answer in 300 ms"));

        bank.push(bank.settings().frame(read(answers.get(0)).with(39, "51")));
        assertThat(bank.lateApprovals()).isEmpty();
        bank.push(answers.get(0));
        assertThat(bank.lateApprovals()).hasSize(1);
        assertThat(bank.alerts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "00, Charged",
        "08, Charged",
        "11, Charged",
        "05, TRY_AGAIN_LATER",
        "51, TRY_AGAIN_LATER",
        "43, DO_NOT_TRY_AGAIN",
        "54, DO_NOT_TRY_AGAIN",
        "30, Refused",
        "58, Refused",
        "10, Unknown",
        "68, Unknown",
        "91, Unknown",
        "94, Unknown",
        "Z9, Unknown",
        ", Unknown"
    })
    void onlyAKnownCodeSettlesACharge(String code, String expected) {
        bank.connection().check();
        answering(answer -> answer.with(39, code));

        Outcome<Inquiries.Answer> outcome = charge().join();

        Object said = outcome instanceof Outcome.Done ? fact(outcome) : outcome;
        assertThat(
                        said instanceof Fact.FinalDecline decline
                                ? decline.advice().name()
                                : said.getClass().getSimpleName())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"4, 000000014999", "49, 840"})
    void anApprovalOfSomethingElseIsUnknown(int field, String value) {
        bank.connection().check();
        answering(answer -> answer.with(field, value));

        assertThat(charge().join()).isInstanceOf(Outcome.Unknown.class);
    }

    @ParameterizedTest
    @CsvSource({"00, REVERSED", "21, NOTHING_TO_REVERSE", "25, NOTHING_TO_REVERSE", "91,", "96,", "12,"})
    void aReversalEndsOnlyWhenNothingStands(String code, Reversals.Result result) {
        Dispatch reversal = bank.dispatch(
                new Dispatch.Original(Dispatch.Kind.CHARGE, bank.dispatch(null).trace()));
        answering(answer -> answer.with(39, code));

        assertThat(new Iso8583Reversals().reverse(bank.account().with(reversal), PRICE))
                .isEqualTo(
                        result == null
                                ? new Outcome.Unknown<>("the bank answered the reversal with response code " + code)
                                : new Outcome.Done<>(result));
    }

    @ParameterizedTest
    @CsvSource({"37, 000001000002", "41, OTHER", "11, 000777"})
    void anApprovalOfAnotherRequestGoesToAPerson(int field, String value) {
        bank.connection().check();
        answering(answer -> answer.with(field, value));

        assertThat(charge()).isNotDone();
        assertThat(bank.alerts())
                .singleElement()
                .asString()
                .contains("neither booked nor reversed")
                .doesNotContain(bank.token().reveal());
    }

    @Test
    void aRepeatedApprovalIsNeitherLateNorAStranger() {
        List<byte[]> answers = withholdAnswers();
        CompletableFuture<Outcome<Inquiries.Answer>> charge = charge();

        bank.push(answers.get(0));
        bank.push(answers.get(0));

        assertThat(charge.join()).isInstanceOf(Outcome.Done.class);
        assertThat(bank.lateApprovals()).isEmpty();
        assertThat(bank.alerts()).isEmpty();
    }

    @Test
    void anApprovalWithAWrongMacIsNoAnswer() {
        bank = connect("mac", "retail4", "mac_key", Fixtures.MAC_KEY);
        List<byte[]> answers = withholdAnswers();
        CompletableFuture<Outcome<Inquiries.Answer>> charge = charge();

        answers.get(0)[answers.get(0).length - 8] ^= 1;
        bank.push(answers.get(0));

        assertThat(charge).isNotDone();
        assertThat(bank.alerts()).singleElement().asString().contains("the MAC is missing or wrong");
    }

    @Test
    void aSilentLinkGetsEchoesAndIsDroppedAfterTwoMisses() {
        bank.connection().check();
        bank.connection().tick();
        assertThat(sent()).hasSize(2);

        bank.pass(Duration.ofSeconds(30));
        bank.connection().tick();
        bank.connection().tick();
        assertThat(sent())
                .hasSize(3)
                .last()
                .satisfies(echo -> assertThat(echo.get(70)).isEqualTo("301"));

        answering(answer -> answer.with(39, "96"));
        for (int i = 0; i < 3; i++) {
            bank.pass(Duration.ofSeconds(30));
            bank.connection().tick();
        }
        assertThat(sent()).hasSize(5);
        bank.behave();
        charge().join();
        assertThat(bank.dials()).isEqualTo(2);
    }

    @Test
    void theBanksOwnRequestsAreAnswered() {
        bank.connection().check();
        Message echo =
                Message.of("0800").with(7, "0115122930").with(11, "000122").with(70, "301");

        bank.push(new byte[2]);
        bank.push(bank.settings().frame(echo));
        bank.push(bank.settings().frame(echo.with(70, "101")));

        assertThat(sent().subList(2, 4))
                .containsExactly(
                        new Message("0810", echo.with(39, "00").fields()),
                        new Message("0810", echo.with(70, "101").with(39, "40").fields()));
        assertThat(bank.alerts()).singleElement().asString().contains("0800 101");
    }

    private static ConnectedGateway<Iso8583Settings> connect(Object... settings) {
        return new ConnectedGateway<>(new Iso8583(), Json.object(settings));
    }

    private CompletableFuture<Outcome<Inquiries.Answer>> charge() {
        return new Iso8583Charges()
                .startCharge(bank.account().with(bank.dispatch(null)), Fixtures.charge(bank.token(), false));
    }

    private List<byte[]> withholdAnswers() {
        bank.connection().check();
        List<byte[]> answers = new ArrayList<>();
        bank.intercept((frame, simulator) -> {
            answers.add(simulator.apply(frame));
            return SILENCE;
        });
        return answers;
    }

    private void answering(UnaryOperator<Message> change) {
        bank.intercept((frame, simulator) -> bank.settings().frame(change.apply(read(simulator.apply(frame)))));
    }

    private List<Message> sent() {
        return bank.sent().stream().map(this::read).toList();
    }

    private Message read(byte[] frame) {
        return bank.settings().message(frame).orElseThrow();
    }

    private static Fact fact(Outcome<Inquiries.Answer> outcome) {
        return ((Outcome.Done<Inquiries.Answer>) outcome)
                .value()
                .findings()
                .get(0)
                .facts()
                .get(0);
    }
}
