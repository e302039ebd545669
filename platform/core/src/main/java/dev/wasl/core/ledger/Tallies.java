package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.DAILY_TALLIES;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.schema.tables.records.DailyTalliesRecord;
import dev.wasl.core.store.FeedSequencer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/**
 * Folds the feed into daily sums. Feed positions commit in order, so a mark passes nothing that is still to come,
 * whatever the clocks say, and each event counts once however many hosts do this.
 */
public final class Tallies {
    private static final long LOCK = 0x7761736c74616c6cL;
    private static final int TICKS_BETWEEN_FOLDS = 10;
    private static final int COMMITS_WHILE_QUIET = 5;
    private static final int EVENTS_WHILE_BUSY = 5_000;
    private static final int EVENTS_WHILE_QUIET = 25_000;
    private static final int EVENTS_FOR_A_READER = 1_000;

    /** Every time zone's day starts on a quarter of an hour, so Java can sort these sums into days. */
    private static final String FOLD = """
            with fresh as materialized (
                select f.* from unnest({0}::text[]) m(id), unnest({1}::text[]) t(type), lateral (
                    select merchant, type, position, stream, sequence from wasl.feed
                    where merchant = m.id and type = t.type and position > coalesce(
                        (select position from wasl.tally_marks where merchant = m.id and type = t.type), 0)
                    order by position limit {2}) f
                limit {2}),
            marked as (
                insert into wasl.tally_marks select merchant, type, max(position) from fresh group by 1, 2
                on conflict (merchant, type) do update set position = excluded.position),
            unpublished as (
                delete from wasl.untallied_events where (merchant, stream, sequence) in (
                    select * from wasl.untallied_events where merchant = any({0}::text[]) limit {2})
                returning *),
            figures(merchant, account_id, currency, at, kind, gain, held) as (
                select f.merchant, e.*
                from (select merchant, stream, sequence from fresh where type <> 'payment.created'
                      union all select * from unpublished) f, lateral (
                    select account_id, currency, occurred_at, kind,
                        amount * ((debit like 'gateway:%')::int - (credit like 'gateway:%')::int),
                        amount * ((credit = 'held')::int - (debit = 'held')::int)
                    from wasl.entries where merchant = f.merchant and stream = f.stream and sequence = f.sequence
                    offset 0) e
                union all
                select f.merchant, account_id, currency, created_at, type, 0, 0
                from fresh f, lateral (
                    select coalesce(data #>> '{intent,id}', data #>> '{charge,key,payment}') id from wasl.events
                    where merchant = f.merchant and stream = f.stream and sequence = f.sequence offset 0) e, lateral (
                    select * from wasl.payments where merchant = f.merchant and id = e.id offset 0) p
                where type in ('payment.created', 'payment.paid'))
            select ended, sums.* from (
                select (select count(*) from fresh) < {2} and (select count(*) from unpublished) < {2} as ended
            ) counted left join (
                select merchant, account_id, currency, floor(date_part('epoch', at) / 900)::int8 * 900 as quarter,
                    sum(gain * (kind = 'charge')::int) gross, sum(-gain * (kind = 'refund')::int) refunds,
                    sum(-gain * (kind = 'fee')::int) fees, sum(-gain * (kind = 'dispute')::int) disputes, sum(held) held,
                    sum((kind = 'payment.created')::int) started, sum((kind = 'payment.paid')::int) paid
                from figures group by 1, 2, 3, 4) sums on true""";

    /** @param complete false while history is still being counted */
    public record Period(List<DailyTalliesRecord> days, boolean complete) {}

    private final Database database;
    private final FeedSequencer sequencer;
    private final Supplier<Merchants> merchants;
    private volatile boolean behind;
    private int ticks;

    public Tallies(Database database, FeedSequencer sequencer, Supplier<Merchants> merchants) {
        this.database = database;
        this.sequencer = sequencer;
        this.merchants = merchants;
    }

    /** Called each second with that second's commits. In a rush it does little, and catches up afterwards. */
    public void tick(int commits) {
        if (behind && commits <= COMMITS_WHILE_QUIET) {
            behind = !fold(inGoodOrder(), EVENTS_WHILE_QUIET);
        } else if (++ticks % TICKS_BETWEEN_FOLDS == 0) {
            behind = !fold(inGoodOrder(), EVENTS_WHILE_BUSY);
        }
    }

