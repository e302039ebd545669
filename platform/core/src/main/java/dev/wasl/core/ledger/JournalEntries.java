package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.TimeRange;
import dev.wasl.spi.InvalidField;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Every entry of a merchant's, by the time at which its money moved. */
public record JournalEntries(Database database) {
    private static final int ENTRIES_PER_BATCH = 2_000;
    private static final Pattern ID = Pattern.compile("(.+)\\.(\\d{1,9})\\.(\\d{1,9})");
    private static final List<Field<?>> ORDER =
            List.of(ENTRIES.OCCURRED_AT, ENTRIES.STREAM, ENTRIES.SEQUENCE, ENTRIES.LEG);

    public record JournalEntry(
            String id,

            @Schema(description = "When the money moved, by the gateway's clock where it gave a time.")
            Instant occurredAt,

            Instant bookedAt,
            @Schema(implementation = Posting.Kind.class) String kind,
            String debit,
            String credit,
            @Amount long amount,
            Currency currency,
            @Nullable String payment,
            @Nullable String order,
            @Nullable String transactionId,
            @Nullable String reason,

            @Schema(description = "Who made a transfer, an adjustment or a refund.") @Nullable
            String actor) {
        public String description() {
            return Stream.of(kind, order, reason).filter(Objects::nonNull).collect(Collectors.joining(" "));
        }
    }

    public Page<JournalEntry> list(String merchant, TimeRange range, Page.Request page) {
        return page.page(fetch(merchant, range, page.after(), page.toFetch()), JournalEntry::id);
    }

    /** Read a batch at a time, so that a slow download holds no connection. The first is read at once. */
    public Stream<JournalEntry> all(String merchant, TimeRange range) {
        return Stream.iterate(
                        fetch(merchant, range, null, ENTRIES_PER_BATCH),
                        batch -> !batch.isEmpty(),
                        batch -> fetch(
                                merchant, range, batch.get(batch.size() - 1).id(), ENTRIES_PER_BATCH))
                .flatMap(List::stream);
    }

    private List<JournalEntry> fetch(String merchant, TimeRange range, @Nullable String after, int limit) {
        return database.read(sql -> {
            List<EntriesRecord> entries = sql.selectFrom(ENTRIES)
                    .where(
                            ENTRIES.MERCHANT.eq(merchant),
                            range.contains(ENTRIES.OCCURRED_AT),
                            after == null ? DSL.noCondition() : following(sql, merchant, after))
                    .orderBy(ORDER)
                    .limit(limit)
                    .fetch();
            AccountNames names = new AccountNames(sql, merchant);
            EntryOrigins origins = new EntryOrigins(sql, merchant, entries);
            return entries.stream()
                    .map(entry -> show(entry, names, origins.of(entry)))
                    .toList();
        });
    }

    private static Condition following(DSLContext sql, String merchant, String after) {
        EntriesRecord last = Optional.of(ID.matcher(after))
                .filter(Matcher::matches)
                .flatMap(id -> sql.fetchOptional(
                        ENTRIES,
                        ENTRIES.MERCHANT.eq(merchant),
                        ENTRIES.STREAM.eq(id.group(1)),
                        ENTRIES.SEQUENCE.eq(Integer.valueOf(id.group(2))),
                        ENTRIES.LEG.eq(Integer.valueOf(id.group(3)))))
                .orElseThrow(() -> new InvalidField("after", "is not the id of an entry"));
        return ENTRIES.OCCURRED_AT
                .ge(last.getOccurredAt())
                .and(DSL.row(ORDER).gt(ORDER.stream().map(last::get).toArray()));
    }

    private static JournalEntry show(EntriesRecord entry, AccountNames names, EntryOrigins.Origin origin) {
        return new JournalEntry(
                entry.getStream() + "." + entry.getSequence() + "." + entry.getLeg(),
                entry.getOccurredAt(),
                entry.getBookedAt(),
                entry.getKind(),
                names.of(entry.getDebit()),
                names.of(entry.getCredit()),
                entry.getAmount(),
                Currency.getInstance(entry.getCurrency()),
                entry.getPaymentId(),
                origin.order(),
                entry.getTransactionId(),
                origin.reason(),
                origin.actor());
    }
}
