package dev.wasl.core.payouts;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.PAYOUTS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.ledger.TrialBalances;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.LedgerSums;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What people say of payouts: that one was sent, arrived, failed or never was. */
public record Payouts(Database database, Writer writer, Environment environment) {
    public static final String DEFAULT_BANK = "main";

    private static final int MAX_REASON_LENGTH = 1000;

    public PayoutQueries queries() {
        return new PayoutQueries(database);
    }

    public GatewayBalances balances() {
        return new GatewayBalances(new TrialBalances(database, new LedgerSums(database, environment.clock())));
    }

    public PayoutView create(Merchant merchant, NewPayout request, Caller caller) {
        int account = merchant.requireAccount(Fields.name("provider", request.provider()))
                .id();
        String reference = Fields.optionalName("reference", request.reference());
        Payout payout = new Payout(
                environment.ids().next("payout"),
                account,
                reference,
                new Money(Fields.amount(request.amount()), Fields.currency(request.currency())),
                kept("fee", request.fee()),
                kept("tax", request.tax()),
                timeOn(merchant, Fields.date("date", request.date())),
                null,
                null);
        return commit(new ChangePayout(merchant.id(), account, payout.id(), caller, payouts -> {
            if (!payouts.find(PAYOUTS.ID.eq(payout.id())).isEmpty()) {
                return Optional.empty();
            }
            if (reference != null
                    && !payouts.find(
                                    PAYOUTS.ACCOUNT_ID.eq(account),
                                    PAYOUTS.REFERENCE.eq(reference),
                                    LockedPayouts.stands())
                            .isEmpty()) {
                throw new Rejection(Rejection.Code.REFERENCE_TAKEN, "a payout with this reference is already booked");
            }
            return Optional.of(payout.sent());
        }));
    }

    /** @param date today if null */
    public PayoutView deposit(
            Merchant merchant, String id, @Nullable String bank, @Nullable LocalDate date, Caller caller) {
        Payout.Deposit deposit = new Payout.Deposit(bankName(bank), timeOn(merchant, date));
        return change(
                merchant,
                id,
                caller,
                payout -> deposit.equals(payout.deposit()) ? Optional.empty() : Optional.of(payout.deposited(deposit)));
    }

    /** The money went back to the gateway, also if the bank had it for a time. */
    public PayoutView fail(
            Merchant merchant, String id, @Nullable LocalDate date, @Nullable String reason, Caller caller) {
        return reverse(merchant, id, new Payout.Reversal(false, reason(reason), timeOn(merchant, date)), caller);
    }

    /** Undoes a mistake, and frees its reference. */
    public PayoutView cancel(Merchant merchant, String id, @Nullable String reason, Caller caller) {
        return reverse(merchant, id, new Payout.Reversal(true, reason(reason), environment.now()), caller);
    }

    /** Sending the same credits again changes nothing. */
    public BankStatementResult tickOff(
            Merchant merchant, @Nullable String bank, List<BankCredit> credits, String actor) {
        String name = bankName(bank);
        List<BankCredit> sorted =
                credits.stream().sorted(Comparator.comparing(BankCredit::date)).toList();
        Map<Integer, String> providers = database.read(sql -> sql.selectFrom(ACCOUNTS)
                .where(ACCOUNTS.MERCHANT.eq(merchant.id()))
                .fetchMap(ACCOUNTS.ID, ACCOUNTS.PROVIDER));
        Map<Integer, Payout> matches = sorted.isEmpty()
                ? Map.of()
                : writer.commitAlone(new TickDeposits(
                        merchant.id(), merchant.zone(), List.copyOf(providers.keySet()), name, sorted, actor));
        List<PayoutView> deposited = matches.values().stream()
                .filter(before -> before.status() == Payout.Status.IN_TRANSIT)
                .map(before -> PayoutView.of(
                        queries().payout(merchant.id(), before.id()),
                        requireNonNull(providers.get(before.account())),
                        null))
                .toList();
        // A credit that names a failed payout, which the books never saw arrive, is for a person to look at.
        List<BankCredit> unmatched = IntStream.range(0, sorted.size())
                .filter(place -> !matches.containsKey(place)
                        || (matches.get(place).reversal() != null
                                && matches.get(place).deposit() == null))
                .mapToObj(sorted::get)
                .toList();
        return new BankStatementResult(
                name,
                sorted.size(),
                deposited,
                sorted.size() - deposited.size() - unmatched.size(),
                unmatched.size(),
                unmatched.stream()
                        .limit(BankStatementResult.MAX_LISTED)
                        .map(credit -> new BankStatementResult.UnmatchedCredit(
                                credit.date(),
                                credit.amount().minor(),
                                credit.amount().currency(),
                                credit.description()))
                        .toList());
    }

    /** The currency of all the merchant's payouts, if they have only one. */
    public Optional<Currency> soleCurrency(String merchant) {
        List<String> codes = database.read(sql -> sql.selectDistinct(PAYOUTS.CURRENCY)
                .from(PAYOUTS)
                .where(PAYOUTS.MERCHANT.eq(merchant), LockedPayouts.stands())
                .fetch(PAYOUTS.CURRENCY));
        return codes.size() == 1 ? Optional.of(Currency.getInstance(codes.get(0))) : Optional.empty();
    }

    /** Noon, unless that is later today. */
    static Instant timeOn(LocalDate date, ZoneId zone, Instant now) {
        Instant noon = date.atTime(LocalTime.NOON).atZone(zone).toInstant();
        return noon.isAfter(now) && date.equals(LocalDate.ofInstant(now, zone)) ? now : noon;
    }

    private Instant timeOn(Merchant merchant, @Nullable LocalDate date) {
        Instant now = environment.now();
        if (date != null && (date.getYear() < 2000 || date.isAfter(LocalDate.ofInstant(now, merchant.zone())))) {
            throw new InvalidField("date", "must be from the year 2000 up to today");
        }
        return date == null ? now : timeOn(date, merchant.zone(), now);
    }

    private PayoutView reverse(Merchant merchant, String id, Payout.Reversal reversal, Caller caller) {
        return change(
                merchant,
                id,
                caller,
                payout ->
                        reversal.equals(payout.reversal()) ? Optional.empty() : Optional.of(payout.reversed(reversal)));
    }

    private PayoutView change(
            Merchant merchant, String id, Caller caller, Function<Payout, Optional<Event.PayoutChanged>> change) {
        int account = queries().payout(merchant.id(), id).account();
        return commit(new ChangePayout(
                merchant.id(),
                account,
                id,
                caller,
                payouts -> change.apply(payouts.find(PAYOUTS.ID.eq(id)).get(0))));
    }

    private PayoutView commit(ChangePayout write) {
        return queries().get(write.merchant(), writer.commitAlone(write).subject());
    }

    private static String bankName(@Nullable String bank) {
        String name = requireNonNullElse(Fields.optionalName("bank", bank), DEFAULT_BANK)
                .strip();
        if (!name.matches("[\\p{L}\\p{M}\\p{N}_.-]+( [\\p{L}\\p{M}\\p{N}_.-]+)*")) {
            throw new InvalidField("bank", "must be a name of letters, digits, dots and dashes, with single spaces");
        }
        return name;
    }

    private static String reason(@Nullable String reason) {
        return requireNonNullElse(Fields.text("reason", reason, MAX_REASON_LENGTH), "");
    }

    private static long kept(String field, @Nullable Long amount) {
        if (amount != null && (amount < 0 || amount > Money.MAX)) {
            throw new InvalidField(field, "must be from 0 to " + Money.MAX + " minor units");
        }
        return requireNonNullElse(amount, 0L);
    }
}
