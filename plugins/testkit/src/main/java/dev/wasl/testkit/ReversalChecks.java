package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static dev.wasl.testkit.Checks.when;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Sale;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** For a plugin that charges tokens over a connection, and reverses what it cannot ask about. */
final class ReversalChecks<S> {
    private static final String REFERENCE = "W" + "0".repeat(26);
    private static final CheckoutKey CHECKOUT = new CheckoutKey(REFERENCE, false, null);
    private static final URI NOTICES = URI.create(TestAccount.BASE_URL);

    private final Provider<S> provider;
    private final Checkouts.Purchase purchase;
    private final Money price;
    private final Money part;
    private final ConnectedGateway<S> gateway;
    private final List<byte[]> lostAnswers = new ArrayList<>();

    private ReversalChecks(Provider<S> provider, Checkouts.Purchase purchase) {
        this.provider = provider;
        this.purchase = purchase;
        this.price = purchase.amount();
        this.part = price.withMinor(RefundChecks.part(price));
        this.gateway = new ConnectedGateway<>(provider, Map.of());
    }

    static <S> Stream<DynamicTest> all(Provider<S> provider, Checkouts.Purchase purchase) {
        Supplier<ReversalChecks<S>> fresh = () -> new ReversalChecks<>(provider, purchase);
        return Checks.concat(
                Stream.of(
                        check(
                                "the connection is accepted, and its frames are read whole",
                                () -> fresh.get().connect()),
                        check("a card number is not a token", () -> fresh.get().cardNumber()),
                        check(
                                "a charge is for its amount, and no token is kept",
                                () -> fresh.get().pay()),
                        check(
                                "nothing leaves once the host forbids it",
                                () -> fresh.get().forbid()),
                        check(
                                "a charge whose answer is lost is unknown, sent once, and reversed",
                                () -> fresh.get().loseCharge()),
                        check(
                                "a reversal whose answer is lost is not done until it is repeated",
                                () -> fresh.get().loseReversal()),
                        check(
                                "a reversal finds nothing of a charge that never arrived",
                                () -> fresh.get().neverArrives()),
                        check("a late approval is reported", () -> fresh.get().approveLate())),
                when(
                        provider.refunds().isPresent(),
                        check(
                                "a refund is paid once, and one above the charge is not",
                                () -> fresh.get().refund()),
                        check(
                                "reversing a refund leaves its charge",
                                () -> fresh.get().loseRefund())),
                when(
                        provider.holds().isPresent(),
                        check(
                                "a hold takes nothing until it is captured, and then once",
                                () -> fresh.get().capture()),
                        check(
                                "a hold is released, also by a repeat",
                                () -> fresh.get().release()),
                        check(
                                "a hold whose answer is lost is reversed",
                                () -> fresh.get().loseHold())));
    }

    private void connect() throws IOException {
        done(gateway.connection().check());
        byte[] frame = gateway.sent().get(0);
        Connector<S> connector = provider.connector().orElseThrow();
        InputStream two = new SequenceInputStream(
                new ByteArrayInputStream(frame), new ByteArrayInputStream(frame, 0, frame.length - 1));
        assertThat(connector.readFrame(gateway.settings(), two)).isEqualTo(frame);
        assertThatThrownBy(() -> connector.readFrame(gateway.settings(), two), "a frame that is cut short")
                .isInstanceOf(IOException.class);
        assertThat(new ConnectedGateway<>(provider, Map.of()).settings())
                .as("the same settings read again, which must be equal or each reload reconnects")
                .isEqualTo(gateway.settings());
    }

    private void cardNumber() {
        SavedCards<S> cards = provider.savedCards().orElseThrow();
        cards.checkToken(gateway.settings(), gateway.token());
        assertThatThrownBy(() -> cards.checkToken(gateway.settings(), new Secret("4111111111111111")))
                .isInstanceOf(InvalidField.class)
                .hasMessageNotContaining("4111111111111111");
    }

