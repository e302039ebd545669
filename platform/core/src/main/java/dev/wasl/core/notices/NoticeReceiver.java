package dev.wasl.core.notices;

import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.NoticeWrite;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.store.SignedText;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Verifies and reads a notice on the caller's thread, then hands it to the writer. */
public final class NoticeReceiver {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeReceiver.class);

    /** @param reply what the gateway expects to be told, if the plugin says */
    public record Taken(NoticeWrite.Result stored, @Nullable String reply) {}

    private record Verified(GatewayAccount<?> account, NoticeCheck check) {}

    private final AccountResolver accountResolver;
    private final BadSignatures badSignatures;
    private final LastNotices lastNotices;
    private final Writer writer;
    private final Environment environment;
    private final Map<Integer, VerifierClient> verifierClients = new ConcurrentHashMap<>();

    public NoticeReceiver(
            AccountResolver accountResolver, LastNotices lastNotices, Writer writer, Environment environment) {
        this.lastNotices = lastNotices;
        this.accountResolver = accountResolver;
        this.badSignatures = new BadSignatures(writer);
        this.writer = writer;
        this.environment = environment;
    }

    /**
     * Completes once the notice and all its effects are committed.
     *
     * @param accounts those that it may be for: at least one, all of one provider
     * @param othersHeld whether it may also be for an account that is held back, and so is not among them
     * @throws Malformed if it is genuine for none of them; nothing is stored
     */
    public CompletableFuture<Taken> receive(
            List<GatewayAccount<?>> accounts, boolean othersHeld, Notice notice, ResponseCache responseCache) {
        Verified verified = verify(accounts, othersHeld, notice);
        GatewayAccount<?> account = verified.account();
        account.registration().admitNotice();
        lastNotices.heard(account, notice.receivedAt());
        Reading reading = Reading.of();
        String problem = null;
        try {
            reading = account.read(notice);
        } catch (Rejection noRoom) {
            throw noRoom;
        } catch (Throwable e) {
            problem = account.describe(e);
            if (e instanceof Malformed unreadable) {
                reading = unreadable.redactedBody().map(reading::storing).orElse(reading);
            }
        }
        RawNotice rawNotice = RawNotice.of(
                account, RawNotice.Source.NOTICE, notice, reading.redactedBody(), problem, environment.ids());
        String reply = reading.reply();
        // A hint is never a repeat: each one leads to an inquiry, if only a shared and later one.
        ResponseCache.Entry memo =
                problem != null || hints(reading) || account.signingSecrets().isEmpty()
                        ? ResponseCache.Entry.NONE
                        : responseCache.of(() -> rawNotice.id() + " "
                                + account.signingSecrets().get(0).reveal());
        if (memo.recall().isPresent()) {
            return CompletableFuture.completedFuture(new Taken(NoticeWrite.Result.REPEAT, reply));
        }
        SignedText signedText = SignedText.of(
                account,
                notice.query().isEmpty() && verified.check().coversBody(account),
                () -> verified.check().signedTexts(account),
                reading.findings());
        return writer.submit(new NoticeWrite(rawNotice, reading.findings(), signedText))
                .thenApply(stored -> {
                    if (stored == NoticeWrite.Result.PARKED) {
                        LOG.warn(
                                "Notice {} for {} matches no payment, and is parked until one does",
                                rawNotice.id(),
                                account);
                    } else if (stored == NoticeWrite.Result.UNREADABLE) {
                        LOG.error(
                                "Notice {} for {} is verified but unreadable: {}",
                                rawNotice.id(),
                                account,
                                rawNotice.row().getProblem());
                    } else if (signedText == null || stored != NoticeWrite.Result.REPEAT) {
                        // A discarded copy is a repeat too, and those must not fill the memory.
                        memo.remember(new byte[0]);
                    }
                    return new Taken(stored, reply);
                });
    }

    private static boolean hints(Reading reading) {
        for (Finding finding : reading.findings()) {
            for (Fact fact : finding.facts()) {
                if (fact instanceof Fact.Hint) {
                    return true;
                }
            }
        }
        return false;
    }

    private Verified verify(List<GatewayAccount<?>> accounts, boolean othersHeld, Notice notice) {
        GatewayAccount<?> any = accounts.get(0);
        try {
            NoticeCheck check = any.hasVerifier()
                    ? new NoticeCheck.ByVerifier(
                            notice,
                            id -> verifierClients.computeIfAbsent(id, same -> new VerifierClient(environment.clock())))
                    : new NoticeCheck.BySecret(any.guarded(() -> any.provider().signature(notice)), notice);
            AccountResolver.Search search = accountResolver.find(accounts, check, notice);
            if (search.signer() != null && (!othersHeld || search.signer().isRecipient(notice))) {
                badSignatures.verified(search.signer());
                return new Verified(search.signer(), check);
            }
            if (check.isUndecided()) {
                throw new Rejection(Rejection.Code.OVERLOADED, "the notice cannot be verified just now; try again");
            }
            // It may be genuine, and signed with a secret that is out of the file by mistake.
            if (othersHeld
                    || accounts.stream()
                            .anyMatch(account -> account.registration().isHeld())) {
                throw new Rejection(Rejection.Code.OVERLOADED, "its account may be one that is held back just now");
            }
            search.suspects().forEach(badSignatures::failed);
            throw new Malformed("the signature does not match");
        } catch (Malformed | Rejection | DataAccessException e) {
            throw e;
        } catch (Throwable e) {
            LOG.warn(
                    "The {} plugin failed on an unverified notice: {}",
                    any.pluginId(),
                    e.getClass().getName());
            throw new Malformed("the signature could not be checked");
        }
    }
}
