package dev.wasl.server.certify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.simulation.SimulatorUrls;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Checkouts.Action;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the steps are made of: opening a checkout, sending the user to it, and waiting for what the gateway shows. */
final class Session<S> {
    /** A notice about one of the run's payments, with its facts, or with the reason why it has none. */
    record Heard(
            TestPayment payment,
            String text,
            List<Fact> facts,
            @Nullable String problem) {}

    private final AccountSettings<S> account;
    private final Calls<S> calls;
    private final Inbox<S> inbox;
    private final PublicUrls urls;
    private final Certification.Options options;
    private final Terminal terminal;
    private final Clock clock;
    private final IdGenerator ids;
    private final Checkouts<S> checkouts;
    private final Checkouts.Purchase purchase;
    private final List<Heard> heard = new ArrayList<>();
    private @Nullable Result failedInquiry;

    Session(
            AccountSettings<S> account,
            Calls<S> calls,
            Inbox<S> inbox,
            PublicUrls urls,
            Certification.Options options,
            Terminal terminal,
            Clock clock) {
        this.account = account;
        this.calls = calls;
        this.inbox = inbox;
        this.urls = urls;
        this.options = options;
        this.terminal = terminal;
        this.clock = clock;
        this.ids = new IdGenerator(clock);
        this.checkouts = account.provider()
                .checkouts()
                .orElseThrow(() -> new ConfigError(
                        "the " + account.provider().id() + " plugin opens no checkouts, so there is nothing to try"));
        this.purchase = options.purchase().offeredBy(checkouts, account.settings());
    }

    S settings() {
        return account.settings();
    }

    Checkouts.Purchase purchase() {
        return purchase;
    }

    Instant now() {
        return clock.instant();
    }

    String newId(String prefix) {
        return ids.next(prefix);
    }

    URI noticeUrl() {
        return urls.webhook(account.configured().provider(), account.merchant().id());
    }

    /** One that the gateway has not heard of yet. */
    TestPayment newPayment() {
        return newPayment(purchase);
    }

    /** @throws InvalidField if the account or the method takes no holds */
    TestPayment newHold() {
        return newPayment(purchase.withHold(true));
    }

    TestPayment newPayment(Checkouts.Purchase purchase) {
        String reference = ids.reference();
        Instant expiresAt =
                now().plus(checkouts.offer(account.settings(), purchase).usual());
        TestPayment payment = new TestPayment(new Checkouts.Request(
                reference, purchase, expiresAt, URI.create(StandIn.page(urls, reference) + "/return"), noticeUrl()));
        inbox.expect(payment);
        return payment;
    }

    /** Why it did not open, if it did not. */
    Optional<Result> open(TestPayment payment) {
        if (calls.make("open", payment.request(), with -> checkouts.open(with, payment.request()))
                instanceof Outcome.Done<Checkouts.Checkout> opened) {
            payment.opened(opened.value());
            return Optional.empty();
        }
        return Optional.of(calls.failure("the checkout"));
    }

    /** The facts of one inquiry. If it fails there are none, and {@link #failedInquiry} says why. */
    List<Fact> ask(TestPayment payment, Inquiries.Question question) {
        Optional<Inquiries<S>> inquiries = account.provider().inquiries();
        failedInquiry = null;
        if (inquiries.isEmpty()) {
            return List.of();
        }
        if (calls.make("ask", question, with -> inquiries.get().ask(with, question))
                instanceof Outcome.Done<Inquiries.Answer> answer) {
            return payment.learn(answer.value().findings());
        }
        failedInquiry = calls.failure("the inquiry");
        return List.of();
    }

    Outcome<Confirmations.Receipt> confirm(TestPayment payment, Fact.Approved approval) {
        Confirmations.Request request = new Confirmations.Request(
                newId("cnf"),
                approval.id(),
                payment.amount(),
                payment.key(),
                payment.request().purchase().hold());
        Outcome<Confirmations.Receipt> outcome = calls.make(
                "confirm",
                request,
                with -> account.provider().confirmations().orElseThrow().confirm(with, request));
        if (outcome instanceof Outcome.Done<Confirmations.Receipt> receipt) {
            payment.learn(receipt.value().answer().findings());
        }
        return outcome;
    }

    Optional<Result> failedInquiry() {
        return Optional.ofNullable(failedInquiry);
    }

