package dev.wasl.server.statement;

import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.reconcile.Reconciliations;
import dev.wasl.core.reconcile.Run;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Hashes;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** Takes statements from the API and the console. The file is read at once; comparing it is left to a job. */
public final class StatementUploads {
    public static final long LARGEST = 128L << 20;

    private final Reconciliations reconciliations;
    private final Supplier<Deployment> deployment;

    /** A workbook's texts are held in memory while it is read. */
    private final Semaphore reading = new Semaphore(2);

    public StatementUploads(Reconciliations reconciliations, Supplier<Deployment> deployment) {
        this.reconciliations = reconciliations;
        this.deployment = deployment;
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
        if (!reading.tryAcquire()) {
            throw new Refusal(Refusal.Code.OVERLOADED, "other statements are being read; try again");
        }
        try {
            Path file = Files.createTempFile("wasl-statement", null);
            try {
                String fingerprint = provider + " " + date + " " + save(content, file);
                Caller.Idempotency key = caller.idempotency();
                StatementFile statement = new StatementFile(
                        file, deployment.get().statementFormat(merchant.id(), provider), merchant.zone());
                Run run = reconciliations.prepare(
                        merchant,
                        provider,
                        date,
                        statement,
                        new Caller(
                                caller.actor(), key == null ? null : new Caller.Idempotency(key.key(), fingerprint)));
                reconciliations.submit(merchant.id(), run);
                return run;
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            reading.release();
        }
    }

    /** Returns its hash. */
    private static String save(InputStream content, Path file) throws IOException {
        MessageDigest digest = Hashes.sha256();
        try (OutputStream out = new DigestOutputStream(Files.newOutputStream(file), digest)) {
            if (copy(content, out) > LARGEST) {
                throw tooLarge();
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static long copy(InputStream content, OutputStream out) {
        try {
            return IOUtils.copyLarge(content, out, 0, LARGEST + 1);
        } catch (IOException e) {
            throw new Problem(400, "malformed", "the statement could not be taken whole");
        }
    }
}
