package dev.wasl.core.gateways;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.PAYMENTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the gateway which account a set of keys belongs to, at first use and whenever the keys change. It is not a
 * queued job, because each host must check the keys in its own configuration.
 */
public final class IdentityChecks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(IdentityChecks.class);
    private static final Duration MAX_BACKOFF_WHILE_HELD = Duration.ofSeconds(15);
    private static final Duration MAX_BACKOFF_WHILE_SERVING = Duration.ofHours(1);
    private static final int FAILURES_BEFORE_A_CASE = 4;
    private static final int CHARGES_TO_LOOK_FOR = 3;
    /** Its gateways may be servers of its own that hang, which must not take every thread. */
    private static final int MAX_FOR_A_STORED_MERCHANT = 2;

    private record Failures(int count, Instant last) {}

    private final Database database;
    private final OrderReader orderReader;
    private final Supplier<Merchants> merchants;
    private final Clock clock;
    private final ExecutorService threads = Executors.newFixedThreadPool(16, DaemonThreads.named("wasl-identity"));
    /** One at a time for each account, so that the old keys' answer is stored before the new keys are judged. The values are their merchants. */
    private final Map<Integer, String> running = new HashMap<>();

    private final Map<Registration, Failures> failures = new WeakHashMap<>();

    public IdentityChecks(Database database, OrderReader orderReader, Supplier<Merchants> merchants, Clock clock) {
        this.database = database;
        this.orderReader = orderReader;
        this.merchants = merchants;
        this.clock = clock;
    }

    /** Starts the checks that are due, and waits for none. */
    public synchronized void start() {
        for (Merchant merchant : merchants.get().all()) {
            merchant.accounts().values().forEach(this::startIfDue);
        }
    }

    public synchronized void start(int account) {
        merchants.get().account(account).ifPresent(this::startIfDue);
    }

    public synchronized boolean isIdle() {
        return running.isEmpty();
    }

    private void startIfDue(GatewayAccount<?> account) {
        Registration registration = account.registration();
        if (registration.needsCheck()
                && backoffHasPassed(registration)
                && !threads.isShutdown()
                && (account.stored() == null
                        || Collections.frequency(running.values(), account.merchant()) < MAX_FOR_A_STORED_MERCHANT)
                && running.putIfAbsent(account.id(), account.merchant()) == null) {
            threads.execute(() -> finish(account, check(account)));
        }
    }

    private boolean backoffHasPassed(Registration registration) {
        Failures earlier = failures.get(registration);
        Duration max = registration.isHeld() ? MAX_BACKOFF_WHILE_HELD : MAX_BACKOFF_WHILE_SERVING;
        return earlier == null
                || Duration.between(earlier.last(), clock.instant()).abs().toSeconds()
                        >= Math.min(1L << Math.min(earlier.count() - 1, 30), max.toSeconds());
    }

    private synchronized void finish(GatewayAccount<?> account, Outcome<?> outcome) {
        Registration registration = account.registration();
        if (!(outcome instanceof Outcome.Done)) {
            String reason = account.masker().excerpt(GatewayCalls.reasonOf(outcome));
            Failures earlier = failures.get(registration);
            int count = earlier == null ? 1 : earlier.count() + 1;
            failures.put(registration, new Failures(count, clock.instant()));
            if (count == 1) {
                LOG.warn("The gateway of {} will be asked again whose keys it has: {}", account, reason);
            }
            if (outcome instanceof Outcome.Refused || count >= FAILURES_BEFORE_A_CASE) {
                registration.markUnconfirmed(reason);
            }
        }
        running.remove(account.id());
        start(account.id());
    }

    private <S> Outcome<?> check(GatewayAccount<S> account) {
        Registration registration = account.registration();
        try {
            Inquiries<S> inquiries = account.provider().inquiries().orElseThrow();
            Outcome<Optional<String>> answer = call(account, inquiries::identify);
            if (answer instanceof Outcome.Done<Optional<String>> done) {
                if (done.value().isPresent()
                        && registration.isHeld()
                        && !registration.hasGatewayId()
                        && !seesBookedCharges(account, inquiries)) {
                    return new Outcome.Refused<>("they show none of the account's latest charges");
                }
                registration.identified(done.value());
            }
            return answer;
        } catch (Throwable e) {
            return new Outcome.Unknown<>(Database.isOutage(e) ? Database.describe(e) : account.describe(e));
        }
    }

    /** With no stored account id to compare, new keys are accepted if they can see charges made with the old ones. */
    private <S> boolean seesBookedCharges(GatewayAccount<S> account, Inquiries<S> inquiries) {
        List<ChargesRecord> latest = database.read(sql -> sql.select(CHARGES.fields())
                .from(PAYMENTS)
                .join(CHARGES)
                .on(CHARGES.ORDER_ID.eq(PAYMENTS.ORDER_ID), CHARGES.MERCHANT.eq(PAYMENTS.MERCHANT))
                .and(CHARGES.PAYMENT_ID.eq(PAYMENTS.ID).and(CHARGES.STATE.eq("applied")))
                .where(PAYMENTS.MERCHANT.eq(account.merchant()), PAYMENTS.ACCOUNT_ID.eq(account.id()))
                .orderBy(PAYMENTS.ID.desc())
                .limit(CHARGES_TO_LOOK_FOR)
                .fetchInto(CHARGES));
        return latest.isEmpty() || latest.stream().anyMatch(charge -> sees(account, inquiries, charge));
    }

    private <S> boolean sees(GatewayAccount<S> account, Inquiries<S> inquiries, ChargesRecord charge) {
        return orderReader
                .load(account.merchant(), new StreamId(charge.getOrderId()))
                .order()
                .payment(new PaymentId(charge.getPaymentId()))
                .checkouts()
                .stream()
                .map(checkout -> new Inquiries.Question(checkout, charge.getTransactionId()))
                .anyMatch(question -> call(account, with -> inquiries.ask(with, question))
                                instanceof Outcome.Done<Inquiries.Answer> done
                        && done.value().findings().stream()
                                .flatMap(finding -> finding.facts().stream())
                                .anyMatch(fact -> fact instanceof Fact.Charged charged
                                        && charged.id().equals(charge.getTransactionId())));
    }

    /** These few requests go around {@link GatewayCalls}, which lets none leave for an account that is held. */
    private <S, T> Outcome<T> call(GatewayAccount<S> account, Function<Account<S>, Outcome<T>> request) {
        return account.withTimeout(() -> request.apply(new Account<>(account.settings(), account.http(), clock)));
    }

    @Override
    public synchronized void close() {
        threads.shutdownNow();
    }
}
