package dev.wasl.server.web;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payouts.BankCredit;
import dev.wasl.core.payouts.BankStatementResult;
import dev.wasl.core.payouts.Payouts;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.statement.BankFile;
import dev.wasl.server.statement.StatementFile;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.server.statement.StatementFormats;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Takes statements from the API and the console. The file is read at once; comparing it is left to a job. */
public final class StatementUploads {
    /** A file on this host's disk, for as long as it is being read. */
    public record Upload(Path file, String hash) {}

    public static final long MAX_BYTES = 128L << 20;

    private static final int MAX_UPLOADS = 16;
    private static final int MAX_UPLOADS_PER_MERCHANT = 2;

    private final Reconciliations reconciliations;
    private final Payouts payouts;
    private final StatementFormats formats;

    /** The merchant of each upload under way. Each holds a thread and a file for as long as its sender takes. */
    private final List<String> uploading = new ArrayList<>();

    /** A workbook's texts are held in memory while it is read. */
    private final Semaphore reading = new Semaphore(2, true);

    public StatementUploads(Reconciliations reconciliations, Payouts payouts, StatementFormats formats) {
        this.payouts = payouts;
        this.reconciliations = reconciliations;
        this.formats = formats;
    }

    public static Problem tooLarge() {
        return new Problem(
                413, "too_large", "a statement may have at most 128 MiB; `wasl reconcile` takes larger ones");
    }

    /** For a route whose body is the file. */
    public static void requireFile(Context http) {
        if (http.req().getContentLengthLong() > MAX_BYTES) {
            throw tooLarge();
        }
        if (http.isMultipart()) {
            throw new Problem(400, "malformed", "send the file itself as the body, not a form");
        }
    }

    public StatementFormats formats() {
        return formats;
    }

    /** Saves the content, and has it read when its turn comes. */
    public <T> T receive(String merchant, InputStream content, Function<Upload, T> read) {
        begin(merchant);
        try {
            Path file = Files.createTempFile("wasl-statement", null);
            try {
                Upload upload = new Upload(file, save(content, file));
                reading.acquireUninterruptibly();
                try {
                    return read.apply(upload);
                } finally {
                    reading.release();
                }
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            end(merchant);
        }
    }

    /**
     * Returns the queued run.
     *
     * @param caller its idempotency fingerprint is replaced by that of the statement
     * @throws InvalidField for {@code file}, with the row and the cause, or for the provider or a date
     */
    public Run compare(
            Merchant merchant,
            String provider,
            DateRange range,
            Upload upload,
            List<StatementFormat> tried,
            Caller caller) {
        Caller.Idempotency key = caller.idempotency();
        Run run = reconciliations.prepare(
                merchant,
                provider,
                range,
                new StatementFile(upload.file(), tried, merchant.zone()),
                new Caller(
                        caller.actor(),
                        key == null
                                ? null
                                : new Caller.Idempotency(key.key(), provider + " " + range + " " + upload.hash())));
        reconciliations.submit(merchant.id(), run);
        return run;
    }

    /** @param currency for a file that names none. Without it, that of all the merchant's payouts */
    public BankStatementResult tickOff(
            Merchant merchant,
            @Nullable String bank,
            @Nullable String currency,
            Upload upload,
            List<StatementFormat> tried,
            String actor) {
        List<BankCredit> credits = new BankFile(upload.file(), tried, merchant.zone())
                .credits(Optional.ofNullable(currency)
                        .map(Fields::currency)
                        .or(() -> payouts.soleCurrency(merchant.id())));
        return payouts.tickOff(merchant, bank, credits, actor);
    }

    private synchronized void begin(String merchant) {
        if (uploading.size() >= MAX_UPLOADS || Collections.frequency(uploading, merchant) >= MAX_UPLOADS_PER_MERCHANT) {
            throw new Rejection(Rejection.Code.OVERLOADED, "other statements are being read; try again");
        }
        uploading.add(merchant);
    }

    private synchronized void end(String merchant) {
        uploading.remove(merchant);
    }

    /** Returns its hash. */
    private static String save(InputStream content, Path file) throws IOException {
        MessageDigest digest = Hashes.sha256();
        try (OutputStream out = new DigestOutputStream(Files.newOutputStream(file), digest)) {
            if (copy(content, out) > MAX_BYTES) {
                throw tooLarge();
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static long copy(InputStream content, OutputStream out) {
        try {
            return IOUtils.copyLarge(content, out, 0, MAX_BYTES + 1);
        } catch (IOException e) {
            throw new Problem(400, "malformed", "the statement could not be taken whole");
        }
    }
}
