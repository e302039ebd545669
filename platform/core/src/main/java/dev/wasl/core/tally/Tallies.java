package dev.wasl.core.tally;

import static dev.wasl.core.schema.Tables.DAILY_TALLIES;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.history.Recorded;
import dev.wasl.core.history.Sequencer;
import dev.wasl.core.ledger.LedgerAccount;
import dev.wasl.core.ledger.Transfer;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.order.EventType;
import dev.wasl.core.schema.tables.records.DailyTalliesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.text.Names;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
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
            unpublished as (delete from wasl.untallied_events where merchant = any({0}::text[]) returning *),
            figures(merchant, account_id, currency, at, money_in, money_out, started, paid) as (
                select f.merchant, account_id, currency, occurred_at,
                    case when kind = 'charge' then gain else 0 end, case when kind = 'charge' then 0 else -gain end, 0, 0
                from (select merchant, stream, sequence from fresh where type <> 'payment.created'
                      union all select * from unpublished) f, lateral (
                    select account_id, currency, occurred_at, kind, amount * (
                        (debit like 'gateway:%' or debit = 'outside')::int
                        - (credit like 'gateway:%' or credit = 'outside')::int) gain
                    from wasl.entries
                    where merchant = f.merchant and stream = f.stream and sequence = f.sequence and kind <> 'fee'
                    offset 0) e
                union all
                select f.merchant, account_id, currency, created_at,
                    0, 0, (type = 'payment.created')::int, (type = 'payment.paid')::int
                from fresh f, lateral (
                    select coalesce(data #>> '{intent,id}', data #>> '{charge,key,payment}') id from wasl.events
                    where merchant = f.merchant and stream = f.stream and sequence = f.sequence offset 0) e, lateral (
                    select * from wasl.payments where merchant = f.merchant and id = e.id offset 0) p
                where type in ('payment.created', 'payment.paid'))
            select taken, sums.* from (select count(*) taken from fresh) counted left join (
                select merchant, account_id, currency, floor(date_part('epoch', at) / 900)::int8 * 900 as quarter,
                    sum(money_in) money_in, sum(money_out) money_out, sum(started) started, sum(paid) paid
                from figures group by 1, 2, 3, 4) sums on true""";

    /** @param complete false while history is still being counted */
    public record Period(List<DailyTalliesRecord> days, boolean complete) {}

    private final Database database;
    private final Sequencer sequencer;
    private final Supplier<Merchants> merchants;
    private volatile boolean behind;
    private int ticks;

    public Tallies(Database database, Sequencer sequencer, Supplier<Merchants> merchants) {
        this.database = database;
        this.sequencer = sequencer;
        this.merchants = merchants;
    }

    /** Whether the entry changes a sum although its event will not be in the feed. */
    public static boolean wouldMiss(Recorded event, EntriesRecord entry) {
        return !event.type().published()
                && !entry.getKind().equals(Names.of(Transfer.Kind.FEE))
                && !entry.getCredit().equals(LedgerAccount.REFUNDS_IN_FLIGHT);
    }

    /** Called each second with that second's commits. In a rush it does little, and catches up afterwards. */
    public void tick(int commits) {
        if (behind && commits <= COMMITS_WHILE_QUIET) {
            behind = !fold(merchants.get().all(), EVENTS_WHILE_QUIET);
        } else if (++ticks % TICKS_BETWEEN_FOLDS == 0) {
            behind = !fold(merchants.get().all(), EVENTS_WHILE_BUSY);
        }
    }

    /** It first counts a short tail, so that on a usual day it holds all that was committed before the call. */
    public Period since(Merchant merchant, LocalDate first) {
        sequencer.catchUp();
        boolean complete = fold(List.of(merchant), EVENTS_FOR_A_READER);
        if (!complete) {
            behind = true;
        }
        return new Period(
                database.read(sql -> sql.fetch(
                        DAILY_TALLIES, DAILY_TALLIES.MERCHANT.eq(merchant.id()), DAILY_TALLIES.DAY.ge(first))),
                complete);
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
            return sums.get(0).get("taken", Integer.class) < most;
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
        return Stream.of(DAILY_TALLIES.MONEY_IN, DAILY_TALLIES.MONEY_OUT, DAILY_TALLIES.STARTED, DAILY_TALLIES.PAID);
    }
}