    /** Sends the user to the checkout, and waits until the payment shows what they did there. */
    boolean awaitUser(TestPayment payment, boolean toPay, BooleanSupplier done) {
        boolean simulated = account.configured().simulate();
        String task = simulated
                ? "press " + (toPay ? "Pay" : "Decline")
                : toPay
                        ? "pay with one of the gateway's test cards or test accounts"
                        : "make the payment fail, as with a test card that the gateway declines";
        Action action = payment.action().orElseThrow();
        String place = action instanceof Action.Redirect redirect
                ? redirect.url().toString()
                : StandIn.page(urls, payment.request().reference());
        if (action instanceof Action.Code code) {
            task = simulated
                    ? "enter the code " + code.code() + ", and " + task
                    : "have this code " + (toPay ? "paid" : "declined") + " in the gateway's test tools";
            place = simulated
                    ? new SimulatorUrls(
                                    urls.base(),
                                    account.merchant().id(),
                                    account.provider().id())
                            .kiosk()
                    : code.code();
        }
        // What was typed earlier was not meant for this wait.
        terminal.wantsToSkip();
        terminal.say("");
        terminal.say("Your turn, for " + payment.amount() + ": "
                + (place.startsWith("http") ? "open this page, " + (action instanceof Action.Code ? "" : "and ") : "")
                + task + ".");
        terminal.say("  " + place);
        if (payment.request().purchase().save()) {
            terminal.say("This one saves the card. If the page has a box for that, tick it.");
        }
        terminal.say("Waiting up to " + options.userTimeout().toSeconds() + " s. Enter skips this step.");
        return await(options.userTimeout(), () -> shows(payment, done));
    }

    /** Asks until the payment shows something that the gateway should show by itself. */
    boolean awaitGateway(TestPayment payment, BooleanSupplier done) {
        return awaitGateway(() -> shows(payment, done));
    }

    boolean awaitGateway(BooleanSupplier done) {
        terminal.wantsToSkip();
        return await(options.pollInterval(), done) || awaitSlowGateway(done);
    }

    private boolean awaitSlowGateway(BooleanSupplier done) {
        terminal.say("Waiting up to " + options.gatewayTimeout().toSeconds() + " s for the gateway. Enter skips this.");
        return await(options.gatewayTimeout(), done);
    }

    private boolean shows(TestPayment payment, BooleanSupplier done) {
        ask(payment, payment.question());
        return done.getAsBoolean();
    }

    /** Looks after each pause, which a notice cuts short, and once more at the end. */
    private boolean await(Duration timeout, BooleanSupplier done) {
        long deadline = System.nanoTime() + timeout.toNanos();
        Duration pause = Duration.ZERO;
        boolean last = false;
        while (!last) {
            last = System.nanoTime() - deadline >= 0
                    || Thread.currentThread().isInterrupted()
                    || (!pause.isZero() && terminal.wantsToSkip());
            for (var next = inbox.next(last ? Duration.ZERO : pause);
                    next.isPresent();
                    next = inbox.next(Duration.ZERO)) {
                read(next.get());
            }
            if (done.getAsBoolean()) {
                return true;
            }
            pause = options.pollInterval();
        }
        return false;
    }

    /** It is read again here, so that the recording has it in order among the calls. */
    private void read(Inbox.Received received) {
        Notice notice = received.notice();
        List<Fact> facts = List.of();
        if (received.verified()
                && calls.make(
                                "notice",
                                notice,
                                with -> new Outcome.Done<>(account.provider().read(notice, with.settings())))
                        instanceof Outcome.Done<Reading> reading) {
            facts = received.payment().learn(reading.value().findings());
        }
        String problem = received.problem() == null
                ? null
                : (received.verified()
                                ? "a verified notice cannot be read: "
                                : "a notice about the payment does not verify: ")
                        + received.problem();
        heard.add(new Heard(received.payment(), notice.query() + new String(notice.body(), UTF_8), facts, problem));
    }

    /** What the payment's notices show once one has a wanted fact or a problem, leaving out so many earlier ones. */
    Optional<Result> awaitNotice(TestPayment payment, int earlier, BiPredicate<Heard, Fact> wanted) {
        Supplier<Stream<Heard>> later = () -> heard(payment).stream().skip(earlier);
        Supplier<Optional<Result>> verdict = () -> later.get()
                .map(Heard::problem)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Result::differs)
                .or(() -> later.get()
                        .flatMap(each -> each.facts().stream().filter(fact -> wanted.test(each, fact)))
                        .findFirst()
                        .map(fact -> Result.held("it verifies, and "
                                + (fact instanceof Fact.Hint ? "prompts an inquiry" : "says what happened"))));
        awaitGateway(() -> verdict.get().isPresent());
        return verdict.get();
    }

    List<Heard> heard(TestPayment payment) {
        return heard.stream().filter(each -> each.payment().equals(payment)).toList();
    }

    int unverifiedNotices() {
        return inbox.unverified();
    }
}
