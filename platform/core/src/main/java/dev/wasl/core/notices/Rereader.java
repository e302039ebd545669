package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.BodyCodec;
import dev.wasl.core.store.NoticeWrite;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads unreadable notices again. They were verified when they came, and applying one twice does no harm. */
public record Rereader(Database database, Writer writer, Environment environment) {
    private static final int MAX_PROBLEMS = 100;

    /** @param problems by id, why the first of the notices that are still unreadable are so */
    public record Summary(int read, int unreadable, Map<String, String> problems) {}

    public JobResult run(Job<Task.Reread> job) {
        Optional<GatewayAccount<?>> account = environment.account(job.task().account());
        account.ifPresent(this::reread);
        return account.isPresent() ? JobResult.FINISHED : JobResult.again(job.backoff(Duration.ofHours(1)));
    }

    /** Takes every notice that was unreadable when it came. One that still is opens a case. */
    public Summary reread(GatewayAccount<?> account) {
        Map<String, String> problems = new LinkedHashMap<>();
        int read = 0;
        int unreadable = 0;
        for (Optional<RawNotice> next = nextUnreadable(account, "");
                next.isPresent();
                next = nextUnreadable(account, next.get().id())) {
            Optional<String> problem = apply(account, next.get());
            if (problem.isEmpty()) {
                read++;
            } else if (++unreadable <= MAX_PROBLEMS) {
                problems.put(next.get().id(), problem.get());
            }
        }
        return new Summary(read, unreadable, problems);
    }

    /** Returns the problem, if there still is one. */
    private <S> Optional<String> apply(GatewayAccount<S> account, RawNotice rawNotice) {
        List<Finding> findings;
        try {
            findings = account.withTimeout(() -> account.provider().read(rawNotice.notice(), account.settings()))
                    .findings();
        } catch (Throwable e) {
            String problem = account.describe(e);
            writer.openCase(account.merchant(), RawNotice.unreadable(account.id(), rawNotice.id(), problem));
            return Optional.of(problem);
        }
        // The stored row keeps its problem, as history; this copy of it is only recognised as a repeat.
        rawNotice.row().setProblem(null);
        Batcher.await(writer.submit(new NoticeWrite(rawNotice, findings, null)));
        return Optional.empty();
    }

    /** One at a time, since each body can be large. */
    private Optional<RawNotice> nextUnreadable(GatewayAccount<?> account, String after) {
        return database.read(sql -> sql.select(NOTICES, NOTICE_BODIES, BodyCodec.DICTIONARY)
                .from(NOTICES)
                .join(NOTICE_BODIES)
                .on(NOTICE_BODIES.MERCHANT.eq(NOTICES.MERCHANT), NOTICE_BODIES.ID.eq(NOTICES.BODY_ID))
                .where(
                        NOTICES.MERCHANT.eq(account.merchant()),
                        NOTICES.ACCOUNT_ID.eq(account.id()),
                        NOTICES.PROBLEM.isNotNull(),
                        NOTICES.ID.gt(after))
                .orderBy(NOTICES.ID)
                .limit(1)
                .fetchOptional(row -> new RawNotice(row.value1(), BodyCodec.expand(row.value2(), row.value3()))));
    }
}