    private void pay() {
        Dispatch dispatch = gateway.dispatch(null);
        Inquiries.Answer answer = done(charge(dispatch, false));
        Fact.Charged charged = only(Fact.Charged.class, answer);
        assertThat(charged.amount()).isEqualTo(price).isEqualTo(sale().amount());
        assertThat(charged.id()).isEqualTo(provider.simulator().orElseThrow().chargeId(sale()));
        assertThat(dispatch.trace() + answer.findings() + new String(answer.evidence(), UTF_8))
                .doesNotContain(gateway.token().reveal());
        assertThat(gateway.dispatch(null).trace()).as("the next trace").isNotEqualTo(dispatch.trace());
    }

    private void forbid() {
        Account<S> open = gateway.account();
        Runnable tooLate = () -> {
            throw new Http.NoAnswer("too late", false);
        };
        Account<S> closed = new Account<>(
                open.settings(), open.http(), open.clock(), tooLate, open.connection(), gateway.dispatch(null));
        assertThatThrownBy(() -> provider.savedCards().orElseThrow().charge(closed, request(gateway.token(), false)))
                .hasMessage("too late");
        assertThat(gateway.till().sales()).isEmpty();
    }

    private void loseCharge() {
        Dispatch.Original lost = lostCharge(false);
        assertThat(sale().held()).isEqualTo(price.minor());
        assertThat(done(reverse(gateway.dispatch(lost), price))).isEqualTo(Reversals.Result.REVERSED);
        assertThat(sale().held()).isZero();
    }

    private void loseReversal() {
        Dispatch reversal = gateway.dispatch(lostCharge(false));
        losingAnswer(() -> reverse(reversal, price));
        done(reverse(reversal.asRepeat(), price));
        assertThat(sale().held()).isZero();
    }

    private void neverArrives() {
        done(charge(gateway.dispatch(null), false));
        Dispatch.Original unsent = new Dispatch.Original(
                Dispatch.Kind.CHARGE, gateway.dispatch(null).trace());
        assertThat(done(reverse(gateway.dispatch(unsent), price))).isEqualTo(Reversals.Result.NOTHING_TO_REVERSE);
        assertThat(sale().held())
                .as("what is left of another charge of the same card")
                .isEqualTo(price.minor());
    }

    private void approveLate() {
        lostCharge(false);
        done(gateway.connection().check());
        gateway.push(lostAnswers.get(0));
        assertThat(gateway.lateApprovals())
                .map(words -> new String(words, UTF_8))
                .singleElement()
                .asString()
                .doesNotContain(gateway.token().reveal());
    }

    private void refund() {
        Dispatch.Original paid = madeCharge();
        assertThat(done(refund(gateway.dispatch(paid), part)).status()).isEqualTo(Fact.RefundStatus.SUCCEEDED);
        assertThat(refund(gateway.dispatch(paid), price)).isInstanceOf(Outcome.Refused.class);
        assertThat(sale().refunded()).isEqualTo(part);
    }

    private void loseRefund() {
        Dispatch refund = gateway.dispatch(madeCharge());
        losingAnswer(() -> refund(refund, part));
        assertThat(sale().refunded()).isEqualTo(part);
        done(reverse(gateway.dispatch(new Dispatch.Original(Dispatch.Kind.REFUND, refund.trace())), part));
        assertThat(sale().held()).isEqualTo(price.minor());
    }

    private void capture() {
        Holds<S> holds = provider.holds().orElseThrow();
        Dispatch hold = gateway.dispatch(null);
        Holds.Request request = about(done(charge(hold, true)), part);
        assertThat(sale().held()).isZero();
        Dispatch capture = gateway.dispatch(new Dispatch.Original(Dispatch.Kind.HOLD, hold.trace()));
        boolean repeats = !holds.resendWindow().isZero();
        if (repeats) {
            losingAnswer(() -> holds.capture(gateway.account().with(capture), request));
        }
        Inquiries.Answer answer =
                done(holds.capture(gateway.account().with(repeats ? capture.asRepeat() : capture), request));
        assertThat(only(Fact.Charged.class, answer).amount()).isEqualTo(part);
        assertThat(sale().held()).isEqualTo(part.minor());
    }

