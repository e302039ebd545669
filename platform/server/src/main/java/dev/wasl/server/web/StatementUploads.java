package dev.wasl.server.web;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.statement.StatementFile;
import dev.wasl.server.statement.StatementFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.IOUtils;

/** Takes statements from the API and the console. The file is read at once; comparing it is left to a job. */
public final class StatementUploads {
    public interface Formats {
        StatementFormat of(String merchant, String provider);
    }

    public static final long MAX_BYTES = 128L << 20;

    private static final int MAX_UPLOADS = 16;
    private static final int MAX_UPLOADS_PER_MERCHANT = 2;

    private final Reconciliations reconciliations;
    private final Formats formats;

    /** The merchant of each upload under way. Each holds a thread and a file for as long as its sender takes. */
    private final List<String> uploading = new ArrayList<>();

    /** A workbook's texts are held in memory while it is read. */
    private final Semaphore reading = new Semaphore(2, true);

    public StatementUploads(Reconciliations reconciliations, Formats formats) {
        this.reconciliations = reconciliations;
        this.formats = formats;
    }

    public static Problem tooLarge() {
        return new Problem(
                413, "too_large", "a statement may have at most 128 MiB; `wasl reconcile` takes larger ones");
    }

    /**
     * Returns the queued run.
     *
     * @param caller its idempotency fingerprint is replaced by that of the statement
     * @throws InvalidField for {@code file}, with the row and the cause, or for {@code provider} or {@code date}
     */
    public Run take(Merchant merchant, String provider, LocalDate date, InputStream content, Caller caller) {
        begin(merchant.id());
        try {
            Path file = Files.createTempFile("wasl-statement", null);
            try {
                String fingerprint = provider + " " + date + " " + save(content, file);
                Caller.Idempotency key = caller.idempotency();
                return submit(
                        merchant,
                        provider,
                        date,
                        file,
                        new Caller(
                                caller.actor(), key == null ? null : new Caller.Idempotency(key.key(), fingerprint)));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            end(merchant.id());
        }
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

    private Run submit(Merchant merchant, String provider, LocalDate date, Path file, Caller caller) {
        StatementFile statement = new StatementFile(file, formats.of(merchant.id(), provider), merchant.zone());
        reading.acquireUninterruptibly();
        try {
            Run run = reconciliations.prepare(merchant, provider, date, statement, caller);
            reconciliations.submit(merchant.id(), run);
            return run;
        } finally {
            reading.release();
        }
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
