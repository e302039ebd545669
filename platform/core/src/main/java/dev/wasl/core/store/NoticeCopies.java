package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.SIGNED_TEXTS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.SignedTextsRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Hashes;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/**
 * Bounds what the copies of one signed text can cost. Whoever has seen a signature, as a payer does in a redirect, can
 * send it again without end and change all that it leaves out.
 *
 * <p>A copy is kept if it proves something that no earlier one did, or is the first hint or the first unreadable one.
 * A few small ones are kept besides. Any other is discarded, but its hints still count, because a gateway may sign the
 * same text for a later event: after the first few, they wait and share an inquiry.
 */
final class NoticeCopies {
    static final Duration INQUIRY_DELAY = Duration.ofMinutes(5);

    private static final int MAX_COPIES = 5;
    private static final int MAX_COPY_BYTES = 64 << 10;
    private static final int MAX_PROMPT_HINTS = 3;
    /** A hint is prompt unless that many others came within this time. */
    private static final Duration HINT_WINDOW = Duration.ofHours(1);

    /**
     * A signed text's stored state.
     *
     * @param notices the ids of the copies that are kept
     * @param claims hashes of what they say
     * @param transactions those that an inquiry may name
     * @param hints the times of the latest hints, up to the number that are prompt
     */
    record Usage(Set<String> notices, Set<String> claims, Set<String> transactions, List<Instant> hints) {}

    private static final JSON UNUSED = Codec.store(new Usage(Set.of(), Set.of(), Set.of(), List.of()));

    /** The update changes nothing, but it locks and returns the row that is there. */
    private static final KeyedQuery<SignedTextsRecord, SignedTextsRecord> LOCK = KeyedQuery.insert(
            SIGNED_TEXTS,
            insert -> insert.onConflict(SIGNED_TEXTS.MERCHANT, SIGNED_TEXTS.ID)
                    .doUpdate()
                    .set(SIGNED_TEXTS.USAGE, SIGNED_TEXTS.USAGE));

    /** What becomes of one notice. The transactions are those of its signed text. */
    private record Ruling(boolean kept, boolean prompt, Set<String> transactions) {
        Ruling or(Ruling same) {
            return new Ruling(kept || same.kept, prompt || same.prompt, transactions);
        }
    }

    private final Map<LockKey, Usage> usages = new HashMap<>();
    private final Map<String, Ruling> rulings = new HashMap<>();

    /** It takes a round trip only if a notice has a signed text. */
    NoticeCopies(Pipeline pipeline, Environment environment, List<NoticeWrite> notices) {
        List<NoticeWrite> copies = new ArrayList<>();
        Map<LockKey, SignedTextsRecord> rows = new TreeMap<>();
        for (NoticeWrite notice : notices) {
            if (notice.signedText() != null) {
                copies.add(notice);
                rows.put(keyOf(notice), row(keyOf(notice), UNUSED));
            }
        }
        if (!copies.isEmpty()) {
            pipeline.read(
                            LOCK,
                            rows.values(),
                            row -> usages.put(
                                    new LockKey(row.getMerchant(), row.getId()),
                                    Codec.load(row.getUsage(), Usage.class)))
                    .flush();
            copies.forEach(copy -> rulings.merge(copy.rawNotice().id(), rule(copy, environment.now()), Ruling::or));
        }
    }

    boolean isDiscarded(RawNotice rawNotice) {
        Ruling ruling = rulings.get(rawNotice.id());
        return ruling != null && !ruling.kept();
    }

    boolean isDelayed(String notice) {
        Ruling ruling = rulings.get(notice);
        return ruling != null && !ruling.prompt();
    }

    /** The transaction that a notice hints at, or null if copies have named too many: then its payment is asked about. */
    @Nullable
    String transaction(String notice, @Nullable String hinted) {
        Ruling ruling = rulings.get(notice);
        return ruling == null || ruling.transactions().contains(hinted) ? hinted : null;
    }

    void write(Writes writes) {
        List<SignedTextsRecord> rows = new ArrayList<>();
        usages.forEach((key, usage) -> rows.add(row(key, Codec.store(usage))));
        writes.upsert(SIGNED_TEXTS, rows, SIGNED_TEXTS.USAGE);
    }

    private Ruling rule(NoticeWrite copy, Instant now) {
        Usage usage = requireNonNull(usages.get(keyOf(copy)));
        RawNotice rawNotice = copy.rawNotice();
        boolean news = usage.claims().addAll(claimsOf(copy));
        if (news || (usage.notices().size() < MAX_COPIES && rawNotice.body().getBody().length <= MAX_COPY_BYTES)) {
            usage.notices().add(rawNotice.id());
        }
        copy.findings().stream()
                .flatMap(finding -> finding.facts().stream())
                .map(fact -> fact instanceof Fact.Hint hint ? hint.transactionId() : null)
                .forEach(transaction -> {
                    if (transaction != null
                            && usage.transactions().size()
                                    < requireNonNull(copy.signedText()).maxTransactions()) {
                        usage.transactions().add(transaction);
                    }
                });
        boolean prompt = !SignedText.mayInquire(copy.findings()) || countHint(usage.hints(), now);
        return new Ruling(usage.notices().contains(rawNotice.id()), prompt, usage.transactions());
    }

    /** Returns whether it is prompt. */
    private static boolean countHint(List<Instant> latest, Instant now) {
        latest.removeIf(earlier -> earlier.plus(HINT_WINDOW).isBefore(now));
        latest.add(now);
        boolean prompt = latest.size() <= MAX_PROMPT_HINTS;
        if (!prompt) {
            latest.remove(0);
        }
        return prompt;
    }

    /** Only what is signed may be in these, or a sender could make up new ones without end. */
    private static Set<String> claimsOf(NoticeWrite copy) {
        Set<String> claims = new TreeSet<>();
        if (copy.findings().isEmpty()) {
            claims.add(copy.rawNotice().row().getProblem() == null ? "ignored" : "unreadable");
        }
        for (Finding finding : copy.findings()) {
            if (finding.facts().isEmpty()) {
                claims.add(Hashes.fingerprint(finding.references().toString()));
            }
            for (Fact fact : finding.facts()) {
                claims.add(
                        fact instanceof Fact.Hint
                                ? "hint"
                                : Hashes.fingerprint(finding.references() + " " + withoutDetails(fact)));
            }
        }
        return claims;
    }

    /** A time or a card's details move no money, so a plugin need not pin them to the signed text. */
    private static Fact withoutDetails(Fact fact) {
        if (fact instanceof Fact.Charged charged) {
            return new Fact.Charged(charged.id(), charged.amount());
        } else if (fact instanceof Fact.Authorized hold) {
            return new Fact.Authorized(hold.id(), hold.amount(), hold.status());
        } else if (fact instanceof Fact.Refunded refund) {
            return new Fact.Refunded(
                    refund.id(), refund.charge(), refund.amount(), refund.status(), refund.requestId(), null);
        } else if (fact instanceof Fact.Disputed dispute) {
            return new Fact.Disputed(dispute.id(), dispute.charge(), dispute.amount(), dispute.status(), null);
        }
        return fact;
    }

    private static LockKey keyOf(NoticeWrite copy) {
        return new LockKey(copy.merchant(), requireNonNull(copy.signedText()).id());
    }

    private static SignedTextsRecord row(LockKey key, JSON usage) {
        return new SignedTextsRecord()
                .setMerchant(key.merchant())
                .setId(key.name())
                .setUsage(usage);
    }
}