    private void release() {
        Holds<S> holds = provider.holds().orElseThrow();
        Dispatch hold = gateway.dispatch(null);
        Holds.Request request = about(done(charge(hold, true)), price);
        Dispatch release = gateway.dispatch(new Dispatch.Original(Dispatch.Kind.HOLD, hold.trace()));
        losingAnswer(() -> holds.release(gateway.account().with(release), request));
        Inquiries.Answer answer = done(holds.release(gateway.account().with(release.asRepeat()), request));
        assertThat(only(Fact.Authorized.class, answer).status()).isEqualTo(Fact.HoldStatus.RELEASED);
        assertThat(sale().hold()).isEmpty();
    }

    private void loseHold() {
        Dispatch.Original lost = lostCharge(true);
        assertThat(sale().hold()).isPresent();
        done(reverse(gateway.dispatch(lost), price));
        assertThat(sale().hold()).isEmpty();
    }

    private Dispatch.Original madeCharge() {
        Dispatch dispatch = gateway.dispatch(null);
        done(charge(dispatch, false));
        return new Dispatch.Original(Dispatch.Kind.CHARGE, dispatch.trace());
    }

    private Dispatch.Original lostCharge(boolean hold) {
        Dispatch dispatch = gateway.dispatch(null);
        losingAnswer(() -> charge(dispatch, hold));
        return new Dispatch.Original(hold ? Dispatch.Kind.HOLD : Dispatch.Kind.CHARGE, dispatch.trace());
    }

    /** The gateway performs the call, and the connection is cut before its answer. */
    private void losingAnswer(Supplier<Outcome<?>> call) {
        int before = gateway.sent().size();
        gateway.intercept((frame, simulator) -> {
            lostAnswers.add(simulator.apply(frame));
            throw new Http.NoAnswer("lost", true);
        });
        assertThat(call.get()).as("a call whose answer was lost").isInstanceOf(Outcome.Unknown.class);
        assertThat(gateway.sent()).as("the frames sent").hasSize(before + 1);
        gateway.behave();
    }

    private Outcome<Inquiries.Answer> charge(Dispatch dispatch, boolean hold) {
        return provider.savedCards()
                .orElseThrow()
                .startCharge(gateway.account().with(dispatch), request(gateway.token(), hold))
                .join();
    }

    private SavedCards.Request request(Secret token, boolean hold) {
        Checkouts.Purchase asked = new Checkouts.Purchase(
                purchase.order(),
                price,
                purchase.customer(),
                purchase.description(),
                purchase.method(),
                purchase.language(),
                false,
                hold);
        return new SavedCards.Request(REFERENCE, asked, token, YearMonth.of(2030, 12), NOTICES);
    }

    private Outcome<Refunds.Receipt> refund(Dispatch dispatch, Money amount) {
        String charge = provider.simulator().orElseThrow().chargeId(sale());
        return provider.refunds()
                .orElseThrow()
                .refund(
                        gateway.account().with(dispatch),
                        new Refunds.Request("ref_1", charge, amount, CHECKOUT, NOTICES, price));
    }

    private Outcome<Reversals.Result> reverse(Dispatch dispatch, Money amount) {
        return provider.reversals().orElseThrow().reverse(gateway.account().with(dispatch), amount);
    }

    private Holds.Request about(Inquiries.Answer authorized, Money amount) {
        Fact.Authorized hold = only(Fact.Authorized.class, authorized);
        assertThat(hold.amount()).isEqualTo(price);
        return new Holds.Request("cap_1", hold.id(), amount, price, CHECKOUT, NOTICES);
    }

    private Sale sale() {
        assertThat(gateway.till().sales()).as("the gateway's sales").hasSize(1);
        return gateway.till().sales().get(0);
    }

    private static <F extends Fact> F only(Class<F> type, Inquiries.Answer answer) {
        List<Finding> own = answer.findings().stream()
                .filter(finding -> finding.references().contains(REFERENCE))
                .toList();
        List<F> facts = Findings.facts(own, type).toList();
        assertThat(facts)
                .as("facts of the kind %s under Wasl's reference", type.getSimpleName())
                .hasSize(1);
        return facts.get(0);
    }
}
