package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Masker;
import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import dev.wasl.core.schema.tables.records.NoticesRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.core.support.Message;
import dev.wasl.spi.notice.Notice;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.Condition;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/** What a gateway sent, made fit to keep: its account's secrets are masked, and credentials in headers dropped. */
public record RawNotice(NoticesRecord row, NoticeBodiesRecord body) {
    private static final String BODY_PREFIX = "raw";
    private static final Set<String> CREDENTIALS = Set.of("authorization", "proxy-authorization", "cookie");

    public enum Source {
        NOTICE,
        INQUIRY
    }

    /**
     * @param redacted the plugin's replacement for the body, if it gave one
     * @param problem why the plugin could not read it, if it could not
     */
    public static RawNotice of(
            GatewayAccount<?> account,
            Source source,
            Notice notice,
            byte @Nullable [] redacted,
            @Nullable String problem,
            IdGenerator ids) {
        Masker masker = account.masker();
        String sha256 = Hashes.sha256(notice.body());
        // Headers are left out: a gateway signs each retry of the same notice afresh.
        String id = "ntc_" + Hashes.fingerprint(account.id() + " " + source + " " + sha256 + " " + notice.query());
        byte[] body = masker.mask(requireNonNullElse(redacted, notice.body()));
        Map<String, String> headers = new TreeMap<>(notice.headers());
        headers.keySet().removeAll(CREDENTIALS);
        String bodyId = ids.next(BODY_PREFIX);
        return new RawNotice(
                new NoticesRecord()
                        .setMerchant(account.merchant())
                        .setId(id)
                        .setAccountId(account.id())
                        .setSource(EnumNames.of(source))
                        .setSha256(sha256)
                        .setAltered(!Arrays.equals(body, notice.body()))
                        .setBodyId(bodyId)
                        .setProblem(problem)
                        .setReceivedAt(notice.receivedAt()),
                new NoticeBodiesRecord()
                        .setMerchant(account.merchant())
                        .setId(bodyId)
                        .setHeaders(JSON.json(masker.mask(Codec.store(headers).data())))
                        .setQuery(masker.mask(notice.query()))
                        .setBody(body));
    }

    public static NewCase unreadable(int account, String notice, String problem) {
        return new NewCase(
                Case.Kind.UNREADABLE_NOTICE,
                Integer.toString(account),
                Message.of("unreadable_notice", "The verified notice {0} could not be read: {1}", notice, problem));
    }

    /** Selects the merchant's bodies that were stored before the time. */
    public static Condition bodiesBefore(String merchant, Instant time) {
        return NOTICE_BODIES.MERCHANT.eq(merchant).and(NOTICE_BODIES.ID.lt(IdGenerator.floor(BODY_PREFIX, time)));
    }

    public String id() {
        return row.getId();
    }

    /** As it was kept. */
    public Notice notice() {
        return new Notice(
                Codec.loadMap(body.getHeaders(), String.class), body.getQuery(), body.getBody(), row.getReceivedAt());
    }

    ReferenceKey reference(String reference) {
        return new ReferenceKey(reference, row.getAccountId(), row.getMerchant());
    }
}