    /** It first counts a short tail, so that on a usual day it holds all that was committed before the call. */
    public Period between(Merchant merchant, LocalDate first, LocalDate last) {
        sequencer.catchUp();
        boolean complete = fold(List.of(merchant), EVENTS_FOR_A_READER);
        if (!complete) {
            behind = true;
        }
        return new Period(
                database.read(sql -> sql.fetch(
                        DAILY_TALLIES,
                        DAILY_TALLIES.MERCHANT.eq(merchant.id()),
                        DAILY_TALLIES.DAY.between(first, last))),
                complete);
    }

    /** The rows of the daily report, from a period of one day. */
    public List<DailyReport.Row> report(Merchant merchant, Period day) {
        return database
                .read(sql -> sql.selectFrom(ACCOUNTS)
                        .where(ACCOUNTS.MERCHANT.eq(merchant.id()))
                        .orderBy(ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED)
                        .fetch())
                .stream()
                .flatMap(account -> day.days().stream()
                        .filter(sums -> sums.getAccountId().equals(account.getId()))
                        .sorted(Comparator.comparing(DailyTalliesRecord::getCurrency))
                        .map(sums -> new DailyReport.Row(
                                account.getProvider(),
                                account.getSimulated(),
                                Currency.getInstance(sums.getCurrency()),
                                sums.getGross(),
                                sums.getRefunds(),
                                sums.getFees(),
                                sums.getDisputes(),
                                sums.getHeld(),
                                sums.getGross() - sums.getRefunds() - sums.getFees() - sums.getDisputes())))
                .toList();
    }

    /** Returns whether it reached the end of the feed. */
    private boolean fold(Collection<Merchant> whose, int most) {
        Map<String, ZoneId> zones = whose.stream().collect(Collectors.toMap(Merchant::id, Merchant::zone));
        return database.write(sql -> {
            sql.execute("select pg_advisory_xact_lock(?), set_config('jit', 'off', true)", LOCK);
            List<Record> sums = sql.fetch(
                    FOLD,
                    DSL.val(zones.keySet().toArray(String[]::new)),
                    DSL.val(EventType.PUBLISHED.toArray(String[]::new)),
                    DSL.inline(most));
            Map<List<?>, DailyTalliesRecord> days = new HashMap<>();
            sums.stream()
                    .filter(sum -> sum.get("merchant") != null)
                    .map(sum -> dayOf(sum, requireNonNull(zones.get(sum.get("merchant", String.class)))))
                    .forEach(day -> days.merge(day.key().intoList(), day, Tallies::plus));
            add(sql, days.values());
            return sums.get(0).get("ended", Boolean.class);
        });
    }

    private static DailyTalliesRecord dayOf(Record sum, ZoneId zone) {
        DailyTalliesRecord day = sum.into(DAILY_TALLIES);
        day.setDay(LocalDate.ofInstant(Instant.ofEpochSecond(sum.get("quarter", Long.class)), zone));
        return day;
    }

    private static DailyTalliesRecord plus(DailyTalliesRecord day, DailyTalliesRecord more) {
        sums().forEach(sum -> day.set(sum, day.get(sum) + more.get(sum)));
        return day;
    }

    private static void add(DSLContext sql, Collection<DailyTalliesRecord> days) {
        if (!days.isEmpty()) {
            sql.insertInto(DAILY_TALLIES)
                    .columns(DAILY_TALLIES.fields())
                    .valuesOfRecords(days)
                    .onDuplicateKeyUpdate()
                    .set(sums().collect(Collectors.toMap(sum -> sum, sum -> sum.plus(DSL.excluded(sum)))))
                    .execute();
        }
    }

    private static Stream<Field<Long>> sums() {
        return Stream.of(
                DAILY_TALLIES.GROSS,
                DAILY_TALLIES.REFUNDS,
                DAILY_TALLIES.FEES,
                DAILY_TALLIES.DISPUTES,
                DAILY_TALLIES.HELD,
                DAILY_TALLIES.STARTED,
                DAILY_TALLIES.PAID);
    }

    /** A held merchant's time zone may be unknown, and it decides the days. */
    private List<Merchant> inGoodOrder() {
        return merchants.get().all().stream()
                .filter(merchant -> !merchant.held())
                .toList();
    }
}
